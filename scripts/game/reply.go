package game

import (
	"encoding/json"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func (g *Game) askOf(in Input) *ask {
	index := slices.IndexFunc(g.asks, func(a *ask) bool { return a.seat.number == in.Seat && a.number == in.ID })
	if index < 0 {
		return nil
	}
	return g.asks[index]
}

func (g *Game) admitReply(in Input) (func() error, *Refusal) {
	a, entry := g.askOf(in), &g.step.out.Entry
	if a == nil {
		return nil, ErrStale
	}
	entry.Name = a.name
	g.noteUndoable(a, in)
	g.step.ownReply = in.Kind == Answer || in.Kind == Pass || in.Kind == BotTurn && g.header.Seats[a.seat.playedBy-1].Bot
	switch {
	case in.Kind == Answer:
		return g.admitAnswer(a, in.Value, howAnswered)
	case a.needsBot(in.Kind) && !g.legacy():
		return g.admitDecision(a, in)
	case in.Kind == Timeout && in.Value != nil: // it stands in for one that failed
		return g.admitAnswer(a, in.Value, howTimeout)
	}
	entry.Value = nil
	switch {
	case a.needsBot(in.Kind):
		return func() error { return g.playLegacyBot(a, in.Kind) }, nil
	case in.Kind == Timeout && a.fallback != nil && a.group.wanted == 0: // in a race, silence is a pass
		return func() error { return g.settle(a, a.fallback, howTimeout) }, nil
	case in.Kind == Timeout:
		return func() error { return g.settle(a, lua.LNil, howTimeout) }, nil
	case !a.optional:
		return nil, &Refusal{Code: CodeInvalid, Message: "this ask cannot be passed"}
	}
	return func() error { return g.settle(a, lua.LNil, howPassed) }, nil
}

// needsBot says whether an input of a kind leaves the answer to a bot.
func (a *ask) needsBot(kind Kind) bool {
	return kind == BotTurn || kind == Timeout && a.fallback == nil && !a.optional
}

func (g *Game) admitAnswer(a *ask, raw []byte, how lua.LValue) (func() error, *Refusal) {
	value, err := g.decodeInput(a.shape, raw)
	if err != nil {
		return nil, &Refusal{Code: CodeInvalid, Message: err.Error()}
	}
	return func() error {
		valid, reason, err := g.validate(a.validate, value, a.seat)
		if err != nil {
			return err
		}
		if !valid {
			g.refuse(reason, "that answer is not allowed")
			return nil
		}
		return g.settle(a, value, how)
	}, nil
}

// admitDecision takes what a bot made of an ask, and checks it as a person's answer.
func (g *Game) admitDecision(a *ask, in Input) (func() error, *Refusal) {
	d, out := in.decided, &g.step.out
	out.Printed, out.Forgiven, out.Illegal, out.BotInstructions = d.printed, d.problem, d.illegal, d.instructions
	// Even a designer's run does not let a person's silence void the game.
	forfeits := in.Value == nil && !a.optional
	if d.problem != nil && !g.config.ForgiveBots && (!forfeits || d.botFailed || in.Kind == BotTurn && g.botsOwn(a)) {
		out.Forgiven, out.Entry.Value, g.step.botFailed = nil, nil, true
		return func() error { return d.problem }, nil
	}
	switch {
	case forfeits:
		return func() error {
			g.forfeit(g.holder(a), "{who} gave no answer")
			return nil
		}, nil
	case in.Value == nil:
		return func() error { return g.settle(a, lua.LNil, howPassed) }, nil
	case in.Kind == Timeout:
		return g.admitAnswer(a, in.Value, howTimeout)
	}
	return g.admitAnswer(a, in.Value, howAnswered)
}

// botsOwn says that a bot answers an ask on nobody's behalf.
func (g *Game) botsOwn(a *ask) bool {
	holder := g.holder(a)
	return g.header.Seats[holder.number-1].Bot || !holder.bot && !holder.away
}

// paddedValueBytes is the size above which a value is journaled in its shortest
// form, so that padding cannot fill the disk.
const paddedValueBytes = 128

func (g *Game) decodeInput(s shape, raw []byte) (lua.LValue, error) {
	if grid, ok := s.(*cellShape); ok {
		if c, plain := parsePlainCell(raw); plain {
			return grid.accept(float64(c.x), float64(c.y))
		}
	}
	answer, err := g.parseInput(raw)
	if err != nil {
		return nil, err
	}
	if len(raw) > paddedValueBytes {
		g.step.out.Entry.Value = marshalAnswer(answer)
	}
	if takesText(s) {
		g.noteHeard(answer)
	}
	return s.decode(answer)
}

func marshalAnswer(answer any) []byte {
	encoded, _ := json.Marshal(answer) // wire forms always marshal
	return encoded
}

func (g *Game) validate(fn, value lua.LValue, s *seat) (valid bool, reason lua.LValue, err error) {
	if fn == nil {
		return true, nil, nil
	}
	verdict, reason, err := g.callback("validate", fn, value, s.table)
	return lua.LVAsBool(verdict), reason, err
}
