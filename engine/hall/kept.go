package hall

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// restartGrace is the least time that a new hall keeps a seat for, as nobody could come while there was none.
const restartGrace = time.Minute

// Kept is the state of a room whose seats are kept, until its game begins. Its JSON is stored data.
type Kept struct {
	// Key is the Booking's, or "" for a challenge.
	Key string `json:"key,omitempty"`
	// Until is in Unix milliseconds.
	Until       int64 `json:"until"`
	GraceMillis int64 `json:"grace_ms,omitempty"`
	PlayWithout bool  `json:"play_without,omitempty"`
	// SeatOnConnect is the Booking's.
	SeatOnConnect bool `json:"seat_on_connect,omitempty"`
	// Due says that nobody is waited for any more, so that only the check of the seats is left.
	Due bool `json:"due,omitempty"`
	// Absent lists the users who have lost their seats. It is replaced, and never changed.
	Absent []string `json:"absent,omitempty"`
}

type (
	// Invite is the Write that has a user alerted of the seat that is kept for them.
	Invite struct {
		UserID, RoomID string
		Seat           int
		// Kind is that of their notice.
		Kind  string
		Until time.Time
	}
	// Uninvite is the Write that takes back that alert.
	Uninvite struct{ UserID, RoomID string }
)

func (Invite) write()   {}
func (Uninvite) write() {}

// keptRoom is a waiting room whose seats are kept for named users. Until a user comes, their seat is
// marked as Kept and has no person, and the room is among their invitations and not their seats.
type keptRoom struct {
	*room
	hall *Hall
}

var errSeatsKept = refuse(wire.CodeConflict, "the seats of that room are kept for those who were invited")

func (r *room) keepsSeats() bool { return r.Kept.Until != 0 }

func (r *room) keepsSeatFor(u *user) bool { return slices.Contains(u.invitations, r) }

// seatNamed finds the seat of a user, who need not have come.
func (r *room) seatNamed(u *user) int {
	return 1 + slices.IndexFunc(r.Seats, func(seat Seat) bool { return seat.UserID == u.ID })
}

// isFree says that a user is online, and can be taken to another room. A bot account goes by itself.
func (u *user) isFree() bool { return u.online && !u.Bot && u.losesNothingByMoving() }

func (u *user) losesNothingByMoving() bool {
	return !u.displays() && (u.place == nil || u.watches() || u.place.over())
}

// seatOnConnect takes a user who is about to be welcomed to the oldest room that asks for that.
func (u *user) seatOnConnect(h *Hall) {
	i := slices.IndexFunc(u.invitations, func(r *room) bool { return r.Kept.SeatOnConnect })
	if i >= 0 && !u.online && !u.Bot && u.losesNothingByMoving() {
		_ = keptRoom{u.invitations[i], h}.accept(u) // it refuses only a challenge
	}
}

// shownInvitations leaves out those of which the user must not hear.
func (u *user) shownInvitations() []*room {
	return slices.DeleteFunc(slices.Clone(u.invitations), func(r *room) bool { return !r.Seats[r.seatNamed(u)-1].Called })
}

func (k keptRoom) isChallenge() bool { return k.Kept.Key == "" }

func (k keptRoom) keepSeat(u *user) {
	k.Seats = append(k.Seats, Seat{UserID: u.ID, Name: distinct(u.Name, k.Seats), Kept: true})
	k.people, u.invitations = append(k.people, nil), append(u.invitations, k.room)
}

// awaited lists those who have not come.
func (k keptRoom) awaited() (users []*user) {
	for _, seat := range k.Seats {
		if seat.Kept {
			users = append(users, k.hall.users[seat.UserID])
		}
	}
	return users
}

// call tells a user to come, by a notice and an alert that last until they do. The notice has the room's id,
// and may name another user.
func (k keptRoom) call(u *user, message wire.Notice, namedUserID string) {
	h, seat := k.hall, k.seatNamed(u)
	k.Seats[seat-1].Called = true
	message.RoomID, message.NoticeID, message.At = k.ID, k.ID, h.now.UnixMilli()
	h.write(SaveNotice{UserID: u.ID, Message: message, Until: time.UnixMilli(k.Kept.Until).Add(noticeLife), NamedUserID: namedUserID})
	h.write(Invite{UserID: u.ID, RoomID: k.ID, Seat: seat, Kind: message.Kind, Until: k.deadline()})
	h.tell(message, u)
	h.tellGamesChanged(u)
}

func (k keptRoom) callToTable(u *user) {
	k.call(u, news(wire.NoticeTable, "Your seat is ready in "+k.label()+"."), "")
}

func (k keptRoom) endCall(u *user) {
	if seat := &k.Seats[k.seatNamed(u)-1]; seat.Called {
		seat.Called = false
		k.hall.write(Uninvite{u.ID, k.ID})
		k.hall.write(DeleteNotice{u.ID, k.ID})
		k.hall.tell(wire.Dismissed{NoticeID: k.ID}, u)
		k.hall.tellGamesChanged(u)
	}
}

// arrive gives a user their seat. It does not change their place.
func (k keptRoom) arrive(u *user) {
	k.endCall(u)
	seat := k.seatNamed(u)
	k.Seats[seat-1].Kept, k.Seats[seat-1].Ready, k.people[seat-1] = false, true, u
	u.invitations = without(u.invitations, k.room)
	k.hall.hold(u, k.room)
}

