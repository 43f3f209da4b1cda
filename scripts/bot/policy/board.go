package policy

import (
	"strings"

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
	// title is the start of its label, and text what is written on it.
	title, text name
	whose       int
}

const (
	maxThings, maxNeighbors = 500, 24
	maxOwnedThings          = 40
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

// readBoard counts the things of each kind that players own.
func (s *sight) readBoard(at spot, table *view.Table) {
	s.boards = append(s.boards, board{part: part{at.path, table}})
	s.number(at.path.Word(5<<40), float32(table.Len()), at.weight)
	if table.Len() > maxOwnedThings {
		return
	}
	for _, found := range s.thingsOn(&s.boards[len(s.boards)-1]) {
		if found.whose == ownSeat {
			s.note(found.owner.Word(uint64(found.title)), 0.5*at.weight)
		}
	}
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
				found.whose = s.whose(member)
				found.owner = found.owner.Int(found.whose)
				if word, isWord := wordOf(member); isWord {
					found.look = found.look.String(word)
				}
			case "id":
			case "label":
				found.title = titleOf(member)
			case "text":
				found.text = named(member.String())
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

// titleOf is the first word of a label, which usually says what kind of thing it is. It is 0 if there is none.
func titleOf(label view.Node) name {
	text, _ := wordOf(label)
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.ContainsAny(word, "0123456789") {
		return 0
	}
	return named(word)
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
				if other.whose != noSeat && other.title != 0 {
					t.note(context.Flag(square < 0.7).Word(uint64(other.owner)).Word(uint64(other.title)), 0.3)
				}
				if square < 0.7 {
					if other.text != 0 {
						t.note(context.Word(uint64(other.text)), 0.5)
					}
					t.note(near.Word(uint64(other.look)).Int(0), 0.3)
				}
				left--
			}
		}
	}
}
