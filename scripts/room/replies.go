package room

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/refusal"
)

// replies checks what closes an ask: an answer, a pass, a timeout or a bot's turn.
type replies struct {
	*core
	bots   *bots
	ending *ending
}

func (rs replies) admit(a *ask, in journal.Input) (work, *Refusal) {
	entry := &rs.step.out.Entry
	entry.Name = a.name
	rs.step.ownReply = in.Kind == journal.Answer || in.Kind == journal.Pass || in.Kind == journal.BotTurn && rs.beganAsBot(a)
	switch {
	case in.Kind == journal.Answer:
		return rs.admitAnswer(a, in.Value, howAnswered)
	case a.held != nil && in.Kind != journal.Pass:
		entry.Value = nil
		return a.admitClosing(in.Kind)
	case a.needsBot(in.Kind) && !rs.runtime.botsInside:
		return rs.admitDecision(a, in)
	case in.Kind == journal.Timeout && in.Value != nil: // it stands in for one that failed
		return rs.admitAnswer(a, in.Value, howTimeout)
	}
	entry.Value = nil
	switch {
	case a.needsBot(in.Kind):
		return func() error { return rs.bots.playInside(a, in.Kind) }, nil
	case in.Kind == journal.Timeout && a.fallback != nil && a.group.wanted == 0: // in a race, silence is a pass
		return func() error { return a.settle(a.fallback, howTimeout) }, nil
	case in.Kind == journal.Timeout:
		return func() error { return a.settle(lua.LNil, howTimeout) }, nil
	case !a.optional:
		return nil, &Refusal{Code: CodeInvalid, Message: "this ask cannot be passed"}
	}
	return func() error { return a.settle(lua.LNil, howPassed) }, nil
}

func (rs replies) beganAsBot(a *ask) bool { return rs.seats.holder(a.seat).forBot }

func (rs replies) admitAnswer(a *ask, raw []byte, how lua.LValue) (work, *Refusal) {
	value, err := rs.decode(a.shape, raw)
	if err != nil {
		return nil, invalid(err)
	}
	return func() error {
		valid, reason, err := rs.validate(a.validate, value, a.seat)
		if err != nil {
			return err
		}
		if !valid {
			rs.step.out.Refusal = refusal.ByRules(&rs.texts, reason, "that answer is not allowed")
			return nil
		}
		return a.settle(value, how)
	}, nil
}

// admitDecision takes what a bot made of an ask, and checks it as a person's answer.
func (rs replies) admitDecision(a *ask, in journal.Input) (work, *Refusal) {
	d, out, holder := in.Decision, &rs.step.out, rs.seats.holder(a.seat)
	out.Printed, out.Forgiven, out.Illegal, out.BotInstructions = d.Printed, d.Problem, d.Illegal, d.Instructions
	forfeits := in.Value == nil && !a.optional
	forNobody := in.Kind == journal.BotTurn && (rs.beganAsBot(a) || !holder.bot && !holder.away)
	// Even a designer's run does not let a person's silence void the game.
	if d.Problem != nil && !rs.config.ForgiveBots && (!forfeits || d.BotFailed || forNobody) {
		out.Forgiven, out.Entry.Value, rs.step.botFailed = nil, nil, true
		return func() error { return d.Problem }, nil
	}
	switch {
	case forfeits:
		return func() error {
			rs.ending.forfeit(holder, silenceFault)
			return nil
		}, nil
	case in.Value == nil:
		return func() error { return a.settle(lua.LNil, howPassed) }, nil
	case in.Kind == journal.Timeout:
		return rs.admitAnswer(a, in.Value, howTimeout)
	}
	return rs.admitAnswer(a, in.Value, howAnswered)
}
