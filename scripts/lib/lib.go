// Package lib holds the Lua modules that come with Moonhall, and the stubs that
// teach an editor the API.
package lib

import "embed"

// Modules holds require("moonhall.NAME") as moonhall/NAME.lua.
//
//go:embed moonhall/*.lua
var Modules embed.FS

// Stubs holds LuaLS annotations as stubs/NAME.lua.
//
//go:embed stubs/*.lua
var Stubs embed.FS

// Starter holds the game that a designer begins with, in starter/.
//
//go:embed starter/*.lua
var Starter embed.FS
