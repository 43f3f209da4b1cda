// Package chance holds a game's random streams, and the lists that it has shuffled.
package chance

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Source is one game's.
type Source struct {
	world *world.World
	// random is the deal's stream, except while a bot thinks.
	random, deal *vm.Random
	// stacked names the values that each shuffle still to come puts first.
	stacked [][]json.RawMessage
	// shuffled holds its lists weakly: nothing can be taken from one that the rules have dropped.
	shuffled []weak.Pointer[lua.LTable]
}

// New returns a source that deals from a stream.
func New(w *world.World, deal *vm.Random, stacked [][]json.RawMessage) Source {
	return Source{world: w, random: deal, deal: deal, stacked: stacked}
}

// Deal is the game's own stream.
func (c *Source) Deal() *vm.Random { return c.deal }

// Random is the stream in use.
func (c *Source) Random() *vm.Random { return c.random }

// Use makes the rules draw from another stream.
func (c *Source) Use(random *vm.Random) {
	c.random = random
	c.world.Sandbox.SetRandom(random)
}

// Dealing says whether the game's own stream is in use.
func (c *Source) Dealing() bool { return c.random == c.deal }

// Shuffle is room:shuffle.
func (c *Source) Shuffle(L *lua.LState, publisher *view.Publisher) int {
	list, err := c.world.List("what room:shuffle gets", L.Get(2))
	c.world.Must(L, err)
	c.world.Sandbox.Charge(L, len(list))
	list = slices.Clone(list)
	c.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	t := L.CheckTable(2)
	if c.Dealing() { // a bot's own shuffle is no deal
		c.remember(t)
		if len(c.stacked) > 0 {
			c.world.Must(L, stack(list, c.stacked[0], publisher))
			c.stacked = c.stacked[1:]
		}
	}
	c.world.Sandbox.Touch(t)
	for i, value := range list {
		t.RawSetInt(i+1, value)
	}
	L.Push(t)
	return 1
}

// stack moves the values that a scenario names to the front of list.
func stack(list []lua.LValue, first []json.RawMessage, publisher *view.Publisher) error {
	sent := make([]any, len(list))
	for i, value := range list {
		sent[i], _ = world.ParseJSON(publisher.Loosely(value))
	}
	for i, raw := range first {
		wanted, _ := world.ParseJSON(raw)
		found := slices.IndexFunc(sent[i:], func(value any) bool { return names(wanted, value) })
		if found < 0 {
			return errors.New("the stacked shuffle names " + string(raw) + ", which is not left in this list")
		}
		list[i], list[i+found] = list[i+found], list[i]
		sent[i], sent[i+found] = sent[i+found], sent[i]
	}
	return nil
}

// names says whether wanted is the value, or for an object some of its fields.
func names(wanted, value any) bool {
	fields, wantsObject := wanted.(map[string]any)
	object, isObject := value.(map[string]any)
	if !wantsObject || !isObject {
		return reflect.DeepEqual(wanted, value)
	}
	for key, field := range fields {
		if !reflect.DeepEqual(field, object[key]) {
			return false
		}
	}
	return true
}

func (c *Source) remember(t *lua.LTable) {
	if len(c.shuffled) == cap(c.shuffled) && len(c.shuffled) > 1 {
		seen := map[weak.Pointer[lua.LTable]]bool{}
		c.shuffled = slices.DeleteFunc(c.shuffled, func(list weak.Pointer[lua.LTable]) bool {
			gone := seen[list] || list.Value() == nil
			seen[list] = true
			return gone
		})
		c.shuffled = slices.Grow(c.shuffled, len(c.shuffled))
	}
	c.shuffled = append(c.shuffled, weak.Make(t))
}

// Piles holds the shuffled lists, each with the items that it had at some time.
type Piles map[*lua.LTable][]lua.LValue

// CopyPiles returns them as they are now.
func (c *Source) CopyPiles() Piles {
	var copied Piles
	for _, pointer := range c.shuffled {
		if list := pointer.Value(); list != nil && copied[list] == nil {
			if copied == nil {
				copied = Piles{}
			}
			copied[list] = slices.Clone(vm.List(list))
		}
	}
	return copied
}

// TakenFrom says whether any of the lists has lost an item since.
func (p Piles) TakenFrom() bool {
	for list, items := range p {
		for _, item := range vm.List(list) {
			if len(items) > 0 && item == items[0] {
				items = items[1:]
			}
		}
		if len(items) > 0 {
			return true
		}
	}
	return false
}
