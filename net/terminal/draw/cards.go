package draw

import (
	"cmp"
	"hash/crc32"
	"image/color"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/scripts/layout"
)

var (
	playingCard = regexp.MustCompile(`^[2-9TJQKA][cdhs]$`)
	pips        = strings.NewReplacer("T", "10", "c", "♣", "d", "♦", "h", "♥", "s", "♠")
	paper       = lipgloss.NewStyle().Background(lipgloss.Color("231")).Foreground(lipgloss.Color("16")).Bold(true)
	back        = lipgloss.NewStyle().Foreground(lipgloss.Blue)
	kindColors  = []color.Color{lipgloss.Red, lipgloss.Green, lipgloss.Blue, lipgloss.Magenta, lipgloss.Cyan}
	plainFace   = layout.Table{"title": "{card.name}", "text": "{card.text}"}
)

// mostBacks is how many face-down cards or empty slots are drawn one by one.
const mostBacks = 10

// CardName is a choice's value in a few words.
func CardName(card any) string {
	if text, ok := card.(string); ok && playingCard.MatchString(text) {
		return pips.Replace(text)
	}
	object, _ := card.(map[string]any)
	return cmp.Or(Read(object["name"]), Read(object["label"]), Read(object["title"]), Read(card))
}

func standsFor(card any, c client.Choice) bool {
	return c.Seat == 0 && reflect.DeepEqual(cmp.Or(c.Value, c.Key), card)
}

// marksOn returns the choices to mark among some cards.
func (s scope) marksOn(w widget, cards []any) []client.Choice {
	if !w.Has("asks") || !s.takes(w) {
		return nil
	}
	lacks := func(c client.Choice) bool {
		return !slices.ContainsFunc(cards, func(card any) bool { return standsFor(card, c) })
	}
	if len(s.Pointer.Offered) > 0 && !slices.ContainsFunc(s.Pointer.Offered, lacks) {
		s.wholePile = true
	} else if s.wholePile {
		return nil
	}
	return slices.Clone(s.Pointer.Choices)
}

func (s scope) cards(w widget) string {
	cards := s.values(w, "path")
	backs, _ := s.value(w, "backs").(float64)
	marks := s.marksOn(w, cards)
	// marked uses a mark up, so that one choice does not light two equal cards.
	marked := func(stands func(client.Choice) bool) bool {
		index := slices.IndexFunc(marks, stands)
		if index >= 0 {
			marks = slices.Delete(marks, index, index+1)
		}
		return index >= 0
	}
	var drawn []string
	var described [][]string
	for _, card := range cards {
		pointed := marked(func(c client.Choice) bool { return standsFor(card, c) })
		if !layout.IsTable(card) && !w.Has("face") {
			drawn = append(drawn, s.plainCard(w, card, pointed))
		} else if title, words := s.face(w, card, pointed); w.String("size") == "large" && !s.inline && w.Int("columns") == 0 {
			described = append(described, []string{title, words.details})
		} else {
			drawn = append(drawn, "["+title+"]")
			s.footnote(words.name, words.details)
		}
	}
	for i := range int(min(backs, mostBacks)) {
		pointed := marked(func(c client.Choice) bool { return c.Value == nil && c.Seat == 0 && c.Key == float64(i+1) })
		drawn = append(drawn, s.framed(w, "▒▒▒", back.Reverse(pointed)))
	}
	if backs > mostBacks {
		drawn = append(drawn, Muted.Render("×"+Read(backs)))
	}
	slots, isFixed := w["slots"].(float64)
	if !isFixed {
		slots, _ = s.value(w, "slots").(float64)
	}
	for range int(max(0, min(slots, mostBacks))) - len(drawn) - len(described) {
		drawn = append(drawn, s.framed(w, " · ", Muted))
	}
	content := Stack(Wrap(Stack(Columns(described)...), s.width), flow(drawn, " ", s.width))
	if w.Int("columns") > 0 {
		if rows := Stack(Columns(slices.Collect(slices.Chunk(drawn, w.Int("columns"))))...); lipgloss.Width(rows) <= s.width {
			content = rows
		} else {
			s.Cramped = true
		}
	}
	label := Paint(Muted, s.text(w, "label"))
	switch {
	case content == "" || s.inline:
		return content
	case len(described) > 0 || strings.Contains(content, "\n"):
		return Stack(label, content)
	}
	return flow([]string{label, content}, " ", s.width)
}

func (s scope) plainCard(w widget, card any, pointed bool) string {
	style := paper.Reverse(pointed)
	name := CardName(card)
	if strings.ContainsAny(name, "♥♦") {
		style = style.Foreground(lipgloss.Color("160"))
	}
	return s.framed(w, lipgloss.PlaceHorizontal(3, lipgloss.Right, name), style)
}

func (s scope) framed(w widget, face string, style lipgloss.Style) string {
	if s.inline || s.Tight || w.String("size") == "small" || w.Int("columns") > 0 {
		return style.Render(face)
	}
	return box.Padding(0).Render(style.Render(face))
}

func faceOf(w widget) layout.Table {
	if face := w.Table("face"); face != nil {
		return face
	}
	return plainFace
}

// partsOf gives the parts of the stock face, of which a named face has only some.
func (s scope) partsOf(w widget, card any) (words worded, kind, corner, count string) {
	if name := w.String("face"); name != "" {
		words = s.word(name, card)
	} else {
		face := faceOf(w)
		s.Scope = s.With("card", card)
		words = worded{s.text(face, "title"), s.text(face, "text"), s.text(face, "color")}
		kind, corner, count = s.text(face, "kind"), s.text(face, "corner"), s.text(face, "count")
	}
	words.name = cmp.Or(words.name, CardName(card))
	return words, kind, corner, count
}

func (s scope) face(w widget, card any, pointed bool) (title string, _ worded) {
	words, kind, corner, count := s.partsOf(w, card)
	style := Bold.Reverse(pointed)
	title = words.name
	if stone := cmp.Or(s.stoneOf(words.color), namedStone(kind)); stone.text != "" {
		title, style = stone.text+" "+title, style.Background(stone.color).Foreground(inkOn(stone.color))
	} else if kind != "" {
		style = style.Foreground(kindColors[crc32.ChecksumIEEE([]byte(kind))%uint32(len(kindColors))])
	}
	title = style.Render(title)
	if corner != "" {
		title += " (" + corner + ")"
	}
	if count != "" {
		title += " ×" + count
	}
	return title, words
}
