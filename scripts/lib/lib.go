// Package lib holds the Lua modules that come with Moonhall.
package lib

import "embed"

// Modules holds require("moonhall.NAME") as moonhall/NAME.lua.
//
//go:embed moonhall/*.lua
var Modules embed.FS
