package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const minuteLayout = "2006-01-02 15:04"

func (r *Report) playedHeadline() string {
	text := fmt.Sprintf("%s that people played", count(r.Games, "game"))
	if r.Games < r.Wanted {
		text += fmt.Sprintf(", stopped short of %d", r.Wanted)
	}
	if r.Games > 0 {
		text += fmt.Sprintf(": %d finished, %d abandoned", r.Finished, r.Abandoned)
	}
	if len(r.Problems) > 0 {
		text += fmt.Sprintf(", %d met a problem", r.Games-r.Finished-r.Abandoned)
	}
	if r.Running > 0 {
		text += fmt.Sprintf(". Left out: %d still running", r.Running)
	}
	return text + "."
}

// Title is the ask's name, and says so if it is of daily games.
func (a AskTimes) Title() string {
	if a.Daily {
		return a.Ask + ", in daily games"
	}
	return a.Ask
}

// Place says where the people left.
func (d Departures) Place() string {
	switch {
	case d.Ask == "":
		return "while nobody was asked"
	case d.Waiting:
		return fmt.Sprintf("while waiting for another's %q", d.Ask)
	}
	return fmt.Sprintf("when asked %q", d.Ask)
}

// Summary says how many left, where, and how far into the game.
func (d Departures) Summary() string {
	after := count(int(d.Moves.Median), "move")
	if d.Moves.Min < d.Moves.Max {
		after = fmt.Sprintf("%s to %s moves (median %s)", moves(d.Moves.Min), moves(d.Moves.Max), moves(d.Moves.Median))
	}
	return fmt.Sprintf("%s %s, after %s", count(d.People, "player"), d.Place(), after)
}

// Summary says when the version was played.
func (v Version) Summary() string {
	return fmt.Sprintf("%s, from %s to %s", count(v.Games, "game"), v.First.Format(minuteLayout), v.Last.Format(minuteLayout))
}

// Summary says who played the game, and how it went.
func (c Commented) Summary() string {
	players := slices.Clone(c.Players)
	for _, seat := range c.Winners {
		players[seat-1] += " (won)"
	}
	ending := fmt.Sprintf("%s after %s", c.State, count(c.Moves, "move"))
	if c.State == game.Failed {
		ending = string(c.State)
	}
	return fmt.Sprintf("%s, rules %s, %s: %s", c.Began.Format(minuteLayout), c.Version, ending, strings.Join(players, ", "))
}

func (p *Playtests) write(text *strings.Builder) {
	section := func(heading string, lines int, line func(i int) string) {
		if lines == 0 {
			return
		}
		text.WriteString(heading + "\n")
		for i := range lines {
			fmt.Fprintf(text, "  %s\n", line(i))
		}
		text.WriteString("\n")
	}
	section("Thinking time\n    median  95% within  replies  timeouts", len(p.Asks), func(i int) string {
		a := p.Asks[i]
		return fmt.Sprintf("%8s  %10s  %7d  %8d  %s", thinking(a.Seconds.Median, a.Replies), thinking(a.Seconds.P95, a.Replies), a.Replies, a.Timeouts, a.Title())
	})
	section("Where people left", len(p.Departures), func(i int) string { return p.Departures[i].Summary() })
	section("Comments", len(p.Commented), func(i int) string {
		lines := p.Commented[i].ID + ", " + p.Commented[i].Summary()
		for _, comment := range p.Commented[i].Comments {
			lines += fmt.Sprintf("\n    %s, seat %d: %s", comment.Name, comment.Seat, comment.Text)
		}
		return lines
	})
	section("Versions of the rules", len(p.Versions), func(i int) string { return p.Versions[i].Version + "  " + p.Versions[i].Summary() })
}

// thinking gives tenths of a second, where those matter.
func thinking(seconds float64, replies int) string {
	switch {
	case replies == 0:
		return "-"
	case seconds < time.Minute.Seconds():
		return fmt.Sprintf("%.1fs", seconds)
	}
	return duration(seconds)
}
