package policy

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
)

// board is a table of things that each have an x and a y. They are read when an option first needs them.
type board struct {
	part
	things []thing
}

type thing struct {
	x, y        float32
	owner, look name
}

const (
	maxThings, maxNeighbors = 500, 24
	// nearby takes in the diagonal neighbours on squares of 1.
	nearby = 1.5
)

func positionOf(node view.Node) (x, y float32, ok bool) {
	table, isTable := node.(*view.Table)
	if !isTable || table.Len() > maxItems {
		return 0, 0, false
	}
	across, hasX := table.Get("x").(lua.LNumber)
	down, hasY := table.Get("y").(lua.LNumber)
	return amountOf(across), amountOf(down), hasX && hasY
}

func isBoard(table *view.Table) bool {
	_, first := table.At(0)
	_, _, ok := positionOf(first)
	return ok && (!table.IsObject() || table.Len() == 1 || isPlaced(table, table.Len()-1))
}

func isPlaced(table *view.Table, index int) bool {
	_, value := table.At(index)
	_, _, ok := positionOf(value)
	return ok
}

func (s *sight) thingsOn(b *board) []thing {
	if b.things != nil {
		return b.things
	}
	b.things = make([]thing, 0, min(b.table.Len(), maxThings))
	for i := range cap(b.things) {
		_, value := b.table.At(i)
		x, y, ok := positionOf(value)
		if !ok {
			continue
		}
		found, item := thing{x: x, y: y, owner: b.path, look: b.path}, value.(*view.Table)
		for j := range item.Len() {
			switch key, member := item.At(j); key {
			case "color", "owner", "player", "seat":
				found.owner = found.owner.Int(s.whose(member))
				if word, isWord := wordOf(member); isWord {
					found.look = found.look.String(word)
				}
			case "id", "label":
			default:
				if word, isWord := wordOf(member); isWord {
					found.look = found.look.String(word)
				}
			}
		}
		b.things = append(b.things, found)
	}
	return b.things
}

// describeSpot notes whose things lie how near to a point, and what they look like.
func (t *thinker) describeSpot(context name, x, y float32) {
	left := maxNeighbors
	for i := range t.sight.boards {
		for _, other := range t.sight.thingsOn(&t.sight.boards[i]) {
			dx, dy := other.x-x, other.y-y
			if square := dx*dx + dy*dy; square < nearby*nearby && left > 0 {
				near := context.Int(int(2*square + 0.25))
				t.note(near.Word(uint64(other.owner)), 0.3)
				if square < 0.7 {
					t.note(near.Word(uint64(other.look)).Int(0), 0.3)
				}
				left--
			}
		}
	}
}
