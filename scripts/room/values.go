package room

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/world"
)

// paddedValueBytes is the size above which a value is journaled in its shortest
// form, so that padding cannot fill the disk.
const paddedValueBytes = 128

// decode checks what a player sent against a shape.
func (c *core) decode(s shape.Shape, raw []byte) (lua.LValue, error) {
	if value, plain, err := shape.DecodePlain(s, raw); plain {
		return value, err
	}
	answer, err := c.world.ParseInput(raw)
	if err != nil {
		return nil, err
	}
	if len(raw) > paddedValueBytes {
		c.step.out.Entry.Value = world.Marshal(answer)
	}
	value, err := s.Decode(answer)
	if err == nil {
		c.texts.HearAnswer(answer)
	}
	return value, err
}

// freeValue reads JSON of no declared shape.
func (c *core) freeValue(raw []byte, parse func([]byte) (any, error)) (lua.LValue, error) {
	parsed, err := parse(raw)
	if err != nil {
		return nil, err
	}
	value, err := c.world.ToLua(parsed)
	if err == nil {
		c.texts.Hear(parsed)
	}
	return value, err
}

// validate runs the rules' function of that name, which may be nil.
func (c *core) validate(fn, value lua.LValue, s *seat) (valid bool, reason lua.LValue, err error) {
	if fn == nil {
		return true, nil, nil
	}
	verdict, reason, err := c.world.Call("validate", fn, value, s.Table)
	return lua.LVAsBool(verdict), reason, err
}
