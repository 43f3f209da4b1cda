package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Moderated tells of what a moderator has done to a user, which is already stored.
type Moderated struct {
	UserID string
	// Notice is for that user, unless it has no text.
	Notice  wire.Notice
	Removed []RemovedLines
}

// RemovedLines had one audience, which is as in SaveLine. Nobody else may learn that they were said.
type RemovedLines struct {
	RoomID    string
	Readers   []string
	Onlookers bool
	LineIDs   []string
}

func (m Moderated) apply(h *Hall) error {
	for _, lines := range m.Removed {
		message := wire.ChatRemoved{LineIDs: lines.LineIDs}
		if lines.RoomID == "" {
			h.notify(TellAll{message})
		} else if r := h.rooms[lines.RoomID]; r != nil {
			r.tell(h, message, slices.DeleteFunc(r.present(), func(u *user) bool { return !lines.reached(u, r) }))
		}
	}
	if m.Notice.Text == "" {
		return nil
	}
	message := h.stamp(m.Notice)
	h.write(SaveNotice{UserID: m.UserID, Message: message, Until: h.now.Add(noticeLife)})
	if u := h.users[m.UserID]; u != nil {
		h.tell(message, u)
	}
	return nil
}

func (l RemovedLines) reached(u *user, r *room) bool {
	return slices.Contains(l.Readers, u.ID) || l.Onlookers && r.seatOf(u) == game.Watcher
}
