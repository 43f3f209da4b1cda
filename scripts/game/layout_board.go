package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

var (
	stockPieces = []string{
		"pawn", "meeple", "house", "city", "tower", "ship", "flag", "crown", "star", "cube", "triangle", "diamond",
		"tree", "mountain", "wheat", "sheep", "brick", "wave",
	}
	itemShapes = append([]string{"square", "circle", "hex", "line"}, stockPieces...)
	layoutItem = layoutPart{needs: []string{"x|d", "y|d"}, rules: map[string]layoutRule{
		"id": checkStringOrNumber, "text": checkStringOrNumber, "label": checkString, "d": checkString, "image": checkAssetName,
		"x": checkNumber, "y": checkNumber, "w": checkNumber, "h": checkNumber, "x2": checkNumber, "y2": checkNumber, "turn": checkNumber,
		"shape": oneWordOf(itemShapes...), "icon": oneWordOf(stockPieces...),
		"color": checkItemColor, "edge": checkItemColor, "dashes": countWithin(1, 50),
	}}
)

// CheckLook says why the page cannot draw a word as an item's "shape", "icon", "d" or "color".
func CheckLook(key, word string) error {
	var advice string
	switch seat, _ := strconv.Atoi(word); {
	case key == "shape" && !slices.Contains(itemShapes, word):
		advice = suggestWord(word, itemShapes)
	case key == "icon" && !slices.Contains(stockPieces, word):
		advice = suggestWord(word, stockPieces)
	case key == "d" && !strings.HasPrefix(strings.ToUpper(strings.TrimSpace(word)), "M"):
		key, advice = "outline", `an SVG path begins with M, as in "M0 0 H4 V3 H0 Z"`
	case key == "color" && seat < 1 && !hexColor.MatchString(word) && !slices.Contains(namedColors, strings.ToLower(word)):
		advice = suggestWord(word, colorForms)
	default:
		return nil
	}
	return fmt.Errorf("the page cannot draw the %s %.40q; %s", key, word, advice)
}

func checkNumber(f form, key string) { f.number(key) }

func checkItemColor(f form, key string) {
	if _, isSeat := f.get(key).(lua.LNumber); isSeat {
		countWithin(1, MaxSeats)(f, key)
	} else {
		checkFixedColor(f, key)
	}
}

func checkPaths(f form, key string) {
	if _, isList := f.get(key).(*lua.LTable); isList {
		listOf(checkPath)(f, key)
	} else {
		checkPath(f, key)
	}
}

// boardSource is where a board widget gets its items.
type boardSource struct {
	fixed int
	paths [][]string
}

// memberOf returns what a published table has under a key or at a position, or nil.
func memberOf(n node, key string) node {
	table, ok := n.(*composite)
	if !ok {
		return nil
	}
	if index, found := slices.BinarySearch(table.keys, key); found {
		return table.values[index]
	}
	if position, _ := strconv.Atoi(key); !table.object && position >= 1 && position <= len(table.values) {
		return table.values[position-1]
	}
	return nil
}

func membersOf(n node) []node {
	if table, ok := n.(*composite); ok {
		return table.values
	}
	return nil
}

// boardsIn finds the boards of a layout that has been checked.
func boardsIn(widget node) (boards []boardSource) {
	if memberOf(widget, "type") == lua.LString("board") {
		board, paths := boardSource{fixed: len(membersOf(memberOf(widget, "items")))}, memberOf(widget, "path")
		for _, path := range append([]node{paths}, membersOf(paths)...) {
			if text, ok := path.(lua.LString); ok {
				board.paths = append(board.paths, strings.Split(string(text), "."))
			}
		}
		return []boardSource{board}
	}
	for _, key := range []string{"widgets", "each", "front", "center"} {
		for _, inner := range membersOf(memberOf(widget, key)) {
			boards = append(boards, boardsIn(inner)...)
		}
	}
	return boards
}

// checkBoards fails a step that would give a board more items than a page can draw.
func (g *Game) checkBoards(at vm.Position) error {
	for _, board := range g.rules.boards {
		for _, s := range g.seats {
			count := board.fixed
			for _, path := range board.paths {
				count += g.itemsAt(path, s)
			}
			if count > g.limits.BoardItems {
				return g.limitError(at, "board-items", g.limits.BoardItems,
					fmt.Sprintf("a board of the layout would have %d items; put what never changes into its image", count))
			}
		}
	}
	return nil
}

func (g *Game) itemsAt(path []string, s *seat) int {
	found := map[string]node{"public": g.public, "private": s.private, "mine": s.private}[path[0]]
	for _, key := range path[1:] {
		if strings.HasPrefix(key, "$") {
			key = strconv.Itoa(s.number)
		}
		found = memberOf(found, key)
	}
	if memberOf(found, "x") != nil || memberOf(found, "d") != nil {
		return 1
	}
	return len(membersOf(found))
}
