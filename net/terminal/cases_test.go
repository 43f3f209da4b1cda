package terminal

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/internal/tablecases"
)

func withBots(t *testing.T, rules string) *player {
	p := inHall(t, serveGame(t, rules), "Ann")
	p.take(tea.WindowSizeMsg{Width: 140, Height: 50})
	p.choose("Create a room")
	p.press("enter")
	p.choose("Create the room", "Start with bots")
	return p
}

func (p *player) table() string { return p.picture(true, 100).Table }

// underCursor is the label that Enter would choose.
func (p *player) underCursor() string {
	lines := p.panelView(30, 20, p.picture(true, 100))
	_, label, _ := strings.Cut(ansi.Strip(strings.Join(lines, "  ")), "› ")
	label, _, _ = strings.Cut(label, "  ")
	return strings.TrimSpace(label)
}

// markedIn says whether a card is shown reversed in the pile with a label, and nowhere else.
func (p *player) markedIn(pile, card string) bool {
	label, marks := "", []string{}
	for line := range strings.Lines(p.table()) {
		if first, _, _ := strings.Cut(strings.TrimSpace(ansi.Strip(line)), " "); !strings.HasPrefix(first, "[") {
			label = first
		}
		for _, run := range strings.Split(line, "\x1b[") {
			if codes, text, _ := strings.Cut(run, "m"); slices.Contains(strings.Split(codes, ";"), "7") {
				marks = append(marks, label+" "+strings.TrimSpace(text))
			}
		}
	}
	return slices.Equal(marks, []string{pile + " " + card})
}

func (p *player) do(step tablecases.Step) {
	p.t.Helper()
	if step.Back {
		p.press("esc")
		return
	}
	if step.Part != "" {
		p.choose(step.Part)
	}
	if step.Lay != nil {
		p.lay(*step.Lay)
		return
	}
	if step.Typed != "" {
		p.press(step.Typed, "enter")
		return
	}
	next := "right"
	if step.Cell != "" {
		next = "space"
	} else if step.Button == "Send" {
		next = "down"
	}
	var among []string
	for ; !slices.Contains(among, p.underCursor()); p.press(next) {
		among = append(among, p.underCursor())
	}
	slices.Sort(among)
	if step.Among != nil && !slices.Equal(among, step.Among) || !slices.Contains(among, step.Name()) {
		p.t.Fatalf("for %+v, these can be chosen: %q\n%s", step, among, p.text())
	}
	for p.press(step.Cell); p.underCursor() != step.Name(); {
		p.press(next)
	}
	if step.Card != "" && !p.markedIn(step.In, step.Card) {
		p.t.Errorf("%s is not marked in %s alone:\n%q", step.Card, step.In, p.table())
	}
	p.press("enter")
	if step.Confirms != "" {
		p.see(step.Confirms, "› Cancel")
		p.choose("Confirm")
	}
}

func TestTheSharedCases(t *testing.T) {
	p := withBots(t, tablecases.Rules())
	p.take(tea.WindowSizeMsg{Width: 180, Height: 50}) // so that no answer in the log wraps
	for _, c := range tablecases.All {
		for i, play := range c.Plays {
			p.until(tablecases.Prompt(c, i), func() bool { return len(p.asks.panels) > 0 && p.asks.panels[0].ask.Prompt == tablecases.Prompt(c, i) })
			if problem := c.Misdrawn(ansi.Strip(p.table())); problem != "" {
				t.Error(problem)
			}
			for _, step := range play.Steps {
				p.do(step)
			}
			p.see(tablecases.Got(c, i))
		}
	}
}

func TestACellThatIsNotOfferedIsNeverTakenForAnother(t *testing.T) {
	p := withBots(t, `return { players = 2, layout = { widgets = { { type = "grid", path = "public.board", coordinates = true, flip = "$me" } } },
	  play = function(room)
	    room.public.board = { { "a", "b" }, { "c", 0 } }
	    return { reason = "took " .. room.players[1]:ask({ name = "move", choices = { "a1", "a2", "b2" } }) }
	  end }`)
	p.see("› a1", "   b a", "1› ·[c]")
	p.press("b1", "enter")
	p.see("b1  cannot be chosen")
	p.press("down", "left", "enter")
	p.see("Took b2")
}
