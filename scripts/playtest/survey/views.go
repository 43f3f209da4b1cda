package survey

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
)

// views holds all that a game shows, and parses again only what has changed.
type views struct {
	public, options, result parsed
	private                 []parsed
}

type parsed struct {
	text  string
	value any
}

func (p *parsed) read(text []byte) (changed bool) {
	if changed = p.text != string(text); changed {
		p.text, p.value = string(text), nil
		_ = json.Unmarshal(text, &p.value) // no text is nil
	}
	return changed
}

func (v *views) read(g *game.Game) (changed bool) {
	seats := len(g.Header().Seats)
	v.private = slices.Grow(v.private[:min(seats, len(v.private))], seats)[:seats]
	changes := []bool{v.public.read(g.Public()), v.options.read(g.Header().Options), v.result.read(g.Result())}
	for i := range v.private {
		changes = append(changes, v.private[i].read(g.Private(i+1)))
	}
	return slices.Contains(changes, true)
}

// scope is one drawing of a widget: for a seat, and of one of its cards, cells or rows.
type scope struct {
	*views
	seat int
	item any
}

// follow goes along a path, and returns the last value on it and how many keys led there.
func (s scope) follow(path string) (value any, depth int) {
	keys := strings.Split(path, ".")
	switch keys[0] {
	case "public":
		value = s.public.value
	case "options":
		value = s.options.value
	case "result":
		value = s.result.value
	case "private", "mine":
		value = s.private[s.seat-1].value
	case "$me", "$seat":
		value = float64(s.seat)
	case "card", "cell", "row":
		value = s.item
	}
	for depth, key := range keys[1:] {
		next := s.member(value, key)
		// The viewer and the seat that is drawn may differ.
		for seat := 1; next == nil && key[0] == '$' && s.item == nil && seat <= len(s.private); seat++ {
			next = s.member(value, strconv.Itoa(seat))
		}
		if next == nil {
			return value, depth
		}
		value = next
	}
	return value, len(keys) - 1
}

func (s scope) lookUp(path string) any {
	if value, depth := s.follow(path); depth == strings.Count(path, ".") {
		return value
	}
	return nil
}

func (s scope) member(value any, key string) any {
	if key[0] == '$' {
		key = strconv.Itoa(s.seat)
	}
	list, _ := value.([]any)
	if position, _ := strconv.Atoi(key); position >= 1 && position <= len(list) {
		return list[position-1]
	}
	object, _ := value.(map[string]any)
	return object[key]
}

// fill makes a text as the page does: empty if any of its paths leads nowhere.
func (s scope) fill(text string) string {
	whole := true
	filled := placeholder.ReplaceAllStringFunc(text, func(path string) string {
		value := s.lookUp(strings.Trim(path, "{}"))
		whole = whole && value != nil
		return fmt.Sprint(value)
	})
	if !whole {
		return ""
	}
	return filled
}

// scopes lists the drawings in which a name is used.
func (v *views) scopes(n name) (scopes []scope) {
	ofItems := n.kind == itemLooks || itemRoot.MatchString(n.text)
	seats := 1
	if bySeat.MatchString(n.text) || ofItems && bySeat.MatchString(fmt.Sprint(n.widget["path"])) {
		seats = len(v.private)
	}
	for seat := 1; seat <= seats; seat++ {
		s := scope{views: v, seat: seat}
		if !ofItems {
			scopes = append(scopes, s)
			continue
		}
		for _, item := range s.itemsOf(n.widget) {
			scopes = append(scopes, scope{v, seat, item})
		}
	}
	return scopes
}

func (s scope) itemsOf(widget map[string]any) (items []any) {
	for _, path := range listed(widget["path"]) {
		value := s.lookUp(fmt.Sprint(path))
		if object, _ := value.(map[string]any); object != nil && widget["type"] != "cards" && object["x"] == nil && object["d"] == nil {
			items = slices.AppendSeq(items, maps.Values(object))
		} else {
			items = append(items, listed(value)...)
		}
	}
	if widget["type"] != "grid" {
		return items
	}
	var cells []any
	for _, row := range items {
		cells = append(cells, listed(row)...)
	}
	// An empty cell has no face, nor has one that a piece draws.
	return slices.DeleteFunc(cells, func(cell any) bool {
		return cell == 0.0 || cell == false || cell == "" || slices.ContainsFunc(listed(widget["pieces"]), func(piece any) bool {
			return reflect.DeepEqual(s.member(piece, "value"), cell)
		})
	})
}

func listed(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

var (
	itemRoot = regexp.MustCompile(`(^|\{)(card|cell|row)\b`)
	bySeat   = regexp.MustCompile(`\b(private|mine)\b|\$`)
)
