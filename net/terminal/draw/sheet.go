package draw

import (
	"encoding/json"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// columns is a count for cards, and a list for a table.
type columns struct {
	count int
	list  []struct{ Label, Text, Color string }
}

func (c *columns) UnmarshalJSON(raw []byte) error {
	if raw[0] == '[' {
		return json.Unmarshal(raw, &c.list)
	}
	return json.Unmarshal(raw, &c.count)
}

const mostRows, mostDice = 200, 60

func (s scope) rows(w widget) (rows []scope) {
	add := func(key, row any) {
		s.key, s.row = key, row
		rows = append(rows, s)
	}
	if w.Path == nil {
		for _, seat := range s.Room.Seats {
			s.seat = seat.Seat
			add(seatValue(seat.Seat), nil)
		}
	} else if object, keyed := s.at(w.Path.one()).(map[string]any); keyed {
		for _, key := range sortedKeys(object) {
			add(key, object[key])
		}
	} else {
		for i, row := range items(s.at(w.Path.one())) {
			add(float64(i+1), row)
		}
	}
	return rows[:min(len(rows), mostRows)]
}

// sheet draws the widget table.
func (s scope) sheet(w widget) string {
	lines := [][]string{{"", ""}}
	for _, column := range w.Columns.list {
		lines[0] = append(lines[0], Paint(Muted, s.text(column.Label)))
	}
	for _, row := range s.rows(w) {
		cells := []string{"", ""}
		if w.Mark != "" && row.holds(w.Mark) {
			cells[0] = Accent.Render("▶")
		}
		if w.Path == nil {
			cells[1] = row.swatch(Read(row.key)) + " " + Clip(Names(s.Room, row.key), longestName)
		}
		for _, column := range w.Columns.list {
			cells = append(cells, Join(" ", row.swatch(row.text(column.Color)), row.text(column.Text)))
		}
		lines = append(lines, cells)
	}
	if len(lines) == 1 {
		return ""
	}
	return Stack(Paint(Muted, s.text(w.Label)), Wrap(Stack(Columns(lines)...), s.width))
}

func (s scope) dice(w widget) string {
	dice := items(s.at(w.Path.one()))
	marks := s.marksOn(w, dice)
	drawn := []string{Paint(Muted, s.text(w.Label))}
	for _, die := range dice[:min(len(dice), mostDice)] {
		mark := slices.IndexFunc(marks, func(c client.Choice) bool { return standsFor(die, c) })
		if mark >= 0 {
			marks = slices.Delete(marks, mark, mark+1)
		}
		face := "[" + Read(die) + "]"
		if object, ok := die.(map[string]any); ok {
			if face = s.swatch(Read(object["color"])) + "[" + Read(object["value"]) + "]"; filled(object["held"]) {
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
