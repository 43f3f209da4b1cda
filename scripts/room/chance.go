package room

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

// chance is a game's random streams, and the lists that it has shuffled.
type chance struct {
	world *world.World
	// random is the deal's stream, except while a bot thinks.
	random, deal *vm.Random
	// stacked is what is left of Config.Shuffles.
	stacked [][]json.RawMessage
	// shuffled holds its lists weakly: nothing can be taken from one that the rules have dropped.
	shuffled []weak.Pointer[lua.LTable]
}

func (c *chance) use(random *vm.Random) {
	c.random = random
	c.world.Sandbox.SetRandom(random)
}

func (c *chance) dealing() bool { return c.random == c.deal }

// shuffle is room:shuffle.
func (c *chance) shuffle(L *lua.LState, publisher *view.Publisher) int {
	list, err := c.world.List("what room:shuffle gets", L.Get(2))
	c.world.Must(L, err)
	c.world.Sandbox.Charge(L, len(list))
	list = slices.Clone(list)
	c.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	t := L.CheckTable(2)
	if c.dealing() { // a bot's own shuffle is no deal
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
	return push(L, t)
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

func (c *chance) remember(t *lua.LTable) {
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

// piles holds the shuffled lists, each with the items that it had at some time.
type piles map[*lua.LTable][]lua.LValue

func (c *chance) copyPiles() piles {
	var copied piles
	for _, pointer := range c.shuffled {
		if list := pointer.Value(); list != nil && copied[list] == nil {
			if copied == nil {
				copied = piles{}
			}
			copied[list] = slices.Clone(vm.List(list))
		}
	}
	return copied
}

// takenFrom says whether any of the lists has lost an item since.
func (p piles) takenFrom() bool {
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
