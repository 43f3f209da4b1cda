package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

type object = halltest.Object

type tournamentGame struct {
	Moves  [][2]int
	Winner int
}

func readTournament(t *testing.T, name string, count int) []tournamentGame {
	content, err := os.ReadFile(need.Corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	var games []tournamentGame
	for line := range bytes.Lines(content) {
		var g tournamentGame
		if err := json.Unmarshal(line, &g); err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
	if len(games) != count {
		t.Fatalf("%s has %d games, not %d", name, len(games), count)
	}
	return games
}

func cell(move [2]int) object { return object{"x": move[0], "y": move[1]} }

// atOnce runs count subtests together; t.Parallel would run only one for each core.
func atOnce(t *testing.T, count int, test func(t *testing.T, index int)) {
	var running sync.WaitGroup
	for i := range count {
		running.Go(func() { t.Run(fmt.Sprint(i), func(t *testing.T) { test(t, i) }) })
	}
	running.Wait()
}

func TestTournamentGamesEndWithTheirWinners(t *testing.T) {
	games := readTournament(t, "gomoku.jsonl", 300)
	server := halltest.Start(t, "serve", "--no-rate-limits")
	var seated sync.WaitGroup
	seated.Add(len(games))
	atOnce(t, len(games), func(t *testing.T, i int) {
		players := func() []*halltest.Client {
			defer seated.Done()
			return halltest.Hall{T: t, URL: server.URL}.Table(2, object{"game": "gomoku"})
		}()
		seated.Wait()
		for n, move := range games[i].Moves {
			players[n%2].Answer(cell(move))
			if over, last := players[n%2].Result != nil, n == len(games[i].Moves)-1; over != last {
				t.Fatalf("after move %d of %d, over is %v", n+1, len(games[i].Moves), over)
			}
		}
		winners := []any{}
		if games[i].Winner != 0 {
			winners = append(winners, float64(games[i].Winner))
		}
		for _, p := range players {
			p.AwaitState("finished")
			if !reflect.DeepEqual(p.Result["winners"], winners) {
				t.Errorf("the result is %v; the winners should be %v", p.Result, winners)
			}
			board := p.Public()["board"].([]any)
			for n, move := range games[i].Moves {
				if stone := board[move[1]-1].([]any)[move[0]-1]; stone != float64(n%2+1) {
					t.Fatalf("the patched board has %v at %v", stone, move)
				}
			}
		}
	})
}

func TestIllegalTournamentMovesAreRefusedAndTheAskStaysOpen(t *testing.T) {
	games := readTournament(t, "gomoku-illegal.jsonl", 13)
	server := halltest.Start(t, "serve")
	atOnce(t, len(games), func(t *testing.T, i int) {
		hall := halltest.Hall{T: t, URL: server.URL}
		players, moves := hall.Table(2, object{"game": "gomoku"}), games[i].Moves
		last := len(moves) - 1
		for n, move := range moves[:last] {
			players[n%2].Answer(cell(move))
		}
		offender := players[last%2]
		ask := offender.Ask()
		if reason := offender.Refused("invalid", "answer", object{"ask": ask.ID, "value": cell(moves[last])}); reason != "that cell is taken" {
			t.Errorf("the reason is %q", reason)
		}
		again := hall.Resume(offender.User).Ask()
		if again.ID != ask.ID || *again.RemainingMS > *ask.RemainingMS {
			t.Errorf("the ask was %+v, and is now %+v", ask, again)
		}
	})
}
