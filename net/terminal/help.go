package terminal

import (
	"context"
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// help shows how a game is played.
type help struct{ *ui }

// items leads to the help of the room's game, or in the hall to that of any.
func (h *help) items() []item {
	room := h.state.Room
	games := slices.DeleteFunc(slices.Clone(h.state.Games), func(game client.Game) bool { return !game.Help || room != nil && game.ID != room.Game })
	if len(games) == 0 {
		return nil
	}
	return []item{{label: say.T("How to play"), do: func() {
		if room != nil {
			h.show(games[0])
		} else {
			h.chooseGame(say.T("How to play"), games, h.show)
		}
	}}}
}

func (h *help) show(game client.Game) {
	server := h.config.Server
	h.fetch(func(ctx context.Context, _ *link) func() {
		help, err := server.Help(ctx, game.ID)
		return func() {
			if err != nil {
				h.complain(err.Error())
				return
			}
			h.open(say.T("How to play {title}", "title", draw.Safe(game.Title)), &pager{text: helpText(help.Markdown)}, func(any) {})
		}
	})
}

var (
	emphasis  = regexp.MustCompile(`\*\*(.+?)\*\*`)
	softBreak = regexp.MustCompile(`(\S)\n *([\pL(]|\*\*|\d+[^\d.])`)
)

// helpText leaves Markdown as it is, but for bold words, headings and the wrapping of paragraphs.
func helpText(markdown string) string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(markdown), "\n\n") {
		if !strings.HasPrefix(paragraph, "#") {
			paragraph = softBreak.ReplaceAllString(paragraph, "$1 $2")
		}
		for line := range strings.SplitSeq(paragraph, "\n") {
			line = draw.Safe(line)
			if strings.HasPrefix(line, "#") {
				line = "**" + strings.TrimLeft(line, "# ") + "**"
			}
			lines = append(lines, emphasis.ReplaceAllStringFunc(line, func(words string) string { return draw.Bold.Render(strings.Trim(words, "*")) }))
		}
		lines = append(lines, " ")
	}
	return strings.Join(lines[:len(lines)-1], "\n")
}

// pager is a control that only shows a long text.
type pager struct {
	text string
	top  int
}

func (p *pager) Update(msg tea.Msg) control.Outcome {
	switch control.KeyOf(msg) {
	case "up":
		p.top--
	case "down", "space":
		p.top++
	case "enter":
		return control.Done
	default:
		return control.Ignored
	}
	return control.Handled
}

func (p *pager) View(space control.Space) string {
	lines, height := linesOf(draw.Wrap(p.text, space.Width)), max(1, space.Height)
	p.top = max(0, min(p.top, len(lines)-height))
	return strings.Join(lines[p.top:min(len(lines), p.top+height)], "\n")
}

func (*pager) Value() any            { return nil }
func (*pager) Summary() string       { return "" }
func (*pager) Keys() string          { return say.T("arrows scroll") }
func (*pager) Pointer() draw.Pointer { return draw.Pointer{} }
