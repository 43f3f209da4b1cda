package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// mergedAllowance is how many times the limit a user's games may save between them.
const mergedAllowance = 4

// Tables follows the p.saved of each seat. A nil one is that of a game that saves nothing.
type Tables struct {
	world *world.World
	seats []seat
}

type seat struct {
	// kept says that a user's progress was loaded, and so may be stored.
	kept bool
	// began is what the game began with, and now what its last whole step left.
	began, now snapshot
}

type snapshot struct {
	document Document
	bytes    int
	// tables lists those that it was read from, p.saved first.
	tables []*lua.LTable
}

// Load gives each player their p.saved. given is a header's.
func Load(w *world.World, texts *text.Reader, given []json.RawMessage) (*Tables, error) {
	t := &Tables{world: w, seats: make([]seat, len(w.Players))}
	for i, player := range w.Players {
		s, encoded := &t.seats[i], json.RawMessage(Empty)
		if i < len(given) && given[i] != nil && !isNull(given[i]) {
			s.kept, encoded = true, given[i]
		}
		var table lua.LValue
		parsed, err := world.ParseJSON(encoded)
		if err == nil {
			table, err = w.ToLua(parsed)
		}
		if err == nil {
			texts.Hear(parsed)
			vm.SetField(player.Table, "saved", table)
			s.began, err = t.read(table, math.MaxInt32)
		}
		if err != nil {
			return nil, fmt.Errorf("what is saved for seat %d cannot be used: %w", player.Seat, err)
		}
		s.now = s.began
	}
	return t, nil
}

func (t *Tables) read(value lua.LValue, limit int) (snapshot, error) {
	e := encoder{world: t.world, bytesLeft: limit}
	document, err := e.document(value)
	if err != nil {
		return snapshot{}, under("p.saved", err)
	}
	for _, table := range e.tables {
		vm.Watch(table)
	}
	return snapshot{document, len(document.JSON()), e.tables}, nil
}

// Update ends a step, before the sandbox forgets its changes. After an error, all seats have what the step before left.
func (t *Tables) Update(at vm.Position) error {
	if t == nil {
		return nil
	}
	updated := slices.Clone(t.seats)
	for i, player := range t.world.Players {
		s, value := &updated[i], player.Table.RawGetString("saved")
		if value == lua.LValue(s.now.tables[0]) && !slices.ContainsFunc(s.now.tables, t.touched) {
			continue
		}
		// What came in too large may stay so, or its user could never play again.
		limit := max(t.world.Limits.SavedBytes, s.began.bytes)
		var err error
		s.now, err = t.read(value, limit)
		if errors.Is(err, errTooMuch) || s.now.bytes > limit {
			return t.world.LimitError(at, "saved-bytes", t.world.Limits.SavedBytes, fmt.Sprintf("the p.saved of seat %d is too large", player.Seat))
		} else if err != nil {
			return t.world.Sandbox.ErrorAt(at, "%v", err)
		}
	}
	t.seats = updated
	return nil
}

func (t *Tables) touched(table *lua.LTable) bool { return !t.world.Sandbox.Untouched(table) }

// Of returns a seat's p.saved as JSON, or nil in a game that saves nothing.
func (t *Tables) Of(seat int) json.RawMessage {
	if t == nil {
		return nil
	}
	return t.seats[seat-1].now.document.JSON()
}

// All is Of for each seat in order.
func (t *Tables) All() (all []json.RawMessage) {
	for seat := 1; t != nil && seat <= len(t.seats); seat++ {
		all = append(all, t.Of(seat))
	}
	return all
}

// Changes lists those of the seats that began with a user's progress.
func (t *Tables) Changes() (changes []Change) {
	if t == nil {
		return nil
	}
	for i, s := range t.seats {
		if keys := changedKeys(s.began.document, s.now.document); s.kept && len(keys) > 0 {
			changes = append(changes, Change{i + 1, keys, mergedAllowance * t.world.Limits.SavedBytes})
		}
	}
	return changes
}
