package game

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	botDraws = 20
	// botSearchAnswers bounds the search of a shape that is finite but vast.
	// Where the bot may pass instead, it gives up sooner than risk the step's limit.
	botSearchAnswers, botOptionalSearchAnswers = 100_000, 10_000
)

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
	holder := g.holder(a)
	switch {
	case holder.bot:
		return a.botAt
	case a.timeoutMillis <= StandInTimeoutMillis:
		return max(a.botAt, holder.standInFrom)
	}
	return Never
}

// playLegacyBot lets a bot answer inside the game, as runtime 1 has it.
func (g *Game) playLegacyBot(a *ask, kind Kind) error {
	value, answer, err := g.botAnswer(a, a.bot)
	switch {
	case err != nil:
		return err
	case kind == Timeout:
		return g.settle(a, value, howTimeout)
	case answer == nil && a.optional:
		return g.settle(a, lua.LNil, howPassed)
	}
	g.step.out.Entry.Value = marshalAnswer(answer)
	g.step.digest = g.step.digest.text("bot").text(string(g.step.out.Entry.Value))
	return g.settle(a, value, howAnswered)
}

// botAnswer finds a legal answer, in both its forms, beginning with that of bot
// unless it is nil. A nil answer is a pass. All its chance comes from a stream of
// the ask's own, so it never changes the deal, and is the same whoever answered
// the asks before.
func (g *Game) botAnswer(a *ask, bot lua.LValue) (value lua.LValue, answer any, err error) {
	s := a.seat
	g.useRandom(vm.NewRandom(g.header.Seed.derive("bot", int64(s.number), int64(a.number))))
	defer g.useRandom(g.deal)

	var misfit error
	var reason lua.LValue
	// settles says whether the search is over, with an answer or an error.
	settles := func(candidate any) bool {
		var decoded lua.LValue
		if decoded, misfit = a.shape.decode(candidate); misfit != nil {
			return false
		}
		var valid bool
		valid, reason, err = g.validate(a.validate, decoded, s)
		value, answer = decoded, candidate
		return valid || err != nil
	}
	if bot != nil {
		proposed, botErr := g.callBot(bot, s)
		if botErr != nil || proposed == lua.LNil && a.optional {
			return lua.LNil, nil, botErr
		}
		if settles(a.shape.encode(proposed)) {
			return value, answer, err
		}
		if proposed != lua.LNil { // which leaves it to chance
			g.step.out.Illegal = g.illegalAnswer(a, proposed, misfit, reason)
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

func (g *Game) illegalAnswer(a *ask, proposed lua.LValue, misfit error, reason lua.LValue) *vm.Error {
	why := "validate refuses it"
	if text, given := reason.(lua.LString); misfit != nil {
		why = misfit.Error()
	} else if given {
		why += fmt.Sprintf(" with %.200q", string(text))
	}
	return g.sandbox.ErrorAt(g.blame(a.bot), "the bot of seat %d answered the ask %q with %s, but %s; a random answer stood in",
		a.seat.number, a.name, g.describe(proposed), why)
}

// callBot runs a bot function on an allowance of its own.
func (g *Game) callBot(bot lua.LValue, s *seat) (proposed lua.LValue, err error) {
	if !g.legacy() {
		limits := g.limits
		thinking := limits
		thinking.StepInstructions = limits.BotInstructions
		g.setLimits(thinking)
		g.sandbox.BeginStep()
		defer g.sandbox.BeginStep()
		defer g.setLimits(limits)
	}
	proposed, _, err = g.callback("bot", bot, s.table)
	if g.step.out.BotInstructions = g.limits.StepInstructions - g.sandbox.Left(); g.legacy() || err == nil {
		return proposed, err
	}
	g.step.botFailed = true
	mistake, ok := errors.AsType[*vm.Error](cmp.Or(g.step.failure, err))
	switch {
	case !ok:
		mistake = g.sandbox.ErrorAt(g.blame(bot), "it cannot end the game; return the answer that would")
	case mistake.Limit == "step-instructions":
		mistake.Limit = "bot-instructions"
		mistake.Message = fmt.Sprintf("it thought too long; let it watch moonhall.budget() (the limit bot-instructions is %d)", g.limits.StepInstructions)
	}
	mistake.Message = fmt.Sprintf("the bot of seat %d: %s", s.number, mistake.Message)
	return nil, mistake
}

func moonhallBudget(L *lua.LState) int {
	g := host(L)
	if g.room != nil && g.random == g.deal { // the count differs between releases, so no replay may depend on it
		L.Push(lua.LNumber(1))
	} else {
		L.Push(lua.LNumber(max(0, float64(g.sandbox.Left())/float64(g.limits.StepInstructions))))
	}
	return 1
}

func (g *Game) useRandom(random *vm.Random) {
	g.random = random
	g.sandbox.SetRandom(random)
}
