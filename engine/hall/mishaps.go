package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// WentBack says that a game goes on from before its latest moves. The store has unrated it.
type WentBack struct{ GameID string }

func (e WentBack) apply(h *Hall) error {
	if r := h.plays[e.GameID]; r != nil {
		r.rated, r.WentBack = false, true
		h.save(r)
		h.inform(warning("went_back", "The server has lost its latest data, so the game in "+r.label()+" has gone back to an earlier point. It is unrated."), r, r.seated()...)
	}
	return nil
}

// GameLost says that a game of these users is gone, with its room.
type GameLost struct{ UserIDs []string }

func (e GameLost) apply(h *Hall) error {
	for _, id := range e.UserIDs {
		h.inform(warning("lost", "The server has lost its latest data, and with it a game that you were playing."), nil, h.addressee(id))
	}
	return nil
}

// addressee gives a user to inform, also one of whom the hall need keep nothing.
func (h *Hall) addressee(userID string) *user {
	if u := h.users[userID]; u != nil {
		return u
	}
	return &user{Identity: wire.Identity{ID: userID}}
}

func warning(kind, text string) wire.Notice {
	message := news(kind, text)
	message.Level = wire.LevelWarning
	return message
}

// Revival lets a game that was set aside go on.
type Revival struct {
	// Room seats its players. It is made if the game's own has closed or moved on.
	Room  StoredRoom
	Users []wire.Identity
	Rules *game.Rules
	// GameMillis is the game time of its last step, and ClockMillis the reading of its clock now.
	GameMillis, ClockMillis int64
}

// ReviveGame is the Write that takes the ending from a failed game.
type ReviveGame struct {
	GameID, RoomID string
	// Origin is the clock's reading at game time 0.
	Origin int64
}

func (ReviveGame) write() {}

func (e Revival) apply(h *Hall) error {
	r := h.plays[e.Room.GameID]
	if r == nil {
		r = &room{SavedRoom: e.Room.SavedRoom, people: make([]*user, len(e.Room.Seats))}
		r.Seats = slices.Clone(r.Seats)
		h.addRoom(r, wire.Failed)
		h.plays[r.GameID] = r
	} else if r.state != wire.Failed {
		return nil
	}
	r.rules, r.play = e.Rules, play{rated: e.Room.Rated, snapshot: e.Room.Snapshot, needsEnding: !game.JudgesConduct(e.Room.Runtime)}
	r.revivals++
	e.seatAgain(h, r)
	h.setState(r, wire.Playing)
	h.write(ReviveGame{GameID: r.GameID, RoomID: r.ID, Origin: e.ClockMillis - e.GameMillis})
	h.notify(AdoptGame{Table: r.table(), Rules: r.rules, Stored: scheduler.Recovered{ID: r.GameID, Seats: len(r.Seats), Left: r.leavers(), Removed: r.removed(), Latecomers: r.latecomers(), Runtime: e.Room.Runtime}})
	h.save(r)
	return nil
}

// Revived follows a Revival once the server has tried to replay the game.
type Revived struct{ GameID string }

func (e Revived) apply(h *Hall) error {
	if r := h.plays[e.GameID]; r != nil && r.state == wire.Playing {
		h.inform(news("revived", "The game in "+r.label()+" had stopped, and now goes on."), r, r.seated()...)
	}
	return nil
}

// seatAgain also seats those who left once the game had stopped.
func (e Revival) seatAgain(h *Hall, r *room) {
	for _, identity := range e.Users {
		i := slices.IndexFunc(e.Room.Seats, func(seat Seat) bool { return seat.UserID == identity.ID })
		r.Seats[i].Ready, r.Seats[i].deleted = false, identity.Name == ""
		if e.Room.Seats[i].Left || r.people[i] != nil {
			continue
		}
		u := h.user(identity)
		r.people[i], u.seats = u, append(u.seats, r)
		r.Seats[i].AwaySince = h.now.UnixMilli()
		for _, seat := range r.seatsAt(i + 1) {
			r.Seats[seat-1].Left, r.Seats[seat-1].LeftAfter, r.Seats[seat-1].Removed = false, 0, false
		}
		if u.hasPlace(r) { // they were watching it
			h.move(u, r)
		}
	}
}
