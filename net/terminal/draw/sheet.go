package draw

import (
	"cmp"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

const mostRows, mostDice = 200, 60

// sheet draws the widget table.
func (s scope) sheet(w widget) string {
	lines, columns, rows := [][]string{{"", ""}}, w.Tables("columns"), s.Each(w)
	for _, column := range columns {
		lines[0] = append(lines[0], Paint(Muted, s.text(column, "label")))
	}
	row := s
	for _, drawn := range rows[:min(len(rows), mostRows)] {
		row.Scope = drawn
		cells := []string{"", ""}
		if row.Holds(w.String("mark")) {
			cells[0] = Accent.Render("▶")
		}
		if !w.Has("path") {
			cells[1] = row.swatch(Read(row.At("key"))) + " " + Clip(Names(s.Room, row.At("key")), longestName)
		}
		for _, column := range columns {
			cells = append(cells, Join(" ", row.swatch(row.text(column, "color")), row.text(column, "text")))
		}
		lines = append(lines, cells)
	}
	if len(lines) == 1 {
		return ""
	}
	return Stack(Paint(Muted, s.text(w, "label")), Wrap(Stack(Columns(lines)...), s.width))
}

func (s scope) dice(w widget) string {
	dice := s.values(w, "path")
	marks := s.marksOn(w, dice)
	drawn := []string{Paint(Muted, s.text(w, "label"))}
	for _, die := range dice[:min(len(dice), mostDice)] {
		mark := slices.IndexFunc(marks, func(c client.Choice) bool { return standsFor(die, c) })
		if mark >= 0 {
			marks = slices.Delete(marks, mark, mark+1)
		}
		name := s.nameOnFace(w.String("face"), die)
		face := "[" + cmp.Or(name, Read(die)) + "]"
		if object, ok := die.(map[string]any); ok {
			face = s.swatch(Read(object["color"])) + "[" + cmp.Or(name, Read(object["value"])) + "]"
			if layout.IsFilled(object["held"]) {
				face += " " + say.T("held")
			}
		}
		drawn = append(drawn, lipgloss.NewStyle().Bold(true).Reverse(mark >= 0).Render(face))
	}
	if len(drawn) == 1 {
		return ""
	}
	return flow(drawn, " ", s.width)
}
