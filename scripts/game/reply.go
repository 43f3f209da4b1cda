package game

import (
	"encoding/json"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func (g *Game) admitReply(s *seat, in Input) (func() error, *Refusal) {
	index := slices.IndexFunc(g.asks, func(a *ask) bool { return a.seat == s && a.number == in.ID })
	if index < 0 {
		return nil, ErrStale
	}
	a, entry := g.asks[index], &g.step.out.Entry
	entry.Name = a.name
	if in.Kind != Answer {
		entry.Value = nil
	}
	switch in.Kind {
	case Pass:
		if !a.optional {
			return nil, &Refusal{CodeInvalid, "this ask cannot be passed"}
		}
		return func() error { return g.settle(a, lua.LNil, howPassed) }, nil
	case Timeout:
		return func() error { return g.timeOut(a) }, nil
	case BotTurn:
		return func() error { return g.playBot(a) }, nil
	}
	value, err := g.decodeInput(a.shape, in.Value)
	if err != nil {
		return nil, &Refusal{CodeInvalid, err.Error()}
	}
	return func() error {
		valid, reason, err := g.validate(a.validate, value, s)
		if err != nil {
			return err
		}
		if !valid {
			g.refuse(reason, "that answer is not allowed")
			return nil
		}
		return g.settle(a, value, howAnswered)
	}, nil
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
	answer, err := parseJSON(raw)
	if err != nil {
		return nil, err
	}
	if len(raw) > paddedValueBytes {
		g.step.out.Entry.Value = marshalAnswer(answer)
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

func (g *Game) timeOut(a *ask) error {
	switch {
	case a.group.wanted > 0: // in a race, silence is a pass
	case a.fallback != nil:
		return g.settle(a, a.fallback, howTimeout)
	case !a.optional:
		value, _, err := g.botAnswer(a)
		if err != nil {
			return err
		}
		return g.settle(a, value, howTimeout)
	}
	return g.settle(a, lua.LNil, howTimeout)
}
