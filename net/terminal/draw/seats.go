package draw

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

// longestName is in columns, of which a name may have 64.
const longestName = 20

// Names says a seat number of a room, or a list of them, as names.
func Names(room *client.Room, seats any) string {
	return Safe(layout.NameSeats(seatNames(room), seats))
}

func seatNames(room *client.Room) (names []string) {
	for _, seat := range room.Seats {
		names = append(names, seat.Name)
	}
	return names
}

func (s scope) atSeat(seat client.Seat) scope {
	s.Seat, s.inline = seat.Seat, true
	return s
}

// nameplate says whose seat it is, and whether it is their turn.
func (s scope) nameplate(w widget, seat client.Seat) string {
	turn, token, style := " ", Muted.Render(strconv.Itoa(seat.Seat)), Bold
	if len(s.Room.Seats) > 9 && seat.Seat <= 9 {
		token = " " + token
	}
	if s.Result == nil && slices.Contains(s.values(w, "turn"), any(float64(seat.Seat))) {
		turn, style = Accent.Render("▶"), Accent.Bold(true)
	}
	if w.Has("answered") && slices.Contains(s.Answered, seat.Seat) {
		turn = Good.Render("✓")
	}
	if colors := w.Strings("pieces"); seat.Seat <= len(colors) {
		stone := namedStone(s.Text(colors[seat.Seat-1]))
		token = ink{" " + stone.text, stone.color}.on(wood, 3)
	} else if slices.ContainsFunc(s.widgets, isBoard) {
		token += " " + s.swatch(strconv.Itoa(seat.Seat))
	}
	if s.Holds(w.String("out")) {
		turn, style = Muted.Render("×"), Muted
	}
	pointed := s.takes(w) && slices.ContainsFunc(s.Pointer.Choices, func(c client.Choice) bool { return c.Seat == seat.Seat })
	return turn + " " + Join(" ", token, style.Reverse(pointed).Render(Clip(Safe(seat.Name), longestName)), Presence(seat, s.You))
}

// MarkedName is a user's name within a text.
func MarkedName(name string, botAccount bool) string {
	if botAccount {
		return say.T("{name} (bot)", "name", Safe(name))
	}
	return Safe(name)
}

// Presence says who is behind a seat, unless it is another person who is there.
func Presence(seat client.Seat, yours []int) string {
	switch {
	case slices.Contains(yours, seat.Seat):
		return Good.Render(say.T("you"))
	case seat.IsBotAccount() && !seat.Online:
		return Join(" ", Muted.Render(say.T("bot")), Bad.Render(say.T("offline")))
	case seat.Bot && !seat.Online:
		return Muted.Render(say.T("left"))
	case seat.IsBotAccount() || seat.Bot && !strings.HasPrefix(seat.Name, "Bot "):
		return Muted.Render(say.T("bot"))
	case !seat.Online:
		return Bad.Render(say.T("offline"))
	}
	return ""
}

func (s scope) seatRow(w widget) string {
	var plates []string
	for _, seat := range s.Room.Seats {
		plates = append(plates, s.atSeat(seat).nameplate(w, seat))
	}
	return flow(plates, "  ", min(s.width, 48))
}

// seats draws a line for each seat, since a ring would not fit a terminal.
func (s scope) seats(w widget) string {
	center := flow(s.each(w.Tables("center")), "   ", s.width)
	if len(w.Tables("each"))+len(w.Tables("front")) == 0 {
		return s.stack(s.seatRow(w), center)
	}
	rows := make([][]string, len(s.Room.Seats))
	for i, seat := range s.Room.Seats {
		at := s.atSeat(seat)
		at.width -= 4
		rows[i] = slices.Concat([]string{at.nameplate(w, seat)}, at.cells(w.Tables("each")), at.cells(w.Tables("front")))
		if at.Holds(w.String("out")) {
			for column := 1; column < len(rows[i]); column++ {
				rows[i][column] = Paint(Muted, ansi.Strip(rows[i][column]))
			}
		}
	}
	lines := s.seatLines(rows)
	if w.String("arrange") != "sides" {
		return s.stack(Stack(lines...), center)
	}
	near := max(1, s.Me) - 1
	return s.stack(Stack(slices.Concat(lines[:near], lines[near+1:])...), center, lines[near])
}

// cells gives one column to neighbours of a type that each have a condition, such as
// the viewer's cards and the others' backs.
func (s scope) cells(widgets []widget) (cells []string) {
	for i, block := range s.each(widgets) {
		if w := widgets[i]; i > 0 && w.Has("when") && widgets[i-1].Has("when") && w.Type() == widgets[i-1].Type() {
			cells[len(cells)-1] = flow([]string{cells[len(cells)-1], block}, " ", s.width)
		} else {
			cells = append(cells, block)
		}
	}
	return cells
}

// seatLines lines up as many columns as fit, and lets the rest run on.
func (s scope) seatLines(rows [][]string) []string {
	for count := len(rows[0]); ; count-- {
		heads := make([][]string, len(rows))
		for i, row := range rows {
			heads[i] = row[:count]
		}
		lines := Columns(heads)
		if all := Stack(lines...); count > 1 && (lipgloss.Width(all) > s.width || lipgloss.Height(all) > len(rows)) {
			continue
		}
		aligned := lipgloss.Width(Stack(lines...))
		for i, row := range rows {
			rest := flow(row[count:], "  ", s.width-4)
			if lipgloss.Height(rest) == 1 && aligned+2+lipgloss.Width(rest) <= s.width {
				lines[i] = strings.TrimRight(Fit(lines[i], aligned+2)+rest, " ")
			} else if rest != "" {
				lines[i], s.Cramped = Stack(lines[i], indent(rest, "    ")), true
			}
		}
		return lines
	}
}
