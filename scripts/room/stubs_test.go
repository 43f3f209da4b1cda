package room

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/internal/stubs"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

func fieldNames(tables ...lua.LValue) (names []string) {
	for _, table := range tables {
		for name := range vm.Fields(table.(*lua.LTable)) {
			names = append(names, name.String())
		}
	}
	return names
}

func TestStubsMatchTheAPI(t *testing.T) {
	source := `return { players = 1, saves = true, seat_options = { { key = "team", choices = { 1 } } }, play = function(room) room:wait("ever") end }`
	files := bundle.New("stubs", map[string][]byte{bundle.MainFile: []byte(source)})
	rules, err := Load(files, vm.NewProgram(files.Read), world.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	r := New(rules, journal.Header{Options: []byte("{}"), Seats: []wire.Player{{}}, TurnSeconds: 3600}, Config{Limits: world.DefaultLimits()})
	defer r.Close()
	r.Step(journal.Input{Kind: journal.Start})

	for name, members := range map[string][]string{
		"Room":           fieldNames(r.world.Room, current.room.RawGetString("__index")),
		"Player":         fieldNames(r.seats[0].Table, current.player.RawGetString("__index")),
		"moonhall":       fieldNames(r.module("moonhall")),
		"AskSpec":        askKeys,
		"PassWords":      passKeys,
		"ActionSpec":     actionKeys,
		"AskAllOptions":  askAllKeys,
		"RaceOptions":    raceKeys,
		"ChannelMembers": channelKeys,
	} {
		stubs.Match(t, name, members...)
	}
}
