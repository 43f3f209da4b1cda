package control

import (
	"math"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// Text is a line of text.
type Text struct{ input textinput.Model }

// NewText makes a line of at most so many characters.
func NewText(most int) *Text {
	input := textinput.New()
	input.Prompt, input.CharLimit = "", most
	input.SetStyles(textinput.Styles{})
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes
	input.Focus()
	return &Text{input}
}

// NewPassword makes a line that shows only how long it is.
func NewPassword() *Text {
	t := NewText(0)
	t.input.EchoMode, t.input.EchoCharacter = textinput.EchoPassword, '*'
	return t
}

// SetValue replaces the text.
func (t *Text) SetValue(text string) { t.input.SetValue(draw.Safe(text)) }

func (t *Text) String() string { return t.input.Value() }

// Update is Control's.
func (t *Text) Update(msg tea.Msg) Outcome {
	switch KeyOf(msg) {
	case "enter":
		return Done
	case "esc", "up", "down":
		return Ignored
	}
	if paste, ok := msg.(tea.PasteMsg); ok && t.input.EchoMode != textinput.EchoPassword {
		msg = tea.PasteMsg{Content: draw.Safe(paste.Content)}
	}
	t.input, _ = t.input.Update(msg) // its commands only blink the cursor
	return Handled
}

// View is Control's.
func (t *Text) View(space Space) string {
	if !space.Focused {
		return "› " + t.Summary()
	}
	if width := max(1, space.Width-4); width != t.input.Width() {
		t.input.SetWidth(width)
	}
	return "› " + t.input.View()
}

// Value is Control's.
func (t *Text) Value() any { return t.String() }

// Summary is Control's.
func (t *Text) Summary() string {
	if t.input.EchoMode == textinput.EchoPassword {
		return strings.Repeat("*", len([]rune(t.String())))
	}
	return draw.Safe(t.String())
}

// Keys is Control's.
func (t *Text) Keys() string { return say.T("type · enter confirms") }

// Pointer is Control's.
func (t *Text) Pointer() draw.Pointer { return draw.Pointer{} }

// number is typed, or stepped with the arrows.
type number struct {
	client.Number
	digits string
	// typing is false until the first digit, which replaces what was there.
	typing, refused bool
}

func newNumber(shape client.Number, preset any) *number {
	n := &number{Number: shape}
	value, given := preset.(float64)
	if !given {
		value = shape.Min
	}
	n.set(value)
	return n
}

// nearest is the allowed number that is closest to a value.
func (n *number) nearest(value float64) float64 {
	steps := max(0, min(math.Round((value-n.Min)/n.Step), math.Floor((n.Max-n.Min)/n.Step+1e-6)))
	value = n.Min + steps*n.Step
	if n.Step != math.Trunc(n.Step) && n.Step > 1e-9 && math.Abs(value) < 1e6 {
		return math.Round(value*1e9) / 1e9 // 0.1 + 0.2 is 0.3
	}
	return value
}

func (n *number) set(value float64) { n.digits, n.typing = draw.Read(n.nearest(value)), false }

func (n *number) Update(msg tea.Msg) Outcome {
	value, err := strconv.ParseFloat(n.digits, 64)
	n.refused = false
	switch key, text := KeyOf(msg), TextOf(msg); {
	case key == "up" || key == "right":
		n.set(value + n.Step)
	case key == "down" || key == "left":
		n.set(value - n.Step)
	case key == "home":
		n.set(n.Min)
	case key == "end":
		n.set(n.Max)
	case key == "backspace":
		n.digits, n.typing = n.digits[:max(0, len(n.digits)-1)], true
	case key == "enter":
		n.refused = err != nil || math.Abs(n.nearest(value)-value) > n.Step*1e-6
		if !n.refused {
			return Done
		}
		n.typing = false
	case text != "" && strings.Trim(text, "0123456789.-") == "":
		if !n.typing {
			n.digits, n.typing = "", true
		}
		n.digits += text
	default:
		return Ignored
	}
	return Handled
}

func (n *number) View(space Space) string {
	allowed, style := say.T("from {min} to {max}", "min", draw.Read(n.Min), "max", draw.Read(n.Max)), draw.Muted
	if n.Step != 1 {
		allowed = say.T("{range} in steps of {step}", "range", allowed, "step", draw.Read(n.Step))
	}
	if n.refused {
		allowed, style = say.T("must be {range}", "range", allowed), draw.Bad
	}
	return "› " + cursorOn(" "+n.digits+" ", space) + "  " + style.Render(allowed)
}

func (n *number) Value() any {
	value, _ := strconv.ParseFloat(n.digits, 64) // Done has checked it
	return value
}

func (n *number) Summary() string { return n.digits }

func (n *number) Keys() string { return say.T("type, arrows, home or end · enter confirms") }

func (n *number) Pointer() draw.Pointer { return draw.Pointer{} }
