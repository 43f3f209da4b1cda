package wire

import (
	"iter"
	"slices"
	"sync"
)

// Place is one piece to lay on a sheet of cells. It is answered by a Placement.
type Place struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Piece is its rows from the top, with # for each square and . elsewhere.
	Piece []string `json:"piece"`
	// Free lists the cells that it may cover. Without it, it may cover any.
	Free  []Cell `json:"free,omitzero"`
	Turns bool   `json:"turns,omitzero"`
	Flips bool   `json:"flips,omitzero"`
}

// Placement mirrors a piece left to right if Flip is set, turns it clockwise by 0, 90, 180
// or 270 degrees, and lays it with the top left of its bounds at X and Y.
type Placement struct {
	X    int  `json:"x"`
	Y    int  `json:"y"`
	Turn int  `json:"turn"`
	Flip bool `json:"flip"`
}

// Placer works out where a piece lies and fits, for the server and for Go clients alike.
type Placer struct {
	Place
	poses []pose
	// isFree is by row and then column, or nil if every cell is free.
	isFree []bool
	// all is listed at most once, as a bot may draw a thousand times.
	all func() []Placement
}

// pose is one way up that the piece may lie.
type pose struct {
	turn int
	flip bool
	// squares count from 0 at the top left of their bounds, in the order of the piece's own.
	squares []Cell
}

// NewPlacer prepares a Place that has at least one square.
func NewPlacer(place Place) *Placer {
	p := &Placer{Place: place}
	p.all = sync.OnceValue(func() []Placement { return slices.Collect(p.Placements()) })
	var squares []Cell
	for y, row := range place.Piece {
		for x, mark := range row {
			if mark == '#' {
				squares = append(squares, Cell{x, y})
			}
		}
	}
	for _, flip := range []bool{false, true} {
		for turn := 0; turn < 360; turn += 90 {
			if (place.Flips || !flip) && (place.Turns || turn == 0) {
				p.poses = append(p.poses, pose{turn, flip, posed(squares, turn, flip)})
			}
		}
	}
	if place.Free != nil {
		p.isFree = make([]bool, place.Width*place.Height)
		for _, c := range place.Free {
			if p.holds(c) {
				p.isFree[p.indexOf(c)] = true
			}
		}
	}
	return p
}

func posed(squares []Cell, turn int, flip bool) []Cell {
	moved, corner := make([]Cell, len(squares)), Cell{}
	for i, c := range squares {
		if flip {
			c.X = -c.X
		}
		for range turn / 90 {
			c = Cell{-c.Y, c.X}
		}
		if i == 0 {
			corner = c
		}
		moved[i], corner = c, Cell{min(corner.X, c.X), min(corner.Y, c.Y)}
	}
	for i, c := range moved {
		moved[i] = Cell{c.X - corner.X, c.Y - corner.Y}
	}
	return moved
}

func (p *Placer) holds(c Cell) bool { return c.X >= 1 && c.X <= p.Width && c.Y >= 1 && c.Y <= p.Height }

func (p *Placer) indexOf(c Cell) int { return (c.Y-1)*p.Width + c.X - 1 }

// Blocks says that the piece may not cover a cell, which is off the sheet or not free.
func (p *Placer) Blocks(c Cell) bool {
	return !p.holds(c) || p.isFree != nil && !p.isFree[p.indexOf(c)]
}

// Cells returns what the piece would cover, in the order in which Piece has its squares.
// It is nil for a turn or a flip that is not allowed.
func (p *Placer) Cells(at Placement) []Cell {
	index := slices.IndexFunc(p.poses, func(each pose) bool { return each.turn == at.Turn && each.flip == at.Flip })
	if index < 0 {
		return nil
	}
	cells := slices.Clone(p.poses[index].squares)
	for i, c := range cells {
		cells[i] = Cell{at.X + c.X, at.Y + c.Y}
	}
	return cells
}

// Fits says whether the server would take an answer, unless the rules' validate refuses it.
func (p *Placer) Fits(at Placement) bool {
	cells := p.Cells(at)
	return cells != nil && !slices.ContainsFunc(cells, p.Blocks)
}

// candidates counts the ways to put the first square of a pose on a free cell.
func (p *Placer) candidates() int {
	if p.Free != nil {
		return len(p.poses) * len(p.Free)
	}
	return len(p.poses) * p.Width * p.Height
}

func (p *Placer) candidate(n int) (at Placement, fits bool) {
	spots := p.candidates() / len(p.poses)
	way, spot := p.poses[n/spots], n%spots
	first := Cell{spot%p.Width + 1, spot/p.Width + 1}
	if p.Free != nil {
		first = p.Free[spot]
	}
	at = Placement{first.X - way.squares[0].X, first.Y - way.squares[0].Y, way.turn, way.flip}
	return at, !slices.ContainsFunc(way.squares, func(c Cell) bool { return p.Blocks(Cell{at.X + c.X, at.Y + c.Y}) })
}

// Placements yields every answer that fits. Two that cover the same cells both count,
// as the rules may tell a piece's squares apart.
func (p *Placer) Placements() iter.Seq[Placement] {
	return func(yield func(Placement) bool) {
		at, next, found := p.Next(0)
		for found && yield(at) {
			at, next, found = p.Next(next)
		}
	}
}

// Next takes one step of Placements. Begin from 0, and go on from next.
func (p *Placer) Next(from int) (at Placement, next int, found bool) {
	for next = from; next < p.candidates() && !found; next++ {
		at, found = p.candidate(next)
	}
	return at, next, found
}

// quickDraws are tried before all placements are listed.
const quickDraws = 64

// Draw returns any of the Placements, of which there must be one, with equal chance.
// Bots' games are replayed by it, so the numbers that it asks for are stored data.
func (p *Placer) Draw(intN func(n int) int) Placement {
	for range quickDraws {
		if at, fits := p.candidate(intN(p.candidates())); fits {
			return at
		}
	}
	all := p.all()
	return all[intN(len(all))]
}
