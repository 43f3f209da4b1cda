package hall

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Booking asks for a room whose seats are kept for named users.
type Booking struct {
	// Key makes it happen once: the store remembers its room, and how that ended.
	Key string
	// Group says what the room is a part of, such as a tournament. Such a room has no rematch.
	Group      string
	Game, Name string
	// UserIDs is in the order of the seats.
	UserIDs          []string
	Options          json.RawMessage
	TurnSeconds      int
	Unrated, Private bool
	// Wait is how long the seats are kept. The game begins once all have come. With 0 it begins at once.
	Wait time.Duration
	// PlayWithout lets the rest play, if they are enough, when someone declines or does not come.
	PlayWithout bool
	// Summon takes to the room those who are online and not busy.
	Summon bool
	// SeatOnConnect takes to the room those who are offline, as they connect.
	SeatOnConnect bool
}

// Check says why a game's rules cannot be played as booked.
func (b Booking) Check(rules *game.Rules) error {
	if err := rules.Info.Players.Check(len(b.UserIDs)); err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(b.UserIDs)))) < len(b.UserIDs) {
		return refuse(game.CodeInvalid, "nobody can have two seats")
	}
	if _, err := rules.CheckOptions(b.Options); err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	return checkTurn(rules, b.TurnSeconds)
}

// Book makes the room of a booking. The caller has seen that the store lacks its key.
type Book struct {
	Booking
	// Users holds those of its users who can play. The rest are absent from the start.
	Users []wire.Identity
}

type (
	// SaveBooking is the Write that remembers the room of a key.
	SaveBooking struct {
		Key, Group, RoomID, Game string
		UserIDs                  []string
	}
	// SettleBooking is the Write that ends its wait: with a game, or with "" called off.
	SettleBooking struct {
		Key, GameID string
		Absent      []string
		// Problem is why the rules would not begin.
		Problem string
	}
)

func (SaveBooking) write()   {}
func (SettleBooking) write() {}

func (e Book) apply(h *Hall) error {
	rules, err := h.findGame(e.Game)
	if err != nil {
		return err
	}
	if err := e.Check(rules); err != nil {
		return err
	}
	if err := h.checkServerCap(); err != nil {
		return err
	}
	k := e.open(h, rules, "")
	h.write(SaveBooking{e.Key, e.Group, k.ID, e.Game, e.UserIDs})
	h.out.RoomID = k.ID
	var users []*user
	for _, id := range e.UserIDs {
		if i := slices.IndexFunc(e.Users, func(known wire.Identity) bool { return known.ID == id }); i >= 0 {
			users = append(users, h.user(e.Users[i]))
			k.keepSeat(users[len(users)-1])
		} else {
			k.Kept.Absent = append(k.Kept.Absent, id)
		}
	}
	if len(users) < len(e.UserIDs) && !k.canGoOn() {
		h.publish(k.room) // a room is listed before it closes
		k.callOff(news("called_off", "Too few came, so "+k.label()+" has closed."), "")
		return nil
	}
	k.SeatCount = len(users)
	for _, u := range users {
		switch {
		case e.Summon && u.isFree():
			h.moveOn(u)
			k.arrive(u)
			h.move(u, k.room)
		case e.Wait == 0:
			k.arrive(u)
			if e.SeatOnConnect && !u.online && !u.Bot && u.losesNothingByMoving() {
				h.moveOn(u)
				h.move(u, k.room)
			}
			h.inform(news("begun", "You have a new game in "+k.label()+"."), k.room, u)
		default:
			k.callToTable(u)
		}
	}
	h.saveOrStart(k.room)
	return nil
}

// open adds the room of a booking that has been checked. It has no seats yet.
func (b Booking) open(h *Hall, rules *game.Rules, creatorID string) keptRoom {
	r := &room{SavedRoom: SavedRoom{
		ID: h.config.NewID(), Game: b.Game, Name: fmt.Sprintf("%.*s", MaxRoomNameLength, b.Name), Creator: creatorID, Group: b.Group,
		SeatCount: len(b.UserIDs), TurnSeconds: b.TurnSeconds, Unrated: b.Unrated,
		Kept: Kept{
			Key: b.Key, Until: h.now.Add(b.Wait).UnixMilli(), GraceMillis: min(b.Wait, restartGrace).Milliseconds(),
			PlayWithout: b.PlayWithout, SeatOnConnect: b.SeatOnConnect, Due: b.Wait == 0,
		},
	}}
	r.Options, _ = rules.CheckOptions(b.Options) // Check has passed them
	if b.Private {
		r.Code = h.codes.Draw(h.random, false)
	}
	h.adoptRules(r, rules)
	h.addRoom(r, wire.Waiting)
	return keptRoom{r, h}
}

// Withdraw takes a user's seat in a room, whether they hold it or it is kept for them.
type Withdraw struct{ RoomID, UserID string }

func (e Withdraw) apply(h *Hall) error {
	switch r, u := h.rooms[e.RoomID], h.users[e.UserID]; {
	case r == nil || u == nil:
	case r.keepsSeatFor(u):
		keptRoom{r, h}.decline(u)
	case r.seatOf(u) != game.Watcher:
		h.leave(u, r, "left")
	}
	return nil
}
