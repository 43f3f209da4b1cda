package hall

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// MaxRoomNameLength is in characters.
const MaxRoomNameLength = 60

func (h *Hall) findGame(id string) (*game.Rules, error) {
	if rules := h.games[id]; rules != nil {
		return rules, nil
	}
	return nil, refuse(wire.CodeNotFound, "there is no game named %.40q", id)
}

// create makes a room with the user as its host, in seat 1, or as its display.
func (h *Hall) create(u *user, wanted wire.CreateRequest) error {
	rules, err := h.findGame(wanted.Game)
	if err != nil {
		return err
	}
	r := &room{SavedRoom: SavedRoom{Game: wanted.Game, SeatCount: cmp.Or(wanted.SeatCount, rules.Info.Players.Max), Creator: u.ID}}
	r.TurnSeconds, r.Display = wanted.TurnSeconds, wanted.Display
	if r.daily() && r.Display {
		return refuse(game.CodeInvalid, "a game on a display is played live")
	}
	if r.daily() {
		r.WaitingSince = h.now.UnixMilli()
	}
	if err := rules.Info.Players.Check(r.SeatCount); err != nil {
		return refuse(game.CodeInvalid, "seat_count: %v", err)
	}
	r.Options, err = rules.CheckOptions(wanted.Options)
	if err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	if strings.TrimSpace(wanted.Name) != "" {
		r.Name, err = names.CleanLine("a room's name", wanted.Name, MaxRoomNameLength)
		if err != nil {
			return err
		}
	}
	if err := cmp.Or(checkTurn(rules, r.TurnSeconds), h.checkRoomCaps(u), h.checkSeatCap(u, true)); err != nil {
		return err
	}
	h.moveOn(u)
	r.ID = h.config.NewID()
	r.Password = hashRoomPassword(r.ID, wanted.Password)
	if wanted.Private || r.Display {
		r.Code = h.codes.Draw(h.random, r.Display)
	}
	h.adoptRules(r, rules)
	h.addRoom(r, wire.Waiting)
	if !r.Display {
		h.seat(u, r)
	}
	h.move(u, r)
	h.saveOrStart(r)
	h.out.RoomID = r.ID
	return nil
}

func (h *Hall) randomBytes(b []byte) []byte {
	_, _ = h.random.Read(b) // never fails
	return b
}

func (h *Hall) checkServerCap() error {
	if len(h.rooms)+h.sleepers.count >= h.config.MaxRooms {
		return refuse(wire.CodeFull, "the server is full: it has %d rooms", h.config.MaxRooms)
	}
	return nil
}

func (h *Hall) checkRoomCaps(u *user) error {
	if err := h.checkServerCap(); err != nil {
		return err
	}
	created := h.created[u.ID]
	if r := u.roomToGiveUp(); r != nil && r.Creator == u.ID && !r.Display && r.state == wire.Waiting && len(r.seated()) == 1 {
		created-- // it closes as they leave
	}
	if created >= h.config.MaxRoomsPerUser {
		return refuse(wire.CodeFull, "your share of rooms is full: %d that you created still wait", created)
	}
	return nil
}

// hashRoomPassword keeps a password that people may use elsewhere out of the
// store in clear. It is fast, as it guards one short-lived room.
func hashRoomPassword(roomID, password string) string {
	if password == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(roomID + ":" + password))
	return hex.EncodeToString(sum[:])
}

// open finds the room behind a door, if the user may enter it.
func (h *Hall) open(u *user, door wire.Door) (*room, error) {
	r := h.rooms[door.RoomID]
	if door.RoomID == "" {
		r = h.codes.Find(door.Code)
	}
	switch {
	case r == nil:
		return nil, errNoSuchRoom
	case u.otherAt(r) >= 0 && r.seatOf(u) == game.Watcher:
		return nil, errWatchedElsewhere
	case u.isIn(r):
	case h.now.UnixMilli() < r.Kicked[u.ID]:
		return nil, refuse(wire.CodeForbidden, "you were just kicked from that room")
	case r.Password != "" && door.Password == "":
		return nil, refuse("wrong_password", "that room needs its password")
	case r.Password != "" && subtle.ConstantTimeCompare([]byte(hashRoomPassword(r.ID, door.Password)), []byte(r.Password)) != 1:
		return nil, refuse("wrong_password", "that is not the room's password")
	}
	return r, nil
}

// join goes back to a seat that the user holds, or takes one. A display goes back to its watch.
func (h *Hall) join(u *user, door wire.Door) error {
	r, err := h.open(u, door)
	switch {
	case err != nil:
		return err
	case r.seatOf(u) != game.Watcher:
		if u.place != r {
			u.recall(h, r)
			h.away(u)
			h.move(u, r)
			h.lookChanged(u, r)
		}
	case r.keepsSeatFor(u):
		if err := (keptRoom{r, h}).accept(u); err != nil {
			return err
		}
	case r.keepsSeats():
		return errSeatsKept
	case r.isDisplay(u):
		return h.watch(u, door)
	case slices.Contains(r.next(), u):
	case r.lateSeat() != 0:
		if err := r.seatLate(h, u); err != nil {
			return err
		}
	case r.isBusy() && r.takesGuest():
		return r.putNext(h, u, door)
	case len(r.Seats) >= r.SeatCount && !r.takesGuest():
		return refuse(wire.CodeFull, "the room is full; you can watch")
	case r.state != wire.Waiting && !r.takesGuest():
		return refuse(wire.CodeConflict, "the game has begun; you can watch")
	default:
		if err := h.checkSeatCap(u, true); err != nil {
			return err
		}
		if u.place != r {
			h.moveOn(u)
		}
		r.freeSeat(h)
		h.seat(u, r)
		h.move(u, r)
		h.saveOrStart(r)
	}
	h.out.RoomID = r.ID
	return nil
}

// watch enters a room without a seat.
func (h *Hall) watch(u *user, door wire.Door) error {
	r, err := h.open(u, door)
	switch {
	case err != nil:
		return err
	case r.seatOf(u) != game.Watcher || r.keepsSeatFor(u):
		return refuse(wire.CodeConflict, "you have a seat in that room; leave it first")
	case r == u.place:
	case len(r.watchers) >= h.config.MaxWatchers:
		return refuse(wire.CodeFull, "the room is full: it has %d watchers", len(r.watchers))
	default:
		h.away(u)
		h.move(u, r)
		if r.isDisplay(u) {
			h.publish(r)
		} else {
			h.notify(List{h.show(r, u)})
		}
	}
	h.out.RoomID = r.ID
	return nil
}
