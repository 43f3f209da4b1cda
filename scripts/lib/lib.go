// Package lib holds the Lua modules that come with Moonhall, and the stubs that
// teach an editor the API.
package lib

import (
	"embed"
	"io/fs"
	"path"
	"slices"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Modules holds require("moonhall.NAME") as moonhall/NAME.lua.
//
//go:embed moonhall/*.lua
var Modules embed.FS

// New returns the modules, with the parts of them that are too hot for Lua.
func New() *vm.Program {
	return vm.NewLibrary(Modules.ReadFile, map[string]vm.Natives{
		"moonhall.hexes":  {"read": readPlace, "touching": touching},
		"moonhall.lists":  {"filter": filter, "map": mapItems, "find": find, "index": index, "best": best},
		"moonhall.search": {"advance": advance, "score": score, "deepen": deepen, "promising": promising, "likeliest": likeliest},
	})
}

// runtime1 holds the text that runtime 1 had of each module that has changed since.
//
//go:embed runtime1
var runtime1 embed.FS

var runtime1Modules = []string{"clocks.lua", "decks.lua", "events.lua", "lists.lua", "triggers.lua", "turns.lua", "votes.lua"}

// ReadRuntime1 reads Modules as they were under runtime 1, for the games stored then.
func ReadRuntime1(name string) ([]byte, error) {
	if !slices.Contains(runtime1Modules, path.Base(name)) {
		return nil, fs.ErrNotExist // so that a game's own file of that name is found, as it was
	}
	if text, err := runtime1.ReadFile("runtime1/" + name); err == nil {
		return text, nil
	}
	return Modules.ReadFile(name)
}

// Stubs holds LuaLS annotations as stubs/NAME.lua.
//
//go:embed stubs/*.lua
var Stubs embed.FS

// Starter holds the game that a designer begins with, in starter/.
//
//go:embed starter/*.lua
var Starter embed.FS
