package examples_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/vm"
)

var full = flag.Bool("full", false, "count chess moves deeply, and play 1,000 games against chess.js and of each small example, and hundreds between bots")

// perfts are the counts of move sequences, by length, that the Chess Programming
// Wiki's "Perft Results" gives for its six positions.
var perfts = []struct {
	fen    string
	counts []int
}{
	{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", []int{20, 400, 8902, 197281, 4865609}},
	{"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", []int{48, 2039, 97862, 4085603}},
	{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", []int{14, 191, 2812, 43238, 674624, 11030083}},
	{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", []int{6, 264, 9467, 422333, 15833292}},
	{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", []int{44, 1486, 62379, 2103487}},
	{"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", []int{46, 2079, 89890, 3894594}},
}

const perftScript = `
local moves, positions = require("moves"), require("positions")
local function count(position, depth)
  local legal, total = moves.legal(position), 0
  if depth == 1 then return #legal end
  for i = 1, #legal do total = total + count(positions.play(position, legal[i]), depth - 1) end
  return total
end
print(count(positions.read(%q), %d))`

func perft(t *testing.T, fen string, depth int) (printed string) {
	limits := vm.DefaultLimits()
	limits.StepInstructions = math.MaxInt / 2
	sandbox := vm.New(vm.Config{
		Limits: limits, Print: func(line string) { printed = line },
		Program: vm.NewProgram(func(path string) ([]byte, error) {
			if path == "perft.lua" {
				return fmt.Appendf(nil, perftScript, fen, depth), nil
			}
			return fs.ReadFile(examples.Games, "chess/"+path)
		}),
	})
	defer sandbox.Close()
	chunk, err := sandbox.Load("perft.lua")
	if err == nil {
		_, err = sandbox.Call(chunk)
	}
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

func TestChessPerft(t *testing.T) {
	for _, position := range perfts {
		for i, want := range position.counts {
			if want > 100_000 && !*full {
				break
			}
			if got := perft(t, position.fen, i+1); got != strconv.Itoa(want) {
				t.Errorf("%s has %s sequences of %d moves, want %d", position.fen, got, i+1, want)
			}
		}
	}
}

// stage is a staged ask as a client gets it.
type stage struct {
	Choices []struct {
		Key  string
		Next *stage
	}
}

// answers lists every way through the stages.
func (s *stage) answers() (all [][]string) {
	if s == nil {
		return [][]string{nil}
	}
	for _, choice := range s.Choices {
		for _, rest := range choice.Next.answers() {
			all = append(all, append([]string{choice.Key}, rest...))
		}
	}
	return all
}

type chessView struct {
	Asks []*stage
	View struct {
		Public struct {
			Board [][]string
			Moves []string
			Check string
		}
	}
}

type oracleGame struct {
	Plies []struct {
		Legal, Move []string
		SAN         string
		Check       bool
	}
	Board  [][]string
	Ending string
}

func (want oracleGame) check(tb table) {
	t := tb.t
	var written []string
	look := func(seat int) chessView { return decode[chessView](t, tb.Game.Snapshot(seat, tb.Now())) }
	seen := look(1)
	for i, ply := range want.Plies {
		if len(seen.Asks) != 1 {
			t.Fatalf("after %v there are %d asks, and the result is %s", written, len(seen.Asks), tb.Game.Result())
		}
		var legal []string
		for _, answer := range seen.Asks[0].answers() {
			legal = append(legal, strings.Join(answer, ""))
		}
		slices.Sort(legal)
		if !slices.Equal(legal, ply.Legal) {
			t.Fatalf("after %v the moves are\n%v, want\n%v", written, legal, ply.Legal)
		}
		tb.answer(i%2+1, ply.Move)
		if i%2 == 0 {
			written = append(written, fmt.Sprintf("%d. %s", i/2+1, ply.SAN))
		} else {
			written[i/2] += " " + ply.SAN
		}
		seen = look(2 - i%2)
		if !slices.Equal(seen.View.Public.Moves, written) || (seen.View.Public.Check != "") != ply.Check {
			t.Fatalf("after %v the view is %+v", written, seen.View.Public)
		}
	}
	winners := []int{}
	if want.Ending == "checkmate" {
		winners = append(winners, 2-len(want.Plies)%2)
	}
	if result := encode(map[string]any{"reason": want.Ending, "winners": winners}); string(tb.Game.Result()) != string(result) {
		t.Fatalf("after %v the result is %s, want %s", written, tb.Game.Result(), result)
	}
	if !reflect.DeepEqual(seen.View.Public.Board, want.Board) {
		t.Fatalf("after %v the board is %v, want %v", written, seen.View.Public.Board, want.Board)
	}
}

func TestChessAgreesWithChessJS(t *testing.T) {
	games := 10
	if *full {
		games = 1000
	} else if testing.Short() {
		games = 1
	}
	oracle := exec.CommandContext(t.Context(), need.Program(t, "node"), "chess_oracle.js", strconv.Itoa(games))
	if _, err := os.Stat("../node_modules/chess.js"); err != nil {
		need.Absent(t, "npm ci has not been run")
	}
	oracle.Stderr = os.Stderr
	output, err := oracle.StdoutPipe()
	if err == nil {
		err = oracle.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	rules, lines, endings, plies := example(t, "chess"), json.NewDecoder(output), map[string]int{}, 0
	for range games {
		var want oracleGame
		if err := lines.Decode(&want); err != nil {
			t.Fatal(err)
		}
		tb := begin(t, rules, playtest.Scenario{}, nil)
		want.check(tb)
		tb.Close()
		endings[want.Ending]++
		plies += len(want.Plies)
	}
	t.Logf("%d moves; %v", plies, endings)
	if len(endings) < 5 && !testing.Short() {
		t.Error("the games should show all five endings")
	}
	if err := oracle.Wait(); err != nil {
		t.Fatal(err)
	}
}
