package game

import (
	"errors"

	"github.com/moonhall/moonhall/scripts/vm"
)

// decision is what a bot made of an ask, besides the answer.
type decision struct {
	printed      []string
	instructions int
	illegal      *vm.Error
	// problem is why a draw stands in, or why there is no answer.
	problem *vm.Error
	// botFailed says that the problem is the bot function's.
	botFailed bool
	// journalBytes is how much of the game it had seen.
	journalBytes int
}

// recorded marks an answer that comes from a journal.
var recorded = &decision{}

// maxBotRefusals ends the attempts at an ask whose validate judges one answer
// differently in the game and in a fresh twin.
const maxBotRefusals = 3

// Thought is the working out of one bot's answer, which needs nothing of the
// game's own goroutine. While it is out, Next leaves out what would need another.
type Thought struct {
	twin    *twin
	journal []byte
	// input is also the game's to read, so Run keeps the answer apart.
	input   Input
	answer  []byte
	withBot bool
	// revision is the ask's, as the bot sees it.
	revision int
	// undone says that the game it began on has been taken back.
	undone bool
}

// usesBotFunction says whether the rules' own bot may answer. Where none stands
// in, whoever lets the time run out gets a mere draw.
func (g *Game) usesBotFunction(a *ask, kind Kind) bool {
	return a.bot != nil && a.botRefusals == 0 && (kind == BotTurn || g.standsIn())
}

// needsThought says whether a bot would have to run Lua for an input.
func (g *Game) needsThought(a *ask, kind Kind) bool {
	return !g.legacy() && a.needsBot(kind) && a.botRefusals < maxBotRefusals && (a.validate != nil || g.usesBotFunction(a, kind))
}

func (g *Game) timingOut(a *ask) bool {
	return g.thought != nil && g.thought.input.Kind == Timeout && g.askOf(g.thought.input) == a
}

// Ponder returns the thought that an input needs, or nil if Step will be quick
// without. Run it, and then call Conclude. Step does all this for a caller who has not.
func (g *Game) Ponder(in Input) *Thought {
	a := g.askOf(in)
	if a == nil || in.decided != nil || !g.needsThought(a, in.Kind) {
		return nil
	}
	in.Value, in.decided = nil, &decision{journalBytes: len(g.journal)}
	g.thought = &Thought{twin: g.ownTwin(), journal: g.journal, input: in, withBot: g.usesBotFunction(a, in.Kind), revision: a.revision}
	return g.thought
}

// Run may be called from any goroutine, also while the game steps or closes.
// yield is as Config.Yield.
func (t *Thought) Run(yield func() bool) {
	t.twin.use(yield, func() {
		d, fresh := t.input.decided, t.twin.game == nil && !t.withBot
		if t.attempt(t.withBot); d.problem == nil || fresh {
			return
		}
		// Only a twin that no bot has changed can say that there is no answer.
		problem, botFailed := d.problem, d.botFailed
		if t.attempt(false); t.withBot {
			d.problem, d.botFailed = problem, botFailed
		}
	})
}

// Twin follows Run. It says how much memory the copy of the game holds for the next
// thought. free gives that up, from any goroutine, at the cost of a replay.
func (t *Thought) Twin(yield func() bool) (bytes int, free func()) {
	t.twin.use(yield, func() {
		if g := t.twin.game; g != nil && g.sandbox != nil {
			bytes = g.sandbox.Bytes()
		}
	})
	return bytes, t.twin.free
}

func (t *Thought) attempt(withBot bool) {
	d := t.input.decided
	g, err := t.twin.follow(t.journal, Playing)
	if err != nil {
		d.problem = &vm.Error{Message: "no bot can answer, as the game does not replay: " + err.Error()}
		return
	}
	g.beginStep()
	g.sandbox.BeginStep()
	now := g.now
	g.now = max(now, t.input.At)
	t.answer, d.problem = g.findAnswer(g.askOf(t.input), withBot)
	g.now, d.printed, d.botFailed = now, append(d.printed, g.step.out.Printed...), g.step.botFailed
	if withBot {
		d.illegal, d.instructions = g.step.out.Illegal, g.step.out.BotInstructions
	}
	if d.problem != nil {
		t.twin.forget() // it stopped half-way
	}
}

func (g *Game) findAnswer(a *ask, withBot bool) (encoded []byte, problem *vm.Error) {
	bot := a.bot
	if !withBot {
		bot = nil
	}
	_, answer, err := g.botAnswer(a, bot)
	switch {
	case err != nil && !errors.As(err, &problem):
		problem = g.sandbox.ErrorAt(a.at, "validate ended the game while a bot tried answers to the ask %q", a.name)
	case err == nil && answer != nil:
		encoded = marshalAnswer(answer)
	}
	return encoded, problem
}

// Conclude returns the input that a thought has led to by a time, and whether it
// is still wanted: the ask may have closed, or its player come back. However long
// it took, a bot's answer is in time.
func (g *Game) Conclude(t *Thought, now int64) (in Input, wanted bool) {
	in, g.thought = t.input, nil
	in.Value = t.answer
	if t.undone {
		return in, false
	}
	a := g.askOf(in)
	if a != nil && in.Kind == BotTurn {
		if a.revision != t.revision && now < a.deadline { // it thinks again, while there is time
			return in, false
		}
		in.At = max(in.At, min(now, a.deadline))
	}
	return in, a != nil && (in.Kind == Timeout || g.botDue(a) != Never)
}

// decide fills in the bot's answer, if the input needs one and lacks it.
func (g *Game) decide(in Input) Input {
	if in.Kind != BotTurn && in.Kind != Timeout || in.decided != nil || g.legacy() {
		return in
	}
	if thought := g.Ponder(in); thought != nil {
		thought.Run(g.yield)
		in, _ = g.Conclude(thought, in.At)
		return in
	}
	in.Value, in.decided = nil, &decision{}
	switch a := g.askOf(in); {
	case a == nil || !a.needsBot(in.Kind):
	case a.botRefusals >= maxBotRefusals:
		in.decided.problem = g.sandbox.ErrorAt(a.at, "the validate of the ask %q accepts a bot's answer and then refuses it", a.name)
	default:
		in.Value, in.decided.problem = g.findAnswer(a, false)
	}
	return in
}

// doubtTwin follows a bot's answer that the game refused, although nothing had
// happened since the bot looked: what bots changed has led the twin astray.
func (g *Game) doubtTwin(in Input) {
	if a := g.askOf(in); a != nil && g.twin != nil && in.decided.journalBytes == len(g.journal) {
		a.botRefusals++
		g.twin.close()
		g.twin = nil
	}
}
