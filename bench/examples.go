package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
	"github.com/moonhall/moonhall/net/load/bots"
)

var (
	served    = flag.String("examples", "werewolf,holdem,chess,isles", "the examples to serve")
	servedFor = flag.Duration("examples-for", time.Minute, "the longest that each is played")
)

func sizes(all ...int) []int {
	if *short {
		return all[:1]
	}
	return all
}

// measureExamples has people at every seat answer at random, as moonhall load does.
func measureExamples(c contender, record recorder) {
	for _, id := range strings.Split(*served, ",") {
		example := bots.Config{Game: id, Players: exampleSeats(id)}
		for _, count := range sizes(200, 20) {
			c.serving(func(server *process, api client.Server) {
				example.Server = api
				t := &trial{process: server, rooms: must(load.Open(context.Background(), count, example.Open, nil))}
				defer t.rooms.Close()
				_, micros := t.play(load.Plan{Duration: *servedFor, Moves: 100})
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
func measureTools(c contender, record recorder) {
	seconds := func(arguments ...string) float64 {
		command, began := exec.Command(c.binary, arguments...), time.Now()
		command.Stderr = os.Stderr
		check(command.Run())
		return time.Since(began).Seconds()
	}
	for _, example := range simulated {
		folder := filepath.Join(c.examples, example.id)
		record(example.id+": s for test", seconds("test", folder))
		record(example.id+": s for check", seconds("check", folder))
		for _, games := range sizes(10*example.games, example.games) {
			record(fmt.Sprintf("%s: games a second in a sim of %d", example.id, games), float64(games)/seconds("sim", folder, "--levels", "1", "--games", fmt.Sprint(games)))
		}
	}
}

// exampleSeats is how many play an example, if it allows so many.
func exampleSeats(id string) int {
	return cmp.Or(map[string]int{"werewolf": 12, "holdem": 6, "chess": 2, "gomoku": 2, "duel": 2, "tiles": 2, "cards": 8}[id], 4)
}
