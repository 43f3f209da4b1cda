package shot

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/layout"
)

// Size is that of a screen, in CSS pixels.
type Size struct {
	Name          string
	Width, Height int64
}

// Sizes are the smallest screens on which a table must be whole.
var Sizes = []Size{{"phone", 360, 640}, {"landscape", 740, 340}, {"desktop", 1280, 800}}

// Display is a room's shared screen, and BesideDisplay a player's phone in such a room.
var Display, BesideDisplay = Size{"display", 1920, 1080}, Size{"beside-display", 360, 640}

// SizesFor is Sizes, and the screens for which a layout has widgets of their own.
func SizesFor(rules *game.Rules) []Size {
	sizes, whole := slices.Clone(Sizes), layout.Parse(rules.Info.Layout)
	if whole.Has("display") {
		sizes = append(sizes, Display)
	}
	if whole.Has("phone") {
		sizes = append(sizes, BesideDisplay)
	}
	return sizes
}

const leastSide, mostSide = 200, 4000

var sides = regexp.MustCompile(`^(\d+)[x×](\d+)$`)

// UnmarshalText reads the name of a size, or such as "390x720".
func (s *Size) UnmarshalText(text []byte) error {
	written := strings.ToLower(strings.TrimSpace(string(text)))
	for _, known := range slices.Concat(Sizes, []Size{Display, BesideDisplay}) {
		if known.Name == written {
			*s = known
			return nil
		}
	}
	match := sides.FindStringSubmatch(written)
	if match == nil {
		return fmt.Errorf("%q is not a size; give phone, landscape, desktop, display, beside-display, or pixels such as 390x720", text)
	}
	width, _ := strconv.ParseInt(match[1], 10, 64) // one that is too long is the largest
	height, _ := strconv.ParseInt(match[2], 10, 64)
	if min(width, height) < leastSide || max(width, height) > mostSide {
		return fmt.Errorf("each side of %s must be from %d to %d pixels", written, leastSide, mostSide)
	}
	*s = Size{fmt.Sprintf("%dx%d", width, height), width, height}
	return nil
}
