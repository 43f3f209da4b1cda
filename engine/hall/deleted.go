package hall

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/names"
)

// Deleted is Gone for a user who has been deleted. No room shows their name again.
type Deleted struct {
	UserID string
	// RoomIDs lists the rooms of their games, also those that they have left.
	RoomIDs []string
}

func (d Deleted) apply(h *Hall) error {
	for _, id := range d.RoomIDs {
		r := h.rooms[id]
		if r != nil && r.markDeleted(func(userID string) bool { return userID == d.UserID }) {
			h.publish(r)
		}
	}
	err := Gone{d.UserID}.apply(h)
	h.write(EraseWords{d.UserID})
	return err
}

// markDeleted says whether it found a seat to mark.
func (r *room) markDeleted(isDeleted func(userID string) bool) (found bool) {
	for i, seat := range r.Seats {
		if isDeleted(seat.UserID) {
			r.Seats[i].deleted, found = true, true
		}
	}
	return found
}

// mask is nil unless the user of a seat has been deleted.
func (r *room) mask() *names.Mask {
	var deleted []int
	for i := range r.Seats {
		if r.Seats[i].deleted {
			deleted = append(deleted, i+1)
		}
	}
	if deleted == nil {
		return nil
	}
	seatNames := make([]string, len(r.Seats))
	for i, seat := range r.Seats {
		seatNames[i] = seat.Name
	}
	return names.NewMask(seatNames, deleted)
}

func (r *room) shownName(seat int) string {
	if !r.Seats[seat-1].deleted {
		return r.Seats[seat-1].Name
	}
	return r.mask().Name(seat)
}

func (r *room) shownResult() json.RawMessage { return r.mask().JSON(r.result) }

// frameMask is "" while the game runs. A player could name themselves after a word of the game, such as
// "call", and then delete their account to have that word hidden in everyone's view.
func (r *room) frameMask() string {
	if !r.over() {
		return ""
	}
	return r.mask().Encode()
}
