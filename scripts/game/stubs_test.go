package game

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/internal/stubs"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/vm"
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
	source := `return { players = 1, seat_options = { { key = "team", choices = { 1 } } }, play = function(room) room:wait("ever") end }`
	rules, err := Load(bundle.New("stubs", map[string][]byte{MainFile: []byte(source)}), DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	g := New(rules, Header{Options: []byte("{}"), Seats: []Seat{{}}, TurnSeconds: 3600}, Config{Limits: DefaultLimits()})
	defer g.Close()
	g.Step(Input{Kind: Start})

	for name, members := range map[string][]string{
		"Room":           fieldNames(g.room, roomMetatable.RawGetString("__index")),
		"Player":         fieldNames(g.seats[0].table, playerMetatable.RawGetString("__index")),
		"moonhall":       fieldNames(g.module("moonhall")),
		"Game":           gameKeys,
		"PlayerRange":    playersKeys,
		"AskSpec":        askKeys,
		"ActionSpec":     actionKeys,
		"AskAllOptions":  askAllKeys,
		"RaceOptions":    raceKeys,
		"ChannelMembers": channelKeys,
		"ShapePart":      partKeys,
		"AskStage":       stageKeys,
		"PickRange":      pickKeys,
		"NumberRange":    numberKeys,
		"TextLength":     textKeys,
		"CellGrid":       cellKeys,
	} {
		stubs.Match(t, name, members...)
	}
}
