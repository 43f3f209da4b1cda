package scheduler

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// Turn says that a person is asked or has an offer, as of one moment.
type Turn struct {
	game.Turn
	// RemainingMillis is the time until the deadline, or game.Never.
	RemainingMillis int64
	// Looking says that they have the game in view.
	Looking bool
	// HeldMillis is for how long a vacation stops the game, which RemainingMillis leaves out.
	HeldMillis int64 `json:",omitempty"`
	// AsOf is, in a daily game, the Unix time up to which its origin allows for vacations.
	AsOf int64 `json:",omitempty"`
}

// Turns gives reply the turns of a game that is in memory, once they are committed.
// It does not wake a sleeping game, whose turns are all in the store.
func (r *Room) Turns(reply func(turns []Turn, awake bool)) {
	r.post(func() {
		if r.game == nil {
			reply(nil, false)
			return
		}
		turns := r.turns()
		r.send(commitItem{reply: func(err error) { reply(turns, err == nil) }})
	})
}

// WakeForTurns is Turns for a game whose turns were never stored.
func (r *Room) WakeForTurns(reply func(turns []Turn, awake bool)) {
	r.Inspect(func(*game.Game, int64) {}, func(error) { r.Turns(reply) })
}

func (r *Room) turns() []Turn {
	turns, now := []Turn{}, r.scheduler.clock.now()
	for _, turn := range append(r.game.Turns(), r.game.Offers()...) {
		remaining := never
		if turn.Deadline != never {
			remaining = max(0, r.origin+turn.Deadline-now)
		}
		turns = append(turns, Turn{turn, remaining, r.people.seats[turn.Seat-1].viewers > 0, r.vacations.heldMillis(), r.vacations.turnsAsOf(r.game)})
	}
	return turns
}

// changedTurns returns the turns to store, or nil if the store has them. A move
// between people who are all there thus stores none.
func (r *Room) changedTurns() *[]Turn {
	live := r.game.Header().TurnSeconds == 0
	if live && r.stored.turns != nil && len(r.stored.turns) == 0 && !slices.ContainsFunc(r.people.seats, presence.isOffline) {
		return nil
	}
	turns := slices.DeleteFunc(r.turns(), func(turn Turn) bool { return live && turn.Looking })
	if r.stored.turns != nil && slices.EqualFunc(turns, r.stored.turns, func(a, b Turn) bool { return a.Turn == b.Turn && a.Looking == b.Looking }) {
		return nil
	}
	r.stored.turns = turns
	return new(turns)
}

// storeTurns follows a change of who is looking, which alters the turns without a step.
func (r *Room) storeTurns() {
	if r.game.State() != game.Playing {
		return
	}
	if turns := r.changedTurns(); turns != nil {
		write := r.sleepWrite()
		write.Turns = turns
		r.send(commitItem{write: write, status: r.status()})
	}
}
