package draw

import (
	"math"
	"slices"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/scripts/layout"
)

// Scene is a game as one player looks at it.
type Scene struct {
	*client.State
	// Me is the seat that is being played, or 0 for a watcher.
	Me      int
	Pointer Pointer
	// Tight saves lines: no blank ones, and no boxes round cards.
	Tight bool
}

// Pointer is the answer that a player is about to give, to be marked on the table.
type Pointer struct {
	Ask string
	// Keys are those of the parts and stages that lead to what is being chosen.
	Keys []string
	// Grid is not nil while a Cell is being chosen.
	Grid *client.Grid
	Cell client.Cell
	// Piece holds the cells under a piece that is being laid at Cell.
	Piece []client.Cell
	// Barred says whether that piece may not cover a cell.
	Barred func(client.Cell) bool
	// Choices are the one under the cursor, and those picked so far, of all that are Offered.
	Choices, Offered []client.Choice
	// Held are the answers to the earlier stages.
	Held []any
}

// Picture is a drawn Scene.
type Picture struct {
	Table string
	// Phase is the banner, which belongs at the top of the screen.
	Phase string
	// EndsAt is the banner's deadline, or zero.
	EndsAt time.Time
	// HasCell says that the table shows the Pointer's cell.
	HasCell bool
	// Axes are those of the grid that does.
	Axes Axes
	// Cramped says that a seat took more than a line, or a grid lost columns.
	Cramped bool
}

type canvas struct {
	Scene
	Picture
	// footnotes are the texts of the cards that are drawn by title alone.
	footnotes []string
	whole     layout.Table
	widgets   []widget // all of the layout's
	// wholePile says that some cards are all the choices offered. Others that equal
	// one then do not stand for it: the Silver in the market is not that in the hand.
	wholePile bool
}

// Draw draws a game within a width.
func (scene Scene) Draw(width int) Picture {
	whole := layout.Parse(scene.Room.Layout)
	c := canvas{Scene: scene, whole: whole, widgets: layout.Widgets(whole)}
	c.draw(whole.Tables("widgets"), width)
	if c.wholePile {
		c = canvas{Scene: scene, whole: whole, widgets: c.widgets, wholePile: true}
		c.draw(whole.Tables("widgets"), width)
	}
	return c.Picture
}

func (c *canvas) draw(widgets []widget, width int) {
	s := c.scope(width)
	blocks := []string{s.scoreSheet()}
	if !hasSeats(widgets) {
		blocks = append(blocks, s.seatRow(widget{}))
	}
	// A board is a long list here, which would push the player's hand out of sight.
	boards := slices.DeleteFunc(slices.Clone(widgets), func(w widget) bool { return !isBoard(w) })
	others := slices.DeleteFunc(slices.Clone(widgets), isBoard)
	blocks = append(blocks, s.each(append(others, boards...))...)
	if len(widgets) == 0 {
		blocks = append(blocks, s.plainView()...)
	}
	s.Picture.Table = s.stack(append(blocks, Paint(Muted, Wrap(Stack(s.footnotes...), width)))...)
}

func (s scope) stack(blocks ...string) string {
	if s.Tight {
		return Stack(blocks...)
	}
	return Join("\n\n", blocks...)
}

func (s scope) each(widgets []widget) []string {
	blocks := make([]string, len(widgets))
	for i, w := range widgets {
		if s.Shows(w) {
			blocks[i] = s.widget(w)
		}
	}
	return blocks
}

func (s scope) widget(w widget) string {
	switch w.Type() {
	case "banner":
		return s.banner(w)
	case "text":
		return s.line(s.text(w, "text"), w.String("style"))
	case "list":
		return s.list(w)
	case "counter":
		return s.counter(w)
	case "row", "column", "tabs":
		return s.group(w)
	case "grid":
		return s.grid(w, s.value(w, "path"))
	case "cards":
		return s.cards(w)
	case "board":
		return s.board(w)
	case "dice":
		return s.dice(w)
	case "table":
		return s.sheet(w)
	case "seats":
		return s.seats(w)
	}
	return Wrap(Paint(Muted, s.text(w, "label")), s.width) // an image, or any other that a terminal cannot draw
}

