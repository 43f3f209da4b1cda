package draw

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/scripts/layout"
)

// A board has colours of its own, so that black and white are the same in a light
// terminal and a dark one.
const (
	wood, darkWood ansi.IndexedColor = 180, 137

	black, white, red, blue, green, brown ansi.IndexedColor = 16, 231, 124, 19, 22, 94
)

// Each colour has its own glyph, for a terminal with no colour.
var stones = map[string]ink{
	"black": {"●", black}, "white": {"○", white}, "red": {"◆", red}, "blue": {"■", blue},
	"green": {"▲", green}, "yellow": {"★", 226}, "purple": {"▼", 54}, "orange": {"◇", 202}, "pink": {"△", 205},
	"teal": {"□", 30}, "brown": {"▽", brown}, "tan": {"☆", 223}, "gray": {"◎", 244}, "grey": {"◎", 244},
}

var seatColors = []string{"red", "blue", "yellow", "green", "purple", "orange", "teal", "pink", "brown", "gray", "black", "white"}

// ink is text in a colour. Lip Gloss is too slow for each cell of a board.
type ink struct {
	text  string
	color ansi.IndexedColor
}

func (i ink) on(ground ansi.IndexedColor, width int) string {
	return ansi.Style{}.ForegroundColor(i.color).BackgroundColor(ground).Styled(Fit(i.text, width))
}

// inkOn is black or white, whichever can be read on a ground.
func inkOn(ground ansi.IndexedColor) ansi.IndexedColor {
	if r, g, b, _ := ground.RGBA(); 3*r+6*g+b > 5*0xffff {
		return black
	}
	return white
}

// namedStone is the stone of a named colour or of #rrggbb, and zero for any other text.
func namedStone(color string) ink {
	if layout.IsHexColor(color) {
		return ink{"•", ansi.Convert256(lipgloss.Color(color))}
	}
	return stones[strings.ToLower(color)]
}

// stoneOf also takes a seat, for that player's colour.
func (s scope) stoneOf(color string) ink {
	seat, err := strconv.Atoi(color)
	if err != nil || seat < 1 {
		return namedStone(color)
	}
	s.Seat = seat
	for _, w := range s.widgets {
		if w.Type() != "seats" {
			continue
		}
		if colors := w.Strings("pieces"); seat <= len(colors) {
			return namedStone(s.Text(colors[seat-1]))
		}
	}
	return stones[seatColors[(seat-1)%len(seatColors)]]
}
