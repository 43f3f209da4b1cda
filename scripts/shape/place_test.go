package shape

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/internal/pieces"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

func cellsOf(value lua.LValue) (cells []wire.Cell) {
	for _, item := range vm.List(value.(*lua.LTable).RawGetString("cells").(*lua.LTable)) {
		c := item.(*lua.LTable)
		cells = append(cells, wire.Cell{X: int(c.RawGetString("x").(lua.LNumber)), Y: int(c.RawGetString("y").(lua.LNumber))})
	}
	return cells
}

// withRim writes a piece as a designer might: with empty rows and columns round it, spaces, and short rows.
func withRim(place wire.Place, random *rand.Rand) wire.Place {
	left, rows := strings.Repeat(".", random.IntN(2)), slices.Repeat([]string{" ."}, random.IntN(2))
	for _, row := range place.Piece {
		rows = append(rows, []string{left + row + "..", strings.ReplaceAll(left+strings.TrimRight(row, "."), ".", " ")}[random.IntN(2)])
	}
	place.Piece = append(rows, slices.Repeat([]string{""}, random.IntN(2))...)
	return place
}

func asClientsGetIt(t *testing.T, s Shape) *wire.Placer {
	w := view.NewWriter().Object()
	s.Write(w)
	var received wire.Shape
	must(t, json.Unmarshal(w.Message(), &received))
	return wire.NewPlacer(*received.Place)
}

func TestPlaceAgreesWithABruteForce(t *testing.T) {
	random, draws, withNoFit := rand.New(rand.NewPCG(26, 1)), vm.NewRandom([32]byte{}), 0
	const rounds = 400
	for range rounds {
		place := pieces.Random(random)
		source := pieces.Lua(withRim(place, random))
		s, legal := readerOf(t, source)(), map[string]bool{}
		client := asClientsGetIt(t, s)
		for _, trial := range pieces.Trials(place) {
			answer := placementToWire(trial.At)
			value, err := s.Decode(answer)
			if (err == nil) != trial.Legal || client.Fits(trial.At) != trial.Legal {
				t.Fatalf("%s\n%+v: the server says %v, and a client %t", source, trial, err, client.Fits(trial.At))
			}
			if trial.Legal {
				legal[fmt.Sprint(answer)] = true
				if !slices.Equal(cellsOf(value), trial.Cells) {
					t.Fatalf("%s\n%+v covers %v", source, trial, cellsOf(value))
				}
			}
		}
		var listed []string
		s.Each(func(answer any) bool { listed = append(listed, fmt.Sprint(answer)); return true })
		slices.Sort(listed)
		if want := slices.Sorted(maps.Keys(legal)); !slices.Equal(listed, want) || Answerable(s) != (len(want) > 0) {
			t.Fatalf("%s\nlists %v, not %v", source, listed, want)
		}
		if len(legal) == 0 {
			withNoFit++
		} else if drawn := s.Draw(draws); !legal[fmt.Sprint(drawn)] {
			t.Fatalf("%s\ndraws %v", source, drawn)
		}
	}
	if withNoFit < rounds/10 || withNoFit > rounds*2/3 {
		t.Errorf("%d of %d pieces fit nowhere, which is no fair sample", withNoFit, rounds)
	}
}

func TestEachPlacementIsDrawnAsOftenAsAnother(t *testing.T) {
	// On the second sheet they are so rare that most draws come from the whole list.
	for _, place := range []string{`width = 2, height = 2, piece = { "##" }, turns = true`, `width = 100, height = 8, piece = { ("#"):rep(100) }, turns = true`} {
		s, random, counts := readerOf(t, "place = { "+place+" }")(), vm.NewRandom([32]byte{}), map[string]int{}
		s.Each(func(answer any) bool { counts[fmt.Sprint(answer)] = 0; return true })
		for range 60 * len(counts) {
			counts[fmt.Sprint(s.Draw(random))]++
		}
		if all := slices.Collect(maps.Values(counts)); slices.Min(all) < 35 || slices.Max(all) > 85 {
			t.Errorf("%s: %v", place, counts)
		}
	}
}

// BenchmarkPlace times a small sheet and the largest. On the worst, a piece of the most
// squares fails at its last one nearly everywhere.
func BenchmarkPlace(b *testing.B) {
	for _, sheet := range []struct {
		name, piece string
		side        int
	}{{"small", `"###", "#.#"`, 7}, {"largest", `"###", "#.#"`, 100}, {"worst", strings.Repeat(`"##########", `, 10), 100}} {
		free := fmt.Sprintf(`(function(free) for y = 1, %d do for x = 1, %[1]d do
			if %t or x %% 10 + y %% 10 > 0 or x + y == 200 then free[#free + 1] = { x = x, y = y } end end end return free end)({})`, sheet.side, sheet.name != "worst")
		read := readerOf(b, fmt.Sprintf("place = { width = %d, height = %[1]d, piece = { %s }, free = %s, turns = true, flips = true }", sheet.side, sheet.piece, free))
		s, random := read(), vm.NewRandom([32]byte{})
		answer := s.Draw(random)
		for _, task := range []struct {
			name string
			do   func()
		}{
			{"ask", func() { read().Write(view.NewWriter().Object()) }},
			{"answer", func() { _, _ = s.Decode(answer) }},
			{"bot", func() { read().Draw(random) }},
			{"redraw", func() { s.Draw(random) }},
		} {
			b.Run(sheet.name+"/"+task.name, func(b *testing.B) {
				for b.Loop() {
					task.do()
				}
			})
		}
	}
}
