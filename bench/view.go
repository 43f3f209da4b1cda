package main

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// measureView changes one number in a view of 1,000 records, and of 10,000.
func measureView(c contender, record recorder) {
	if c.binary != *binary { // it steps in this process
		return
	}
	record("time for a step, in a view ten times the size", float64(stepTime(10_000))/float64(stepTime(1000)))
}

func stepTime(records int) time.Duration {
	source := fmt.Appendf(nil, `return { players = 1, play = function(room)
		local units = {}
		for i = 1, %d do units[i] = { id = i, hp = 0, name = "unit" } end
		room.public.units = units
		while true do units[7].hp = units[7].hp + room.players[1]:ask({ name = "heal", choices = { 1 } }) end
	end }`, records)
	rules := must(game.Load(bundle.New("view", map[string][]byte{game.MainFile: source}), game.DefaultLimits()))
	table := must(playtest.NewTable(rules, playtest.Scenario{}, game.DefaultLimits(), func(g *game.Game, _ game.Output) { g.Frame(1) }))
	defer table.Close()
	steps, began := 5_000_000/records, time.Now()
	for range steps {
		mustPlay(table, playtest.Move{Seat: 1, Value: []byte("1")})
	}
	return time.Since(began) / time.Duration(steps)
}

func mustPlay(table *playtest.Table, move playtest.Move) {
	if refusal := table.Play(move); refusal != nil {
		check(refusal)
	}
}
