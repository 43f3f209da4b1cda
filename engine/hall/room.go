package hall

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// room is a table in the hall. It outlasts its games.
type room struct {
	SavedRoom
	state string // "" once it has closed
	// rules is nil only if stored ones can no longer be loaded.
	rules *game.Rules
	// people holds a user for each of Seats, or nil for a bot or a leaver.
	people   []*user
	watchers []*user
	// kicked holds when each user who was kicked may come back.
	kicked map[string]time.Time
	expiry *timer
	play
}

// play is what a room knows of its game. It is zero while the room waits.
type play struct {
	rated  bool
	result json.RawMessage
	// ratingChanges holds one for each seat, once a rated game has been counted.
	ratingChanges []float64
	// legacy says that the game is of runtime 1, which does not end itself when people leave.
	legacy bool
	// snapshot names the assets/ and client/ that it began with, or is "".
	snapshot string
	// controllers lists, for each seat in order, the seat whose holder plays it.
	controllers []int
	// reloads counts those under way.
	reloads int
}

func (r *room) private() bool { return r.Code != "" || r.Password != "" }

func (r *room) over() bool { return r.state == wire.Finished || r.state == wire.Failed }

// seatOf gives game.Watcher for a user who has none.
func (r *room) seatOf(u *user) int { return slices.Index(r.people, u) + 1 }

func (r *room) seated() []*user { return without(slices.Clone(r.people), nil) }

// present lists those whose place the room is, online or not.
func (r *room) present() []*user {
	return append(slices.DeleteFunc(r.seated(), func(u *user) bool { return u.place != r }), r.watchers...)
}

// removeSeats closes the gaps, so that a waiting room's seats are always 1 to n.
func (r *room) removeSeats(remove func(index int) bool) {
	for i := len(r.Seats) - 1; i >= 0; i-- {
		if remove(i) {
			r.Seats, r.people = slices.Delete(r.Seats, i, i+1), slices.Delete(r.people, i, i+1)
		}
	}
}

// playedBy lists the seats that a user plays, their own first.
func (r *room) playedBy(u *user) []int {
	own := r.seatOf(u)
	if own == game.Watcher {
		return []int{}
	}
	seats := []int{own}
	for i, controller := range r.controllers {
		if controller == own && i+1 != own {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func (r *room) describe() *wire.Room {
	described := &wire.Room{
		ID: r.ID, Game: r.Game, Name: r.Name, State: r.state, SeatCount: r.SeatCount, Options: r.Options,
		Locked: r.Password != "", Watchers: len(r.watchers), Seats: make([]wire.Seat, len(r.Seats)), Rated: r.rated,
		Title: r.Game, Code: r.Code, GameID: r.GameID, Result: r.result,
	}
	if r.rules != nil {
		info := &r.rules.Info
		described.Version, described.Title, described.Layout = info.Version, info.Title, info.Layout
	}
	if r.GameID != "" {
		described.Folder = wire.Folder(r.Game, r.snapshot)
	}
	for i, seat := range r.Seats {
		u := r.people[i]
		described.Seats[i] = wire.Seat{
			Seat: i + 1, Name: seat.Name, UserID: seat.UserID, Bot: u == nil, Ready: seat.Ready || u == nil,
			Online: u == nil && !seat.Left || u != nil && u.looksAt(r), Guest: u != nil && u.Guest,
		}
		if r.ratingChanges != nil {
			described.Seats[i].RatingChange = &r.ratingChanges[i]
		}
		if u != nil && u.ID == r.Host {
			described.Host = i + 1
		}
	}
	return described
}

// show sends a room as it is now to those of the users who look at it.
func (h *Hall) show(r *room, users ...*user) *wire.Room {
	show := Show{Room: r.describe()}
	for _, u := range users {
		if u.looksAt(r) {
			show.To = append(show.To, Viewer{u.ID, r.playedBy(u)})
		}
	}
	if len(show.To) > 0 {
		h.notify(show)
	}
	return show.Room
}

// publish tells all who look at a room, and the room list, how it is now.
func (h *Hall) publish(r *room) { h.notify(List{h.show(r, r.present()...)}) }

// save stores a room that has changed, and publishes it.
func (h *Hall) save(r *room) {
	saved := r.SavedRoom
	saved.Seats = slices.Clone(saved.Seats)
	h.write(SaveRoom{saved})
	h.publish(r)
}

func (h *Hall) addRoom(r *room, state string) {
	h.rooms[r.ID] = r
	if r.Code != "" {
		h.codes[r.Code] = r
	}
	h.setState(r, state)
}

// setState also keeps the counts and the timers that depend on the state.
func (h *Hall) setState(r *room, state string) {
	h.countCreated(r, -1)
	r.state = state
	h.countCreated(r, +1)
	h.stop(&r.expiry)
	if r.over() {
		h.after(&r.expiry, h.config.FinishedAfter, func() { h.closeRoom(r, "expired") })
	}
	for _, u := range r.seated() {
		h.settle(u)
	}
}

func (h *Hall) countCreated(r *room, change int) {
	if r.state == wire.Waiting || r.state == wire.Playing {
		if h.created[r.Creator] += change; h.created[r.Creator] == 0 {
			delete(h.created, r.Creator)
		}
	}
}
