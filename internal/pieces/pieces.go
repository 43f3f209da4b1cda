// Package pieces makes random sheets and pieces for tests of the shape place, and finds
// where they fit by a brute force that shares nothing with the product's geometry.
package pieces

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/wire"
)

// Random returns a small piece, which may be in several parts, on a small sheet.
// Its rows have no empty rim, as on the wire.
func Random(random *rand.Rand) wire.Place {
	place := wire.Place{Width: 1 + random.IntN(7), Height: 1 + random.IntN(7), Turns: random.IntN(3) > 0, Flips: random.IntN(3) > 0}
	width, height := 1+random.IntN(4), 1+random.IntN(4)
	for place.Piece == nil || hasEmptyRim(numbered(place.Piece)) {
		place.Piece = make([]string, height)
		for n := range width * height {
			place.Piece[n/width] += []string{"#", "."}[random.IntN(2)]
		}
	}
	if random.IntN(4) > 0 {
		share := 0.4 + 0.6*random.Float64()
		place.Free = []wire.Cell{}
		for _, n := range random.Perm(place.Width * place.Height) {
			if random.Float64() < share {
				place.Free = append(place.Free, wire.Cell{X: n%place.Width + 1, Y: n/place.Width + 1})
			}
		}
	}
	return place
}

// picture has the number of each square of a piece from 1, and 0 elsewhere.
type picture [][]int

func numbered(rows []string) picture {
	drawn, count := make(picture, len(rows)), 0
	for y, row := range rows {
		drawn[y] = make([]int, len(row))
		for x := range row {
			if row[x] == '#' {
				count++
				drawn[y][x] = count
			}
		}
	}
	return drawn
}

func (p picture) mirrored() (mirrored picture) {
	for _, row := range p {
		row = slices.Clone(row)
		slices.Reverse(row)
		mirrored = append(mirrored, row)
	}
	return mirrored
}

// turned reads each column from the bottom up, as a row.
func (p picture) turned() picture {
	turned := make(picture, len(p[0]))
	for _, row := range slices.Backward(p) {
		for x, square := range row {
			turned[x] = append(turned[x], square)
		}
	}
	return turned
}

func hasEmptyRim(p picture) bool {
	for range 4 {
		if slices.Max(p[0]) == 0 {
			return true
		}
		p = p.turned()
	}
	return false
}

// Trial is one answer, the cells that it would cover, and whether it is legal.
type Trial struct {
	At    wire.Placement `json:"at"`
	Cells []wire.Cell    `json:"cells"`
	Legal bool           `json:"legal"`
}

// Trials tries every turn and flip at every cell, and just off the sheet.
func Trials(place wire.Place) (trials []Trial) {
	for _, flip := range []bool{false, true} {
		p := numbered(place.Piece)
		if flip {
			p = p.mirrored()
		}
		for turn := 0; turn < 360; turn += 90 {
			for n := range (place.Width + 2) * (place.Height + 2) {
				trials = append(trials, try(place, p, wire.Placement{X: n % (place.Width + 2), Y: n / (place.Width + 2), Turn: turn, Flip: flip}))
			}
			p = p.turned()
		}
	}
	return trials
}

func try(place wire.Place, p picture, at wire.Placement) Trial {
	trial := Trial{At: at, Cells: make([]wire.Cell, strings.Count(strings.Join(place.Piece, ""), "#"))}
	trial.Legal = (place.Turns || at.Turn == 0) && (place.Flips || !at.Flip) &&
		at.X >= 1 && at.Y >= 1 && at.X+len(p[0])-1 <= place.Width && at.Y+len(p)-1 <= place.Height
	for y, row := range p {
		for x, square := range row {
			if square > 0 {
				trial.Cells[square-1] = wire.Cell{X: at.X + x, Y: at.Y + y}
				trial.Legal = trial.Legal && (place.Free == nil || slices.Contains(place.Free, trial.Cells[square-1]))
			}
		}
	}
	return trial
}

// Lua writes a place as rules would.
func Lua(place wire.Place) string {
	var source strings.Builder
	fmt.Fprintf(&source, `place = { width = %d, height = %d, turns = %t, flips = %t, piece = { "%s" }`,
		place.Width, place.Height, place.Turns, place.Flips, strings.Join(place.Piece, `", "`))
	if place.Free != nil {
		source.WriteString(", free = { ")
		for _, c := range place.Free {
			fmt.Fprintf(&source, "{ x = %d, y = %d }, ", c.X, c.Y)
		}
		source.WriteString("}")
	}
	return source.String() + " }"
}
