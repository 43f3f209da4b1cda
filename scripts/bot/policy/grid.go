package policy

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/wire"
)

// grid is a list of rows in the view. Its cells are read when an option first needs them.
type grid struct {
	part
	width, height int
	// marks has a rim of reach cells on each side.
	marks []mark
}

// mark sums up what lies on a cell.
type mark uint8

const (
	empty mark = iota
	own
	rival
	rim
	firstThing
)

// reach is how far a pattern goes from its cell.
const reach = 4

const minGridSide, maxGrids = 3, 2

// gridWidth is 0 unless a table is a list of equally long lists.
func gridWidth(table *view.Table) (width int) {
	if table.IsObject() || table.Len() < minGridSide {
		return 0
	}
	for y := range table.Len() {
		_, value := table.At(y)
		cells, ok := value.(*view.Table)
		if !ok || cells.IsObject() || cells.Len() < minGridSide || y > 0 && cells.Len() != width {
			return 0
		}
		width = cells.Len()
	}
	return width
}

func (g *grid) node(c wire.Cell) view.Node {
	if g.table.Len() > g.height { // one long list
		_, node := g.table.At((c.Y-1)*g.width + c.X - 1)
		return node
	}
	_, cells := g.table.At(c.Y - 1)
	_, node := cells.(*view.Table).At(c.X - 1)
	return node
}

func (g *grid) stride() int { return g.width + 2*reach }

func (g *grid) index(c wire.Cell) int { return (c.Y-1+reach)*g.stride() + c.X - 1 + reach }

func (s *sight) markGrid(g *grid) {
	if g.marks != nil {
		return
	}
	g.marks = slices.Repeat([]mark{rim}, g.stride()*(g.height+2*reach))
	for y := 1; y <= g.height; y++ {
		for x := 1; x <= g.width; x++ {
			c := wire.Cell{X: x, Y: y}
			g.marks[g.index(c)] = s.mark(g.node(c))
		}
	}
}

// mark knows a thing by its words and its owner, and leaves out its id and other numbers.
func (s *sight) mark(node view.Node) mark {
	var n name
	switch node := node.(type) {
	case nil:
		return empty
	case lua.LNumber:
		if node == 0 || s.whose(node) != noSeat {
			return mark(s.whose(node))
		}
		n = n.Int(bucket(amountOf(node)))
	case *view.Table:
		for i := range min(node.Len(), maxItems) {
			key, value := node.At(i)
			if word, ok := wordOf(value); ok && key != "id" && value.Type() != lua.LTBool {
				n = n.String(word)
			} else if slices.Contains(ownerKeys, key) {
				n = n.Int(1 + s.whose(value))
			}
		}
	default:
		if word, _ := wordOf(node); word != "false" && word != "" && word != " " && word != "." {
			n = n.String(word)
		}
	}
	if n == 0 {
		return empty
	}
	return firstThing + mark(uint64(n>>32)%uint64(255-firstThing))
}

// ownerKeys are those under which a thing usually names its player.
var ownerKeys = []string{"color", "owner", "player", "seat"}

// gridsFor returns those that have the size of a sheet.
func (s *sight) gridsFor(sheet *wire.Place) (found []*grid) {
	fits := func(g grid) bool { return g.width == sheet.Width && g.height == sheet.Height }
	for _, track := range s.tracks {
		if track.table.Len() == sheet.Width*sheet.Height && sheet.Height > 1 && sheet.Width > 1 && !slices.ContainsFunc(s.grids, fits) {
			s.grids = append(s.grids, grid{part: track, width: sheet.Width, height: sheet.Height})
		}
	}
	for i := range s.grids {
		g := &s.grids[i]
		if fits(*g) && len(found) < maxGrids {
			s.markGrid(g)
			if len(found) == 0 || !slices.Equal(found[0].marks, g.marks) {
				found = append(found, g)
			}
		}
	}
	return found
}

// describeCell notes the lines through a cell, alike in every direction.
func (t *thinker) describeCell(context name, g *grid, c wire.Cell) {
	at, down := g.index(c), g.stride()
	context = context.Word(uint64(g.path)).Int(int(g.marks[at]))
	t.note(context, 1)
	for _, step := range [4]int{1, down, down + 1, down - 1} {
		ahead, behind := g.ray(at, step), g.ray(at, -step)
		if isBare(ahead) && isBare(behind) {
			continue
		}
		t.note(context.Word(unordered(ahead&0xffffff, behind&0xffffff)), 1)
		t.note(context.Int(1).Word(unordered(run(ahead), run(behind))), 1)
		if step == down { // where things fall or march, up is not down
			t.note(context.Int(2).Word(uint64(ahead&0xff<<8|behind&0xff)), 1)
		}
	}
}

// ray holds the marks that follow a cell in one direction, the nearest in its lowest byte.
func (g *grid) ray(at, step int) uint32 {
	m := g.marks
	return uint32(m[at+step]) | uint32(m[at+2*step])<<8 | uint32(m[at+3*step])<<16 | uint32(m[at+4*step])<<24
}

// isBare says that a ray meets nothing but the rim.
func isBare(ray uint32) bool {
	for mark(ray) == empty && ray != 0 {
		ray >>= 8
	}
	return ray == 0 || mark(ray) == rim
}

// run sums up a ray: its first mark, how often that repeats, and whether an empty cell follows.
func run(ray uint32) uint32 {
	first, length := ray&0xff, uint32(1)
	if mark(first) == empty || mark(first) == rim {
		return first
	}
	for ray >>= 8; length < reach && ray&0xff == first; ray >>= 8 {
		length++
	}
	return first | length<<8 | min(ray&0xff, 1)<<16
}

func unordered(a, b uint32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

// describeColumn takes a number for a column, and notes its lowest empty cell.
func (t *thinker) describeColumn(context name, x int) {
	for i := range t.sight.grids[:min(len(t.sight.grids), maxGrids)] {
		g := &t.sight.grids[i]
		if x > g.width {
			continue
		}
		t.sight.markGrid(g)
		c := wire.Cell{X: x, Y: g.height}
		for c.Y > 1 && g.marks[g.index(c)] != empty {
			c.Y--
		}
		t.describeCell(context, g, c)
		if c.Y > 1 {
			t.describeCell(context.Int(1), g, wire.Cell{X: x, Y: c.Y - 1})
		}
	}
}
