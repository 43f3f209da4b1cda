package room

import (
	"encoding/json"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/branch"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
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
func (c Call) Reply(result json.RawMessage, err error) journal.Input {
	if err != nil {
		return journal.Input{Kind: journal.CallError, ID: c.ID, Value: wire.AppendString(nil, err.Error())}
	}
	return journal.Input{Kind: journal.CallResult, ID: c.ID, Value: result}
}

// calls holds those that have no result yet.
type calls struct {
	*core
	open  []*openCall
	count int
}

type openCall struct {
	Call
	calls       *calls
	branch      *branch.Branch
	result, err lua.LValue
}

// Abandon is branch.Wait's.
func (c *openCall) Abandon() {
	c.calls.open = slices.DeleteFunc(c.calls.open, func(other *openCall) bool { return other == c })
}

// call is room:call.
func (cs *calls) call(L *lua.LState) int {
	c := &openCall{calls: cs, branch: cs.branches.BeginWait(L, "room:call"), result: lua.LNil, err: lua.LNil}
	name := cs.world.CheckName(L, "room:call")
	args, err := cs.publisher.Copy("the call's arguments", L.Get(3), cs.branches.LastWait)
	cs.world.Must(L, err)
	cs.count++
	c.Call = Call{ID: cs.count, Name: name, Args: view.JSON(args), Key: fmt.Sprintf("%s.%d.%d", cs.header.ID, cs.header.Timeline, cs.count)}
	cs.open = append(cs.open, c)
	cs.step.out.Calls = append(cs.step.out.Calls, c.Call)
	cs.step.digest = cs.step.digest.String("call").String(name).Node(args)
	cs.branches.Park(L, c)
	return push(L, c.result, c.err)
}

func (cs *calls) admit(in journal.Input) (work, *Refusal) {
	index := slices.IndexFunc(cs.open, func(c *openCall) bool { return c.ID == in.ID })
	if index < 0 {
		return nil, ErrStale
	}
	c := cs.open[index]
	cs.step.out.Entry.Name = c.Name
	return func() error {
		switch value, err := cs.freeValue(in.Value, world.ParseJSON); {
		case err != nil:
			c.err = lua.LString("the host's result cannot be used: " + err.Error())
		case in.Kind == journal.CallError:
			c.err = value
		default:
			c.result = value
		}
		cs.branches.Resume(c.branch)
		return nil
	}, nil
}
