package wire

// SketchSide is the width and the height of a sketch's paper, and the most that any number in a Stroke may be.
const SketchSide = 1000

// Sketch is answered by a list of at most Strokes strokes, which together have at most Points points.
type Sketch struct {
	Strokes int `json:"strokes"`
	Points  int `json:"points"`
	// Colors, if given, are the only ones that a stroke may have.
	Colors []string `json:"colors,omitzero"`
	// Under is on the paper already. It is no part of the answer.
	Under []Stroke `json:"under,omitzero"`
}

// Stroke is one line of a sketch.
type Stroke struct {
	// Color is a layout's colour: a name, "#rrggbb" or a seat.
	Color any `json:"color"`
	Width int `json:"width"`
	// Points has x and y by turns, from the top left.
	Points []int `json:"points"`
}

// Inks are the colours that a player is offered.
func (s Sketch) Inks() []string {
	if len(s.Colors) > 0 {
		return s.Colors
	}
	return []string{"black", "red", "yellow", "green", "blue", "brown"}
}

// Scribble draws a few loops, with numbers below n from intN. Bots' games are replayed by it, so it is
// stored data, and uses no fractions, which machines round differently.
func (s Sketch) Scribble(intN func(n int) int) []Stroke {
	const margin, fine = 120, 16
	inks := s.Inks()
	strokes := make([]Stroke, min(3+intN(3), s.Strokes, s.Points))
	for i := range strokes {
		stroke := Stroke{Color: inks[intN(len(inks))], Width: 14 + 12*intN(2)}
		x, y := 250+intN(500), 250+intN(500)
		dx, dy, bend := (2*intN(2)-1)*(200+intN(150)), intN(500)-250, intN(9)-4
		for range min(24+intN(24), s.Points/len(strokes)) {
			stroke.Points = append(stroke.Points, x, y)
			bend = max(-6, min(bend+intN(3)-1, 6))
			dx -= dy * bend / fine
			dy += dx * bend / fine
			x, dx = bounce(x+dx/fine, dx, margin)
			y, dy = bounce(y+dy/fine, dy, margin)
		}
		strokes[i] = stroke
	}
	return strokes
}

// bounce turns a pen back from the paper's margin.
func bounce(at, speed, margin int) (int, int) {
	if inside := max(margin, min(at, SketchSide-margin)); inside != at {
		return inside, -speed
	}
	return at, speed
}
