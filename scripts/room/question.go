package room

import (
	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Question is an open ask, as those see it who look for an answer in another run of the game.
type Question struct {
	Shape    shape.Shape
	Optional bool
	Deadline int64
	// Revision changes when an ask that stays current does.
	Revision int
	// HasBot says that it has a bot function, and ForBot that a bot is due to answer it.
	HasBot, ForBot bool
}

// Question returns the ask that an input replies to, if it is open.
func (r *Room) Question(in journal.Input) (Question, bool) {
	a := r.asks.repliedTo(in)
	if a == nil || !in.Kind.IsReply() {
		return Question{}, false
	}
	return Question{a.shape, a.optional, a.deadline, a.revision, a.bot != nil, r.bots.due(a) != Never}, true
}

// NeedsThought says whether a bot would have to think about an input, and if so whether
// that includes the ask's bot function or the model.
func (r *Room) NeedsThought(in journal.Input) (needed, skilled bool) {
	if in.Decision != nil || in.Kind != journal.BotTurn && in.Kind != journal.Timeout {
		return false, false
	}
	a := r.asks.repliedTo(in)
	if a == nil || !r.bots.needsThought(a, in.Kind) {
		return false, false
	}
	return true, r.bots.usesSkill(a, in.Kind)
}

// SetThinking names the input that a bot is working out, or with nil says that it is done.
func (r *Room) SetThinking(in *journal.Input) { r.bots.thinking = in }

// FindAnswer lets a bot answer an open ask, with no step. The rules' Lua may change
// anything meanwhile, so this is for a copy. With no value the bot passes, or has a problem.
func (r *Room) FindAnswer(in journal.Input, skilled bool) (value []byte, d journal.Decision) {
	if skilled {
		return r.findAnswer(in, r.bots.skillFor(r.asks.repliedTo(in)))
	}
	return r.findAnswer(in, skill{})
}

// TryAnswer is FindAnswer that puts back what the rules' Lua has changed, as far as it can.
func (r *Room) TryAnswer(in journal.Input, skilled bool) (value []byte, d journal.Decision, changes vm.Changes) {
	changes = r.world.Sandbox.Tentatively(func() { value, d = r.FindAnswer(in, skilled) })
	return value, d, changes
}

// Consult is FindAnswer by an adviser, or with nil at random. Of the rules' Lua it runs only validate.
func (r *Room) Consult(in journal.Input, adviser policy.Adviser) (value []byte, d journal.Decision) {
	return r.findAnswer(in, skill{adviser: adviser})
}

func (r *Room) findAnswer(in journal.Input, known skill) (value []byte, d journal.Decision) {
	a, now := r.asks.repliedTo(in), r.now
	r.beginStep()
	r.world.Sandbox.BeginStep()
	r.now = max(now, in.At)
	value, d.Problem = r.bots.encodedAnswer(a, known)
	r.now = now
	d.Printed, d.Illegal, d.Instructions, d.BotFailed = r.step.out.Printed, r.step.out.Illegal, r.step.out.BotInstructions, r.step.botFailed
	return value, d
}

// CountBotRefusal notes that the room has refused an answer which a copy of it took.
func (r *Room) CountBotRefusal(in journal.Input) {
	if a := r.asks.repliedTo(in); a != nil {
		a.botRefusals++
	}
}
