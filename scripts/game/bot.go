package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	botDraws = 20
	// botSearchAnswers bounds the search of a shape that is finite but vast.
	// Where the bot may pass instead, it gives up sooner than risk the step's limit.
	botSearchAnswers, botOptionalSearchAnswers = 100_000, 10_000
	// StandInTimeoutMillis is the longest ask that a bot answers for someone
	// who is offline. Longer ones, and untimed ones, are meant to be slept on.
	StandInTimeoutMillis = 3600_000
)

// SetStandIn lets a bot answer for the holder of a seat from a time on; Never
// undoes it. Only Next heeds it, so it is no input: the bot's turns are.
func (g *Game) SetStandIn(seat int, from int64) { g.seats[seat-1].standInFrom = from }

// AllBots says whether no person is left in the game.
func (g *Game) AllBots() bool {
	return !slices.ContainsFunc(g.seats, func(s *seat) bool { return !s.bot })
}

// botTime is when a bot would answer an ask. It varies like a person's, but
// stays well inside the deadline.
func (g *Game) botTime(a *ask) int64 {
	pause := g.config.BotPauseMillis
	if pause > 0 {
		// Everyone can time a bot, so this must tell nothing of the seed or of the ask's number.
		jitter := g.header.Seed.derive("pause", int64(a.seat.number), int64(a.number))
		pause = pause/2 + int64(binary.LittleEndian.Uint64(jitter[:])%uint64(pause))
	}
	return g.now + max(0, min(pause, (a.deadline-g.now)/2))
}

// botDue is when a bot will answer an ask, or Never.
func (g *Game) botDue(a *ask) int64 {
	holder := g.seats[a.seat.playedBy-1]
	switch {
	case holder.bot:
		return a.botAt
	case a.timeoutMillis <= StandInTimeoutMillis:
		return max(a.botAt, holder.standInFrom)
	}
	return Never
}

func (g *Game) playBot(a *ask) error {
	value, answer, err := g.botAnswer(a)
	if err != nil {
		return err
	}
	if answer == nil {
		return g.settle(a, lua.LNil, howPassed)
	}
	g.step.out.Entry.Value = marshalAnswer(answer)
	g.step.digest = g.step.digest.text("bot").text(string(g.step.out.Entry.Value))
	return g.settle(a, value, howAnswered)
}

// botAnswer finds a legal answer, in both its forms. A nil answer is a pass.
// All its chance comes from a stream of the ask's own, so it never changes the
// deal, and is the same whoever answered the asks before.
func (g *Game) botAnswer(a *ask) (value lua.LValue, answer any, err error) {
	s := a.seat
	g.useRandom(vm.NewRandom(g.header.Seed.derive("bot", int64(s.number), int64(a.number))))
	defer g.useRandom(g.deal)

	// settles says whether the search is over, with an answer or an error.
	settles := func(candidate any) bool {
		decoded, misfit := a.shape.decode(candidate)
		if misfit != nil {
			return false
		}
		var valid bool
		valid, _, err = g.validate(a.validate, decoded, s)
		value, answer = decoded, candidate
		return valid || err != nil
	}
	if a.bot != nil {
		proposed, _, botErr := g.callback("bot", a.bot, s.table)
		if botErr != nil || proposed == lua.LNil && a.optional {
			return lua.LNil, nil, botErr
		}
		if settles(a.shape.encode(proposed)) {
			return value, answer, err
		}
	}
	for range botDraws {
		if settles(a.shape.draw(g.random)) {
			return value, answer, err
		}
	}
	found, left := false, botSearchAnswers
	if a.optional {
		left = botOptionalSearchAnswers
	}
	a.shape.each(func(candidate any) bool {
		found, left = settles(candidate), left-1
		return !found && left > 0
	})
	if overrun, ok := errors.AsType[*vm.Error](err); ok && overrun.Limit != "" {
		overrun.Message += fmt.Sprintf(", while a bot searched for an answer to the ask %q; give it a bot function", a.name)
	}
	if found {
		return value, answer, err
	}
	if a.optional {
		return lua.LNil, nil, nil
	}
	return nil, nil, g.sandbox.ErrorAt(a.at,
		"no answer to the ask %q passes validate for seat %d; give it a bot function, or make it optional",
		a.name, s.number)
}

func (g *Game) useRandom(random *vm.Random) {
	g.random = random
	g.sandbox.SetRandom(random)
}