// accept is the join of a user who is awaited. The last to come to a live room brings back those who have stepped out.
func (k keptRoom) accept(u *user) error {
	h := k.hall
	if k.isChallenge() { // a booking's players must not lose by having too many games
		if err := h.checkSeatCap(u, true); err != nil {
			return err
		}
	}
	h.moveOn(u)
	k.arrive(u)
	h.move(u, k.room)
	if !k.daily() && len(k.awaited()) == 0 {
		for _, other := range without(k.absent(k.seated()), u) {
			if other.isFree() {
				h.moveOn(other)
				h.move(other, k.room)
			} else {
				k.callToTable(other)
			}
		}
	}
	h.saveOrStart(k.room)
	return nil
}

// startIfAllCame says whether the wait has ended, with a game or without one.
func (k keptRoom) startIfAllCame() bool {
	if len(k.awaited()) > 0 || !k.Kept.Due && !k.daily() && len(k.absent(k.seated())) > 0 {
		return false
	}
	err := k.hall.beginGame(k.room)
	if err == nil || !k.Kept.Due || errors.Is(err, ErrUnchecked) { // until it is due, the players can choose other seat options
		return err == nil
	}
	k.hall.publish(k.room)
	k.callOff(news("called_off", "The game could not begin with these players, so "+k.label()+" has closed."), err.Error())
	return true
}

// decline is a leaving by a user who is awaited.
func (k keptRoom) decline(u *user) {
	k.goOnWithout(k.Seats[k.seatNamed(u)-1].Name+" has declined, so "+k.label()+" has closed.", u)
}

// goOnWithout takes the seat of a user who will not play. If that ends the wait, the others are told why.
func (k keptRoom) goOnWithout(why string, u *user) {
	k.unseat(u)
	if k.canGoOn() {
		k.hall.saveOrStart(k.room)
		return
	}
	k.hall.informOfUser(news("called_off", why), u.ID, k.room, k.concerned()...)
	k.hall.closeRoom(k.room, "closed")
}

// unseat is for a user who has not come, or has just been removed from the room.
func (k keptRoom) unseat(u *user) {
	k.endCall(u)
	seat := k.seatNamed(u)
	k.removeSeats(func(index int) bool { return index == seat-1 })
	k.SeatCount, k.Kept.Absent = len(k.Seats), slices.Concat(k.Kept.Absent, []string{u.ID})
	if seated := k.seated(); k.Host == u.ID && len(seated) > 0 {
		k.Host = seated[0].ID
	}
	u.invitations = without(u.invitations, k.room)
	k.hall.resetIdleTimer(u)
}

// canGoOn says whether those who are left play without the absent.
func (k keptRoom) canGoOn() bool {
	_, err := k.hall.rulesFor(k.room, len(k.Seats))
	return k.Kept.PlayWithout && len(k.Seats) > 1 && err == nil
}

// concerned lists those who must hear that there is no game. A challenge that was not taken up just goes.
func (k keptRoom) concerned() []*user {
	if k.isChallenge() {
		return k.seated()
	}
	return append(k.seated(), k.awaited()...)
}

func (k keptRoom) startDeadline() {
	wait := max(k.Kept.GraceMillis, k.Kept.Until-k.hall.now.UnixMilli())
	k.hall.after(&k.expiry, time.Duration(wait)*time.Millisecond, k.passDeadline)
}

// deadline is now once it has passed, while the seats are being checked.
func (k keptRoom) deadline() time.Time {
	if k.expiry == nil {
		return k.hall.now
	}
	return k.expiry.At()
}

func (k keptRoom) passDeadline() {
	missing := k.awaited()
	for _, u := range missing {
		if !k.isChallenge() {
			k.hall.inform(news("expired", "You did not come in time, and lost your seat in "+k.label()+"."), k.room, u)
		}
		k.unseat(u)
	}
	if k.isChallenge() || len(missing) > 0 && !k.canGoOn() { // a challenge never begins behind a player's back
		k.callOff(news("expired", "Too few came, so "+k.label()+" has closed."), "")
		return
	}
	k.Kept.Due = true
	k.hall.saveOrStart(k.room)
}

func (k keptRoom) callOff(why wire.Notice, problem string) {
	k.hall.inform(why, k.room, k.concerned()...)
	k.settle("", problem)
	k.hall.closeRoom(k.room, "closed")
}

// settle ends the keeping of the seats, if there was one: for a game, or with "" because the room closes.
func (k keptRoom) settle(gameID, problem string) {
	if !k.keepsSeats() {
		return
	}
	for _, u := range k.seated() {
		k.endCall(u)
	}
	for _, u := range k.awaited() {
		k.endCall(u)
		u.invitations = without(u.invitations, k.room)
		k.hall.resetIdleTimer(u)
	}
	if !k.isChallenge() {
		k.hall.write(SettleBooking{Key: k.Kept.Key, GameID: gameID, Absent: k.Kept.Absent, Problem: problem})
	}
	k.Kept = Kept{}
}

// askDecline serves the request. A user who has come may still think again.
func (u *user) askDecline(h *Hall, roomID string) error {
	r := h.rooms[roomID]
	if r == nil {
		return errNoSuchRoom
	}
	if !r.keepsSeatFor(u) && (!r.keepsSeats() || r.seatOf(u) == game.Watcher) {
		return refuse(wire.CodeConflict, "no seat is kept for you in that room")
	}
	return Withdraw{r.ID, u.ID}.apply(h)
}
