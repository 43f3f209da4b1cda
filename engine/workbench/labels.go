package workbench

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

// labels holds answers by step, with each choice's name in place of its position.
// Only an open ask knows those names, so they are noted as the steps run.
type labels map[int]string

func (l labels) note(step int, entry game.Entry, label game.Labeller) {
	if entry.Value != nil {
		l[step] = asLua(label(entry.Value))
	}
}

// follow returns an observer for a replay of entries.
func (l labels) follow(entries []game.Entry) playtest.Observer {
	next := 0
	return func(g *game.Game, _ game.Output) {
		next++
		if next < len(entries) {
			l.note(next, entries[next], g.LabellerFor(entries[next].Input))
		}
	}
}

// labelsOfLine runs the whole line if the table has run only a part of it.
func (s *session) labelsOfLine() labels {
	if s.labels == nil {
		s.labels = labels{}
		if table, err := playtest.Resume(s.rules(), s.record, s.gameConfig(), s.labels.follow(s.record.Entries)); err == nil {
			table.Close()
		}
	}
	return s.labels
}

func asLua(value json.RawMessage) string {
	return fmt.Sprintf("%.200s", strings.Join(strings.Fields(literal.Format(literal.FromJSON(value), "")), " "))
}
