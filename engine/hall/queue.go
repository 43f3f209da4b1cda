package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// ticket is a user's place in a queue. A user has at most one ticket for a live game, and it counts only
// while they are online and looking at the hall.
type ticket struct {
	Ticket
	user   *user
	expiry *timer
}

func (t *Ticket) daily() bool { return t.TurnSeconds != 0 }

func (u *user) liveTicket() *ticket {
	if index := slices.IndexFunc(u.tickets, func(t *ticket) bool { return !t.daily() }); index >= 0 {
		return u.tickets[index]
	}
	return nil
}

// queue waits for a game of so many players, or of the fewest that it allows.
func (h *Hall) queue(u *user, request wire.QueueRequest, rating float64) error {
	rules, err := h.findGame(request.Game)
	if err != nil {
		return err
	}
	wanted := Ticket{
		Queue:  wire.Queue{Game: request.Game, Players: cmp.Or(request.Players, rules.Info.Players.Min), TurnSeconds: request.TurnSeconds},
		Rating: rating, Since: h.now.UnixMilli(),
	}
	err = h.checkMatch(rules, matchSize{wanted.Game, wanted.Players})
	if errors.Is(err, ErrUnchecked) {
		return err
	} else if err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	if slices.ContainsFunc(u.tickets, func(t *ticket) bool { return t.Queue == wanted.Queue }) {
		return nil
	}
	if err := cmp.Or(checkTurn(rules, wanted.TurnSeconds), h.checkSeatCap(u, !wanted.daily())); err != nil {
		return err
	}
	if !wanted.daily() {
		h.moveOn(u)
		h.unqueue(u.liveTicket())
	}
	h.write(SaveTicket{u.ID, wanted})
	h.enterPool(h.addTicket(u, wanted))
	return nil
}

func (h *Hall) addTicket(u *user, saved Ticket) *ticket {
	t := &ticket{Ticket: saved, user: u}
	u.tickets = append(u.tickets, t)
	if t.daily() {
		h.at(&t.expiry, time.UnixMilli(t.Since).Add(dailyPatience), func() {
			h.endWait(t, "Nobody was found within a week, so you no longer wait for a daily game of ")
		})
	}
	return t
}

// endWait is unqueue that the user did not ask for.
func (h *Hall) endWait(t *ticket, why string) {
	h.inform(news("queue_expired", why+titleOf(h.games, t.Game)+"."), nil, t.user)
	h.tellGamesChanged(t.user)
	h.unqueue(t)
}

// interruptWait ends the wait for a live game of a user who enters a room.
func (u *user) interruptWait(h *Hall) {
	if t := u.liveTicket(); t != nil {
		h.tell(news("queue_expired", "You have entered a room, so you no longer wait for a game of "+titleOf(h.games, t.Game)+"."), u)
		h.unqueue(t)
	}
}

func titleOf(games map[string]*game.Rules, gameID string) string {
	if rules := games[gameID]; rules != nil {
		return rules.Info.Title
	}
	return gameID
}

// stopWaiting takes the user out of the queues that a request names. If it names none, that is their live
// queue, or all their queues if they are in no live one.
func (h *Hall) stopWaiting(u *user, request wire.UnqueueRequest) error {
	named := slices.DeleteFunc(slices.Clone(u.tickets), func(t *ticket) bool {
		return t.Queue != wire.Queue{
			Game: cmp.Or(request.Game, t.Game), Players: cmp.Or(request.Players, t.Players), TurnSeconds: cmp.Or(request.TurnSeconds, t.TurnSeconds),
		}
	})
	if live := u.liveTicket(); request.TurnSeconds == 0 && slices.Contains(named, live) {
		named = []*ticket{live}
	}
	if len(named) == 0 {
		return refuse(wire.CodeConflict, "you are not in a queue")
	}
	for _, t := range named {
		h.unqueue(t)
	}
	return nil
}

// unqueue ends a ticket, unless it is nil.
func (h *Hall) unqueue(t *ticket) {
	if t == nil {
		return
	}
	h.leavePool(t)
	h.stop(&t.expiry)
	t.user.tickets = without(t.user.tickets, t)
	h.write(DeleteTicket{t.user.ID, t.Queue})
	h.resetIdleTimer(t.user)
}
