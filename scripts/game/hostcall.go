package game

import (
	"encoding/json"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Call is a room:call that waits for its result. It may be made more than
// once, always with the same Key.
type Call struct {
	ID   int
	Key  string
	Name string
	Args json.RawMessage
}

// Reply makes the input that carries a call's outcome back to the rules.
func (c Call) Reply(result json.RawMessage, err error) Input {
	if err != nil {
		return Input{Kind: CallError, ID: c.ID, Value: appendString(nil, err.Error())}
	}
	return Input{Kind: CallResult, ID: c.ID, Value: result}
}

type hostCall struct {
	Call
	branch      *branch
	result, err lua.LValue
}

func (c *hostCall) abandon(g *Game) {
	g.calls = slices.DeleteFunc(g.calls, func(other *hostCall) bool { return other == c })
}

// Calls lists the host calls that have no result yet, oldest first.
func (g *Game) Calls() []Call {
	var calls []Call
	for _, c := range g.calls {
		calls = append(calls, c.Call)
	}
	return calls
}

func roomCall(L *lua.LState) int {
	g := checkRoom(L, "call")
	c := &hostCall{branch: g.beginWait(L, "room:call"), result: lua.LNil, err: lua.LNil}
	name := g.checkName(L, 2, "room:call")
	args, err := g.copyValue("the call's arguments", L.Get(3), g.lastWait)
	g.must(L, err)
	g.callCount++
	c.Call = Call{
		ID: g.callCount, Name: name, Args: nodeJSON(args),
		Key: fmt.Sprintf("%s.%d.%d", g.header.ID, g.header.Timeline, g.callCount),
	}
	g.calls = append(g.calls, c)
	g.step.out.Calls = append(g.step.out.Calls, c.Call)
	g.step.digest = g.step.digest.text("call").text(name).node(args)
	g.park(L, c)
	L.Push(c.result)
	L.Push(c.err)
	return 2
}

func (g *Game) admitCallResult(in Input) (func() error, *Refusal) {
	index := slices.IndexFunc(g.calls, func(c *hostCall) bool { return c.ID == in.ID })
	if index < 0 {
		return nil, ErrStale
	}
	c := g.calls[index]
	g.step.out.Entry.Name = c.Name
	return func() error {
		switch value, err := g.freeValue(in.Value); {
		case err != nil:
			c.err = lua.LString("the host's result cannot be used: " + err.Error())
		case in.Kind == CallError:
			c.err = value
		default:
			c.result = value
		}
		g.resume(c.branch)
		return nil
	}, nil
}
