package room

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

const (
	// StandInTimeoutMillis is the longest ask that a bot answers for someone
	// who is offline. Longer ones, and untimed ones, are meant to be slept on.
	StandInTimeoutMillis = 3600_000
	// searchAnswers bounds the search of a shape that is finite but vast.
	// Where the bot may pass instead, it gives up sooner than risk the step's limit.
	searchAnswers, optionalSearchAnswers = 100_000, 10_000
	// maxBotRefusals ends the attempts at an ask whose validate judges one answer
	// differently in the game and in a fresh copy.
	maxBotRefusals = 3
)

// bots finds the answers that no person gives.
type bots struct {
	*core
	asks *asks
	// thinking is the input that a bot is working out elsewhere, or nil.
	thinking *journal.Input
}

// due is when a bot will answer an ask, or Never.
func (b *bots) due(a *ask) int64 {
	holder := b.asks.holder(a)
	switch {
	case a.held != nil:
		return Never
	case holder.bot:
		return b.asks.botAt(a)
	case a.timeoutMillis <= StandInTimeoutMillis && holder.standInFrom != Never:
		return max(b.asks.botAt(a), holder.standInFrom)
	}
	return Never
}

// usesSkill says whether the rules' own bot or the model may answer. Where none stands
// in, whoever lets the time run out gets a mere draw.
func (b *bots) usesSkill(a *ask, kind journal.Kind) bool {
	known := b.skillFor(a)
	return (known.function != nil || known.adviser != nil) && a.botRefusals == 0 && (kind == journal.BotTurn || b.standsIn())
}

// needsThought says whether a bot would have to run Lua or the model for an input.
func (b *bots) needsThought(a *ask, kind journal.Kind) bool {
	return !b.runtime.botsInside && a.needsBot(kind) && a.botRefusals < maxBotRefusals && (a.validate != nil || b.usesSkill(a, kind))
}

func (b *bots) thinksAbout(a *ask) bool {
	return b.thinking != nil && b.asks.repliedTo(*b.thinking) == a
}

func (b *bots) timingOut() bool { return b.thinking != nil && b.thinking.Kind == journal.Timeout }

// decide fills in a draw, if the input needs a bot's answer and lacks it.
func (b *bots) decide(in journal.Input) journal.Input {
	if in.Kind != journal.BotTurn && in.Kind != journal.Timeout || in.Decision != nil || b.runtime.botsInside {
		return in
	}
	in.Value, in.Decision = nil, &journal.Decision{}
	switch a := b.asks.repliedTo(in); {
	case a == nil || !a.needsBot(in.Kind):
	case a.botRefusals >= maxBotRefusals:
		in.Decision.Problem = b.world.Sandbox.ErrorAt(a.at, "the validate of the ask %q accepts a bot's answer and then refuses it", a.name)
	default:
		in.Value, in.Decision.Problem = b.encodedAnswer(a, skill{})
	}
	return in
}

func (b *bots) encodedAnswer(a *ask, known skill) (encoded []byte, problem *vm.Error) {
	_, answer, err := b.answer(a, known)
	switch {
	case err != nil && !errors.As(err, &problem):
		problem = b.world.Sandbox.ErrorAt(a.at, "validate ended the game while a bot tried answers to the ask %q", a.name)
	case err == nil && answer != nil:
		encoded = world.Marshal(answer)
	}
	return encoded, problem
}

// playInside lets a bot think and answer within the step.
func (b *bots) playInside(a *ask, kind journal.Kind) error {
	value, answer, err := b.answer(a, skill{function: a.bot})
	switch {
	case err != nil:
		return err
	case kind == journal.Timeout:
		return a.settle(value, howTimeout)
	case answer == nil && a.optional:
		return a.settle(lua.LNil, howPassed)
	}
	b.step.out.Entry.Value = world.Marshal(answer)
	b.step.digest = b.step.digest.String("bot").String(string(b.step.out.Entry.Value))
	return a.settle(value, howAnswered)
}

