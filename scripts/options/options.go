// Package options checks and fills in what is chosen before a game: the host's options,
// and those of each seat. It works on JSON and shapes, and runs no Lua.
package options

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// Set is the options that a game offers, to the host or to each seat.
type Set shape.Parts

// Read returns those under a key of a game's definition.
func Read(definition shape.Spec, key string) Set {
	if !definition.Has(key) {
		return nil
	}
	return Set(definition.Parts(key))
}

// NeedDefaults notes a mistake, at its own line, for an option that has no default and is not exempt.
func (set Set) NeedDefaults(definition form.Form, key string, exempt func(shape.Shape) bool, complaint string) {
	index := slices.IndexFunc(set, func(option shape.Part) bool { return option.Preset == nil && !exempt(option.Shape) })
	if index < 0 {
		return
	}
	mistake := &form.Mistake{Err: fmt.Errorf(complaint, set[index].Key), Table: definition.Table()}
	for _, item := range definition.List(key) {
		if written, ok := item.(*lua.LTable); ok && written.RawGetString("key") == lua.LString(set[index].Key) {
			mistake.Table = written
		}
	}
	definition.Check(mistake)
}

// JSON is the set as a client gets it.
func (set Set) JSON() json.RawMessage {
	return shape.Parts(set).WriteList(view.NewWriter()).Fragment().JSON()
}

// Decode gives the rules a value for every option.
func (set Set) Decode(chosen any) (*lua.LTable, error) {
	values, err := shape.Fields(shape.Parts(set)).Decode(chosen)
	if err != nil {
		return nil, err
	}
	return values.(*lua.LTable), nil
}

func (set Set) object(given any) (map[string]any, error) {
	return shape.CheckObject(given, `{"key": value}`, shape.Parts(set).Keys()...)
}

// Complete checks what a host chose, and fills in the defaults.
func (set Set) Complete(chosen json.RawMessage) (json.RawMessage, error) {
	given, err := world.ParseSent(chosen)
	if err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	if given == nil {
		given = map[string]any{}
	}
	object, err := set.object(given)
	if err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	if _, err := set.Decode(set.withDefaults(object)); err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	return world.Marshal(object), nil
}

func (set Set) withDefaults(object map[string]any) map[string]any {
	for _, option := range set {
		if object[option.Key] == nil {
			object[option.Key] = option.Preset
		}
	}
	return object
}

// Carry keeps what still fits of options that were chosen for another version.
func (set Set) Carry(old json.RawMessage) json.RawMessage {
	return world.Marshal(set.withDefaults(set.fitting(old)))
}

// Choose checks what a player chooses, and adds it to what they had chosen. A null leaves an option open again.
func (set Set) Choose(old, chosen json.RawMessage) (json.RawMessage, error) {
	if len(set) == 0 {
		return nil, errors.New("this game has no seat options")
	}
	given, err := world.ParseJSON(chosen)
	if err != nil {
		return nil, fmt.Errorf("seat options: %w", err)
	}
	object, err := set.object(given)
	if err != nil {
		return nil, fmt.Errorf("seat options: %w", err)
	}
	kept := set.fitting(old)
	for _, option := range set {
		if value, named := object[option.Key]; named && value == nil {
			delete(kept, option.Key)
		} else if named {
			if _, err := option.Shape.Decode(value); err != nil {
				return nil, fmt.Errorf("seat options: %s: %w", option.Key, err)
			}
			kept[option.Key] = value
		}
	}
	return world.Marshal(kept), nil
}

// Chosen lists the keys of what still fits of a seat's choices.
func (set Set) Chosen(chosen json.RawMessage) []string {
	return slices.Sorted(maps.Keys(set.fitting(chosen)))
}

// fitting drops what was chosen for another version, and does not fit this one.
func (set Set) fitting(chosen json.RawMessage) map[string]any {
	given, _ := world.ParseJSON(chosen)
	object, _ := given.(map[string]any)
	kept := map[string]any{}
	for _, option := range set {
		if _, err := option.Shape.Decode(object[option.Key]); err == nil {
			kept[option.Key] = object[option.Key]
		}
	}
	return kept
}