// banner hands the first one to the top of the screen, and draws any other in place.
func (s scope) banner(w widget) string {
	text := Join(" · ", Paint(Bold, s.text(w, "text")), s.text(w, "detail"))
	if s.Phase != "" || s.inline {
		return Wrap(text, s.width)
	}
	s.Phase, s.EndsAt = text, s.endOf(w)
	return ""
}

// endOf turns the game time of a widget's ends_at into this machine's, or zero.
func (s scope) endOf(w widget) time.Time {
	seconds, ok := s.value(w, "ends_at").(float64)
	if !ok {
		return time.Time{}
	}
	return s.Epoch.Add(time.Duration(seconds * float64(time.Second)))
}

func badge(text string) string {
	if text == "" {
		return ""
	}
	return Warning.Render("[" + text + "]")
}

func (s scope) line(text, style string) string {
	switch style {
	case "title":
		text = Paint(Bold, text)
	case "muted":
		text = Paint(Muted, text)
	case "badge":
		text = badge(text)
	}
	return Wrap(text, s.width)
}

// ticker shows as many of the last items as fit a line.
func (s scope) ticker(w widget) (line string) {
	for _, item := range slices.Backward(s.values(w, "path")) {
		longer := Join("  ", Read(item), line)
		if line != "" && lipgloss.Width(longer) > min(s.width, tickerWidth) {
			break
		}
		line = longer
	}
	return Clip(line, s.width)
}

const tickerWidth = 48

func (s scope) list(w widget) string {
	if w.String("style") == "ticker" {
		return s.ticker(w)
	}
	var lines []string
	for _, item := range s.values(w, "path") {
		if w.String("style") == "badges" {
			lines = append(lines, badge(Read(item)))
		} else {
			lines = append(lines, Wrap("• "+Read(item), s.width))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	if w.String("style") == "badges" && s.inline {
		return flow(lines, " ", s.width)
	}
	lines = slices.Insert(lines, 0, Paint(Muted, s.text(w, "label")))
	if w.String("style") == "badges" {
		return flow(lines, " ", s.width)
	}
	return Stack(lines...)
}

func (s scope) counter(w widget) string {
	value := s.value(w, "path")
	if end := s.endOf(w); !end.IsZero() && s.Result == nil {
		value = time.Until(end).Round(time.Second).Seconds()
	} else if at, running := s.value(w, "ends_at").(float64); running {
		value = max(0, math.Round(at-s.Now)) // where the game's end stopped it
	}
	if value == nil {
		return ""
	}
	text := Read(value)
	if seconds, ok := value.(float64); ok && w.String("icon") == "clock" {
		text = Clock(seconds)
	}
	return Join(" ", Paint(Muted, s.text(w, "label")), Bold.Render(text))
}

var box = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.BrightBlack).Padding(0, 1)

func (s scope) group(w widget) string {
	boxed := w.Flag("panel") && !s.inline && !s.Tight
	if boxed {
		s.width -= box.GetHorizontalFrameSize()
	}
	var blocks []string
	if w.Has("each") {
		blocks = s.repeats(w)
	} else {
		blocks = s.each(w.Tables("widgets"))
	}
	content := Stack(blocks...)
	if w.Type() == "row" || s.inline {
		content = flow(blocks, "  ", s.width)
	}
	if content != "" {
		content = Stack(Paint(Muted, s.text(w, "label")), content)
	}
	if boxed {
		return Paint(box, content)
	}
	return content
}

// repeats draws a group's widgets for each item: one under another in a row, and side by side in a column.
func (s scope) repeats(w widget) (blocks []string) {
	for _, item := range s.Repeats(w) {
		s.Scope = item
		if drawn := s.each(w.Tables("widgets")); w.Type() == "column" || s.inline {
			blocks = append(blocks, flow(drawn, "  ", s.width))
		} else {
			blocks = append(blocks, Stack(drawn...))
		}
	}
	return blocks
}
