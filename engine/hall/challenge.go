package hall

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	// liveChallengeWait is long enough to answer an alert.
	liveChallengeWait = 15 * time.Minute
	// MaxInvitations bounds those that wait for one user's answer. Past it, the user cannot be challenged.
	MaxInvitations = 30
)

// challenge makes a room for a user, with its other seats kept. Someone who has blocked them is never
// told, so that it looks like any challenge that gets no answer.
func (u *user) challenge(h *Hall, wanted wire.ChallengeRequest, known Known) error {
	rules, err := h.findGame(wanted.Game)
	if err != nil {
		return err
	}
	booking := Booking{
		Game: wanted.Game, UserIDs: append([]string{u.ID}, wanted.Users...), Options: wanted.Options,
		TurnSeconds: wanted.TurnSeconds, Private: wanted.Private, Wait: liveChallengeWait,
	}
	if wanted.TurnSeconds != 0 {
		booking.Wait = dailyPatience
	}
	if slices.Contains(wanted.Users, u.ID) {
		return refuse(game.CodeInvalid, "you cannot challenge yourself")
	}
	if err := cmp.Or(booking.Check(rules), known.checkInvited(h, wanted.Users), h.checkRoomCaps(u), h.checkSeatCap(u, true)); err != nil {
		return err
	}
	h.moveOn(u)
	if wanted.Shuffle {
		ids := booking.UserIDs
		rand.New(h.random).Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	}
	for _, identity := range known.Users {
		h.user(identity)
	}
	k := booking.open(h, rules, u.ID)
	for _, id := range booking.UserIDs {
		k.keepSeat(h.users[id])
	}
	k.arrive(u)
	h.move(u, k.room)
	for _, other := range k.awaited() {
		if !hasSorted(known.BlockedBy, other.ID) {
			k.call(other, news(wire.NoticeChallenge, u.Name+" challenges you to a game of “"+k.title()+"”."), u.ID)
		}
	}
	h.save(k.room)
	h.out.RoomID = k.ID
	return nil
}

func (known Known) checkInvited(h *Hall, userIDs []string) error {
	for _, id := range userIDs {
		i := slices.IndexFunc(known.Users, func(identity wire.Identity) bool { return identity.ID == id })
		switch {
		case i < 0:
			return refuse(wire.CodeNotFound, "there is no such user")
		case hasSorted(known.Blocked, id):
			return refuse(wire.CodeConflict, "you have blocked %s", known.Users[i].Name)
		case h.users[id] != nil && len(h.users[id].shownInvitations()) >= MaxInvitations:
			return refuse(wire.CodeFull, "%s has too many challenges to answer", known.Users[i].Name)
		}
	}
	return nil
}
