package draw

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

// mostLabels is how many of a board's items are listed.
const mostLabels = 200

func (s scope) boardItems(w widget) (items []map[string]any) {
	placed, _ := layout.Placed(s.Items(w))
	for _, item := range placed {
		items = append(items, item)
	}
	return items
}

// itemName is an item's words, or else what and where it is.
func (s scope) itemName(item map[string]any) string {
	words, _ := item["text"].(string)
	if label := cmp.Or(Read(item["label"]), s.word(Read(item["face"]), item).name, Read(item["name"]), Safe(words)); label != "" {
		return label
	}
	place := ""
	if x, ok := item["x"].(float64); ok {
		y, _ := item["y"].(float64)
		place = say.T("at {x}, {y}", "x", Read(math.Round(x*100)/100), "y", Read(math.Round(y*100)/100))
	}
	if turn, _ := item["turn"].(float64); turn != 0 {
		place += " " + say.T("turned {n}°", "n", Read(turn))
	}
	return Join(" ", cmp.Or(Read(item["text"]), Read(item["id"]), Read(item["shape"])), place)
}

// board lists the items that have words, as a terminal cannot draw them in place.
func (s scope) board(w widget) string {
	var labels []string
	for _, item := range s.boardItems(w) {
		words := Join(" ", Read(item["label"]), s.nameOnFace(Read(item["face"]), item))
		if words == "" && item["text"] == nil {
			continue
		}
		pointed := s.takes(w) && slices.ContainsFunc(s.Pointer.Choices, func(c client.Choice) bool {
			return standsFor(item["id"], c) || reflect.DeepEqual(c.Value, item)
		})
		label := lipgloss.NewStyle().Reverse(pointed).Render(Clip(cmp.Or(words, Read(item["text"])), s.width-2))
		labels = append(labels, Join(" ", s.swatch(Read(item["color"])), label))
	}
	if more := len(labels) - mostLabels; more > 0 {
		labels = append(labels[:mostLabels], Muted.Render(say.T("and {n} more", "n", more)))
	}
	if len(labels) == 0 {
		return ""
	}
	return Stack(Paint(Muted, s.text(w, "label")), flow(labels, "  ", s.width))
}

func (s scope) swatch(color string) string {
	stone := s.stoneOf(color)
	return Paint(lipgloss.NewStyle().Foreground(stone.color), stone.text)
}

// Caption gives each choice of an ask that is a board's item that item's name, and each that
// the layout's controls give a face that face's texts, if it has no label.
func (scene Scene) Caption(ask string, shape client.Shape) {
	whole := layout.Parse(scene.Room.Layout)
	c := canvas{Scene: scene, whole: whole, widgets: layout.Widgets(whole)}
	s := c.scope(0)
	s.Pointer.Ask = ask
	names := make([]map[any]string, len(s.widgets))
	for i, w := range s.widgets {
		if !isBoard(w) {
			continue
		}
		names[i] = map[any]string{}
		for _, item := range s.boardItems(w) {
			if id := item["id"]; id != nil && !layout.IsTable(id) {
				names[i][id] = s.itemName(item)
			}
		}
	}
	if whole.Has("controls") || slices.ContainsFunc(names, func(byID map[any]string) bool { return byID != nil }) {
		s.caption(shape, nil, names)
	}
}

func (s scope) caption(shape client.Shape, keys []string, names []map[any]string) {
	within := func(key string) []string {
		return slices.DeleteFunc(append(slices.Clone(keys), key), func(key string) bool { return key == "" })
	}
	for _, part := range slices.Concat(shape.Fields, shape.OneOf) {
		s.caption(part.Shape, within(part.Key), names)
	}
	if shape.Cell != nil {
		for _, next := range shape.Cell.Next {
			s.caption(next.Shape, within(next.Key), names)
		}
	}
	for i := range shape.Choices {
		choice := &shape.Choices[i]
		s.Pointer.Keys = keys
		if face := layout.ControlFor(s.whole, s.Pointer.Ask, keys).String("face"); choice.Label == "" && !shape.Hidden {
			choice.Label = s.word(face, cmp.Or(choice.Value, choice.Key)).name
		}
		for board, byID := range names {
			if byID == nil || choice.Label != "" || shape.Hidden || !s.takes(s.widgets[board]) {
				continue
			}
			if layout.IsItem(choice.Value) {
				choice.Label = s.itemName(layout.AsTable(choice.Value))
			} else if choice.Value == nil {
				choice.Label = byID[choice.Key]
			}
		}
		if choice.Next != nil {
			s.caption(choice.Next.Shape, within(choice.Next.Key), names)
		}
	}
}
