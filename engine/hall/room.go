package hall

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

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
	expiry   *timer
	// sleepTimer runs while it may sleep.
	sleepTimer *timer
	// checks holds its latest checks of seats, the last used last.
	checks []*SeatCheck
	// matched says that a queue has filled it, and that its game begins once its seats are checked.
	matched bool
	// revivals counts the times that a game of it has gone on after it was set aside.
	revivals int
	play
}

// play is what a room knows of its game. It is zero while the room waits.
type play struct {
	rated  bool
	result json.RawMessage
	// ratingChanges holds one for each seat, once a rated game has been counted.
	ratingChanges []float64
	// needsEnding says that the game, by its runtime, does not end itself when people leave.
	needsEnding bool
	// snapshot names the assets/ and client/ that it began with, or is "".
	snapshot string
	// controllers lists, for each seat in order, the seat whose holder plays it.
	controllers []int
	turns       []game.Turn
	// losers lists the seats that have lost by leaving the running game.
	losers []int
	// untoldLeavers lists the seats that were left after its end, of which the others have yet to hear.
	untoldLeavers []int
	// reloads counts those under way.
	reloads int
	// endedByEdit says that a reload finished it, so that the next may undo that.
	endedByEdit bool
	// endedAt is in Unix milliseconds.
	endedAt int64
}

func (r *room) private() bool { return r.Code != "" || r.Password != "" }

func (r *room) over() bool { return r.state == wire.Finished || r.state == wire.Failed }

// seatOf gives game.Watcher for a user who has none.
func (r *room) seatOf(u *user) int { return slices.Index(r.people, u) + 1 }

func (r *room) seated() []*user { return without(slices.Clone(r.people), nil) }

// present lists those whose place the room is, online or not.
func (r *room) present() []*user {
	return append(slices.DeleteFunc(r.seated(), func(u *user) bool { return !u.hasPlace(r) }), r.watchers...)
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

func (h *Hall) describe(r *room) *wire.Room {
	described := &wire.Room{
		ID: r.ID, Game: r.Game, Name: r.Name, State: r.state, SeatCount: r.SeatCount, Options: r.Options,
		Locked: r.Password != "", Watchers: len(r.watchers), Seats: r.describeSeats(h), Rated: r.rated, TurnSeconds: r.TurnSeconds,
		Title: r.title(), Code: r.Code, GameID: r.GameID, WentBack: r.WentBack, Result: r.shownResult(), LateJoin: r.lateSeat() != 0,
	}
	described.Group, described.Next = r.Group, r.describeNext()
	if r.keepsSeats() {
		described.KeptUntil = keptRoom{r, h}.deadline().UnixMilli()
	}
	if r.onDisplay() {
		described.Display = r.Creator
	}
	if r.rules != nil {
		described.Version, described.Layout = r.rules.Info.Version, r.rules.Info.Layout
	}
	if r.GameID != "" {
		described.Folder = wire.Folder(r.Game, r.snapshot)
	}
	h.describeLineup(r, described)
	described.Host = 1 + slices.IndexFunc(r.people, func(u *user) bool { return u != nil && u.ID == r.Host })
	return described
}

func (r *room) describeSeats(h *Hall) []wire.Seat {
	seats := make([]wire.Seat, len(r.Seats))
	for i, seat := range r.Seats {
		u := r.people[i]
		seats[i] = wire.Seat{
			Seat: i + 1, Name: r.shownName(i + 1), UserID: seat.UserID, Bot: u == nil || u.Bot, Ready: seat.Ready || u == nil, Left: seat.Left,
			Online: u == nil && !seat.Left || u != nil && u.looksAt(r), Guest: u != nil && u.Guest, VacationUntil: r.vacationUntil(u),
		}
		if seat.Kept {
			seats[i] = wire.Seat{Seat: i + 1, Name: seats[i].Name, UserID: seat.UserID, Bot: h.users[seat.UserID].Bot, Invited: true}
		}
		if r.ratingChanges != nil {
			seats[i].RatingChange = &r.ratingChanges[i]
		}
		if seat.isBot() {
			seats[i].Level = cmp.Or(seat.Level, game.DefaultLevel)
		}
		if with := hostOfLocal(seat, r.Seats); with != 0 && !seat.Left {
			seats[i].Shares, seats[i].Bot, seats[i].Online = with, false, r.people[with-1].looksAt(r)
		}
	}
	return seats
}

// show sends a room as it is now to those of the users who look at it.
func (h *Hall) show(r *room, users ...*user) *wire.Room {
	show := Show{Room: h.describe(r), Revivals: r.revivals, Mask: r.frameMask()}
	for _, u := range users {
		if u.looksAt(r) {
			show.To = append(show.To, Viewer{u.addressAt(r), r.playedBy(u), h.takeUnseen(u, r)})
		}
	}
	if len(show.To) > 0 {
		h.notify(show)
	}
	return show.Room
}

// takeUnseen returns for how long a user who is being shown a room has not seen its game.
func (h *Hall) takeUnseen(u *user, r *room) (millis int64) {
	if seat := r.seatOf(u); seat != game.Watcher && r.Seats[seat-1].AwaySince != 0 {
		millis, r.Seats[seat-1].AwaySince = max(1, h.now.UnixMilli()-r.Seats[seat-1].AwaySince), 0
	}
	return millis
}

// publish tells all who look at a room, and the room list, how it is now.
func (h *Hall) publish(r *room) {
	h.notify(List{h.show(r, r.present()...)})
	r.resetSleepTimer(h)
}

// save stores a room that has changed, and publishes it.
func (h *Hall) save(r *room) {
	h.publish(r)
	h.tellGamesChanged(r.absent(r.seated())...)
	h.store(r)
}

func (h *Hall) store(r *room) {
	saved := r.SavedRoom
	saved.Seats, saved.Kicked = slices.Clone(saved.Seats), maps.Clone(saved.Kicked)
	h.write(SaveRoom{saved})
}

func (h *Hall) addRoom(r *room, state string) {
	h.rooms[r.ID] = r
	h.codes.Add(r.Code, r, r.Display)
	h.setState(r, state)
}

// setState also keeps the counts and the timers that depend on the state.
func (h *Hall) setState(r *room, state string) {
	h.countCreated(r, -1)
	r.state = state
	h.countCreated(r, +1)
	if r.over() {
		r.endedAt = cmp.Or(r.endedAt, h.now.UnixMilli())
		h.tellGamesChanged(r.absent(r.seated())...)
	}
	h.setExpiry(r)
	r.resetSleepTimer(h)
	for _, u := range r.seated() {
		h.resetIdleTimer(u)
	}
}

func (h *Hall) countCreated(r *room, change int) {
	if r.state == wire.Waiting && !r.Display { // which a user has one of, or else its players do
		h.created[r.Creator] += change
		if h.created[r.Creator] == 0 {
			delete(h.created, r.Creator)
		}
	}
}
