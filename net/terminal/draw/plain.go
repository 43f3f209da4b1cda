package draw

import (
	"maps"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

// plainView draws a game that has no layout.
func (s scope) plainView() []string {
	public := maps.Clone(s.Public())
	if phase, ok := public["phase"].(string); ok {
		s.Phase = Paint(Bold, Safe(phase))
		delete(public, "phase")
	}
	section := func(title string, object map[string]any) string {
		if len(object) == 0 {
			return ""
		}
		return Stack(Accent.Render(title), s.plainObject(object))
	}
	result := maps.Clone(s.Result)
	delete(result, "winners")
	delete(result, "reason")
	if len(s.Verdict().Losers) > 0 {
		delete(result, "losers")
	}
	if len(s.Verdict().ScoreSheet) > 0 {
		delete(result, "score_sheet")
	}
	return []string{s.plainObject(public), section(say.T("Only you see"), s.Private(s.Me)), section(say.T("Result"), result)}
}

// plainObject lets short values share lines, and puts the larger ones below.
func (s scope) plainObject(object map[string]any) string {
	var short, long []string
	inner := s
	inner.width -= 2
	for _, key := range layout.SortedKeys(object) {
		label, value := Muted.Render(Label("", key)+":"), inner.plain(object[key])
		_, isObject := object[key].(map[string]any)
		if isObject && value != "" || strings.Contains(value, "\n") || lipgloss.Width(label+" "+value) > s.width {
			long = append(long, Stack(label, indent(value, "  ")))
		} else if value != "" {
			short = append(short, label+" "+value)
		}
	}
	return Stack(flow(short, "   ", min(s.width, 48)), Stack(long...))
}

func (s scope) plain(value any) string {
	list, _ := value.([]any)
	object, _ := value.(map[string]any)
	switch {
	case isGrid(list):
		return s.grid(widget{}, list)
	case slices.ContainsFunc(list, layout.IsTable):
		rows := make([][]string, len(list))
		for i, item := range list {
			rows[i] = []string{Muted.Render(Read(float64(i+1)) + "."), Read(item)}
		}
		return Wrap(Stack(Columns(rows)...), s.width)
	case slices.ContainsFunc(slices.Collect(maps.Values(object)), layout.IsTable):
		return s.plainObject(object)
	}
	return Wrap(Read(value), s.width)
}

// isGrid says whether a list is rows of short values, all of one length.
func isGrid(rows []any) bool {
	const longestCell = 6
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(row any) bool {
		cells, _ := row.([]any)
		return len(cells) < 2 || len(cells) != len(layout.AsList(rows[0])) ||
			slices.ContainsFunc(cells, func(cell any) bool { return layout.IsTable(cell) || lipgloss.Width(Read(cell)) > longestCell })
	})
}
