package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
	"github.com/moonhall/moonhall/net/load/bots"
)

// measureExamples has people at every seat answer at random, as moonhall load does.
func measureExamples(c contender, record recorder) {
	for _, example := range []bots.Config{{Game: "werewolf", Players: 12}, {Game: "holdem", Players: 6}, {Game: "chess", Players: 2}, {Game: "isles", Players: 4}} {
		for _, count := range []int{20, 200} {
			c.serving(func(server *process, api client.Server) {
				example.Server = api
				t := &trial{process: server, rooms: must(load.Open(context.Background(), count, example.Open, nil))}
				defer t.rooms.Close()
				_, micros := t.play(load.Plan{Duration: time.Minute, Moves: 100})
				record(fmt.Sprintf("%s for %d: µs of CPU for a move, %d rooms", example.Game, example.Players, count), micros)
			})
		}
	}
}

// simulated says how many games of each example take a moment.
var simulated = []struct {
	id    string
	games int
}{{"gomoku", 10}, {"chess", 2}, {"holdem", 10}, {"werewolf", 50}, {"duel", 50}, {"isles", 2}, {"tiles", 2}, {"clues", 10}}

// measureTools runs a designer's commands on each example.
func measureTools(_ contender, record recorder) {
	seconds := func(arguments ...string) float64 {
		command, began := exec.Command(*binary, arguments...), time.Now()
		command.Stderr = os.Stderr
		check(command.Run())
		return time.Since(began).Seconds()
	}
	for _, example := range simulated {
		folder := filepath.Join("examples", example.id)
		record(example.id+": s for test", seconds("test", folder))
		record(example.id+": s for check", seconds("check", folder))
		for _, games := range []int{example.games, 10 * example.games} {
			record(fmt.Sprintf("%s: games a second in a sim of %d", example.id, games), float64(games)/seconds("sim", folder, "--levels", "1", "--games", fmt.Sprint(games)))
		}
	}
}
