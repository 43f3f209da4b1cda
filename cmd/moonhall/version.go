package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

// version names the release as Go stamped it: a tag, or a date and a commit.
func version() string {
	build, _ := debug.ReadBuildInfo()
	release := cmp.Or(cmp.Or(build, &debug.BuildInfo{}).Main.Version, "(devel)")
	return fmt.Sprintf("moonhall %s\nstore format %d, runtime %d, export format %d, protocol %d",
		release, store.FormatVersion, game.Runtime, playtest.RecordingFormat, wire.Protocol)
}