// answer finds a legal one, in both its forms, beginning with what the bot
// knows. A nil answer is a pass. All its chance comes from a stream of
// the ask's own, so it never changes the deal, and is the same whoever answered
// the asks before.
func (b *bots) answer(a *ask, known skill) (value lua.LValue, answer any, err error) {
	b.chance.Use(vm.NewRandom(b.header.Seed.Derive("bot", int64(a.seat.Seat), int64(a.number))))
	defer b.chance.Use(b.chance.Deal())
	if function := known.function; function != nil {
		proposed, err := b.call(function, a.seat)
		if err != nil || proposed == lua.LNil && a.optional {
			return lua.LNil, nil, err
		}
		answer = a.shape.Encode(proposed)
		value, objection, err := b.try(a, answer)
		if objection == nil {
			return value, answer, err
		}
		if proposed != lua.LNil { // which leaves it to the model, or to chance
			known.adviser = nil
			b.step.out.Illegal = b.world.Sandbox.ErrorAt(b.blame(function), "the bot of seat %d answered the ask %q with %s, but %v; a random answer stood in",
				a.seat.Seat, a.name, b.world.Describe(proposed), objection)
		}
	}
	if known.adviser != nil {
		return b.consult(a, known.adviser)
	}
	return b.search(a)
}

func (b *bots) search(a *ask) (lua.LValue, any, error) {
	limit := searchAnswers
	if a.optional {
		limit = optionalSearchAnswers
	}
	for answer := range shape.Search(a.shape, b.chance.Random(), limit) {
		value, objection, err := b.try(a, answer)
		if overrun, ok := errors.AsType[*vm.Error](err); ok && overrun.Limit != "" {
			overrun.Message += fmt.Sprintf(", while a bot searched for an answer to the ask %q; give it a bot function", a.name)
		}
		if objection == nil {
			return value, answer, err
		}
	}
	if a.optional {
		return lua.LNil, nil, nil
	}
	return nil, nil, b.world.Sandbox.ErrorAt(a.at,
		"no answer to the ask %q passes validate for seat %d; give it a bot function, or make it optional", a.name, a.seat.Seat)
}

// try checks an answer. With no objection the search is over, with a value or an error.
func (b *bots) try(a *ask, answer any) (value lua.LValue, objection, err error) {
	value, objection = a.shape.Decode(answer)
	if objection != nil {
		return nil, objection, nil
	}
	valid, reason, err := b.validate(a.validate, value, a.seat)
	if valid || err != nil {
		return value, nil, err
	}
	return nil, refusedByValidate{reason}, nil
}

// refusedByValidate is worded only when asked, since a search meets many.
type refusedByValidate struct{ reason lua.LValue }

func (r refusedByValidate) Error() string {
	if reason, given := r.reason.(lua.LString); given {
		return fmt.Sprintf("validate refuses it with %.200q", string(reason))
	}
	return "validate refuses it"
}

// call runs a bot function, on an allowance of its own unless it thinks inside the game.
func (b *bots) call(function lua.LValue, s *seat) (proposed lua.LValue, err error) {
	sandbox, limits := b.world.Sandbox, b.world.Limits
	if b.runtime.botsInside {
		proposed, _, err = b.world.Call("bot", function, s.Table)
		b.step.out.BotInstructions = limits.StepInstructions - sandbox.Left()
		return proposed, err
	}
	thinking := limits
	thinking.StepInstructions = limits.BotInstructions
	b.world.SetLimits(thinking)
	sandbox.BeginStep()
	proposed, _, err = b.world.Call("bot", function, s.Table)
	b.step.out.BotInstructions = limits.BotInstructions - sandbox.Left()
	b.world.SetLimits(limits)
	sandbox.BeginStep()
	if err == nil {
		return proposed, nil
	}
	b.step.botFailed = true
	mistake, ok := errors.AsType[*vm.Error](cmp.Or(b.step.failure, err))
	switch {
	case !ok:
		mistake = sandbox.ErrorAt(b.blame(function), "it cannot end the game; return the answer that would")
	case mistake.Limit == "step-instructions":
		mistake.Limit = "bot-instructions"
		mistake.Message = fmt.Sprintf("it thought too long; let it watch moonhall.budget() (the limit bot-instructions is %d)", limits.BotInstructions)
	}
	mistake.Message = fmt.Sprintf("the bot of seat %d: %s", s.Seat, mistake.Message)
	return nil, mistake
}

// budget is moonhall.budget. The count differs between releases, so no replay may depend on it.
func (b *bots) budget() float64 {
	if b.world.Room != nil && b.chance.Dealing() {
		return 1
	}
	return max(0, float64(b.world.Sandbox.Left())/float64(b.world.Limits.StepInstructions))
}
