package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Played is a game that people played, and that is over.
type Played struct {
	wire.Record
	// Problem is the error of a game that failed.
	Problem  string
	Comments []Comment
	// Load fetches its rules and its journal. It may be called on any goroutine.
	Load func() (*game.Rules, game.Record, error)
	// Mask takes the names of deleted players out of a text.
	Mask func(string) string
}

// ErrRunning is Load's error for a game that is no longer over.
var ErrRunning = errors.New("the game is running")

// Playtests is what only people's games tell.
type Playtests struct {
	// Abandoned games count in Games, and those that are Running do not.
	Abandoned  int          `json:"abandoned"`
	Running    int          `json:"running"`
	Versions   []Version    `json:"versions"`
	Asks       []AskTimes   `json:"asks"`
	Departures []Departures `json:"departures"`
	// Commented lists the games that have comments, the latest first.
	Commented []Commented `json:"commented"`
}

// Version counts the games on one version of the rules.
type Version struct {
	Version string `json:"version"`
	Games   int    `json:"games"`
	// First and Last are when those began.
	First time.Time `json:"first"`
	Last  time.Time `json:"last"`
}

// Commented is a game with what its players said of it.
type Commented struct {
	ID       string     `json:"id"`
	Version  string     `json:"version"`
	Began    time.Time  `json:"began"`
	State    game.State `json:"state"`
	Players  []string   `json:"players"`
	Winners  []int      `json:"winners"`
	Moves    int        `json:"moves"`
	Comments []Comment  `json:"comments"`
}

// Comment is what the person in a seat said.
type Comment struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	Text string `json:"text"`
}

// Review replays games on all cores, and reports on them. They come oldest first.
// If ctx ends first, the report covers those replayed so far.
func Review(ctx context.Context, gameID string, games []Played, limits game.Limits, progress func(games int)) *Report {
	tally, habits, people := newTally(), newHabitCounts(), &Playtests{Versions: []Version{}, Commented: []Commented{}}
	title, version := gameID, ""
	inOrder(ctx, len(games), func(i int) trial { return replay(games[i], limits) }, func(i int, result trial) bool {
		if progress != nil {
			progress(i + 1)
		}
		if result.running {
			people.Running++
			return true
		}
		tally.add(result)
		habits.add(result.habits)
		people.add(games[i], result)
		title, version = cmp.Or(result.title, title), games[i].Version
		return true
	})
	people.Asks, people.Departures = habits.summarize()
	slices.Reverse(people.Commented)
	report := tally.report()
	report.Game, report.Title, report.Version, report.Wanted = gameID, title, version, len(games)-people.Running
	report.Warnings, report.Playtests = []Warning{}, people
	return report
}

func (p *Playtests) add(played Played, result trial) {
	if result.abandoned {
		p.Abandoned++
	}
	began := time.UnixMilli(played.StartedAt).Truncate(time.Second)
	index := slices.IndexFunc(p.Versions, func(v Version) bool { return v.Version == played.Version })
	if index < 0 {
		index, p.Versions = len(p.Versions), append(p.Versions, Version{Version: played.Version, First: began})
	}
	p.Versions[index].Games++
	p.Versions[index].Last = began
	if len(played.Comments) == 0 {
		return
	}
	commented := Commented{
		ID: played.ID, Version: played.Version, Began: began, State: played.State,
		Winners: append([]int{}, result.winners...), Moves: result.moves, Comments: played.Comments,
	}
	for _, seat := range played.Seats {
		commented.Players = append(commented.Players, seat.Name)
	}
	p.Commented = append(p.Commented, commented)
}

// replay never opens the journal of a game that failed, since that may be revived and go on.
func replay(played Played, limits game.Limits) trial {
	if played.State == game.Failed {
		message, _, _ := strings.Cut(played.Mask(played.Problem), "\n")
		place, _, _ := strings.Cut(message, " ")
		return trial{problem: &Problem{Kind: ScriptError, Message: message, Game: played.ID, cause: place}}
	}
	unreadable := func(err error) trial {
		return trial{problem: &Problem{Kind: ReplayDiffers, Message: played.Mask(err.Error()), Game: played.ID}}
	}
	rules, record, err := played.Load()
	if errors.Is(err, ErrRunning) {
		return trial{running: true}
	} else if err != nil {
		return unreadable(err)
	}
	g := game.New(rules, record.Header, game.Config{Limits: limits})
	defer g.Close()
	offers, habits := newOffers(len(record.Header.Seats)), newHabits(record.Header)
	for step, entry := range game.Standing(record.Entries) {
		offers.before(g, entry.Input)
		habits.note(g, entry)
		if _, err := g.Redo(step, entry); err != nil {
			return unreadable(err)
		}
		habits.watchAsks(g)
		if (entry.Kind == game.Answer || entry.Kind == game.Pass) && !entry.Undone() {
			offers.note(entry)
		}
	}
	result := outcomeOf(g, played.Result)
	result.title, result.abandoned, result.moves, result.habits = rules.Info.Title, played.State != game.Finished, habits.moves, habits
	result.offers, result.levels = map[choiceKey]*offer{}, kindsOfPlayer(played.Seats)
	for key, it := range offers.end() {
		key.Name = played.Mask(key.Name)
		result.offers[key] = it
	}
	return result
}

// kindsOfPlayer lists the seats of people and of each level of bot, if there were bots.
func kindsOfPlayer(seats []game.Seat) map[string][]int {
	if !slices.ContainsFunc(seats, func(seat game.Seat) bool { return seat.Bot }) {
		return nil
	}
	kinds := map[string][]int{}
	for i, seat := range seats {
		kind := "people who played with bots"
		if seat.Bot {
			kind = fmt.Sprint("level ", max(0, cmp.Or(seat.Level, game.DefaultLevel)))
		}
		kinds[kind] = append(kinds[kind], i+1)
	}
	return kinds
}
