package shot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

// maxKinds bounds the pictures of rules that make up a new name for every ask.
const maxKinds = 60

// names are a short one, a long one and a wide one.
var names = []string{"Ann", "Maximiliana", "林黛玉"}

// Moment is a seat's view at one step of a game.
type Moment struct {
	// Name is the ask's, or "result", or "pause", or "position" for a scenario that stops with nobody asked.
	Name string
	// Set tells it from other moments of that name, such as "4p".
	Set string
	// Spare says that it needs no picture unless it has a flaw.
	Spare bool

	seat int
	room wire.RoomOf[json.RawMessage]
	step json.RawMessage
	// watched is the step as a watcher gets it.
	watched json.RawMessage
	weight  int
}

// Search says how to look for the moments that are worth a picture.
type Search struct {
	// Games are played, each for at most Steps steps.
	Games, Steps int
	Limits       game.Limits
	// Opening makes the opening a moment, where a scenario has no inputs.
	Opening bool
}

// selection keeps the fullest moment of each name and, as a spare, the one with the largest hand and ask.
type selection struct {
	rules  *game.Rules
	set    string
	kept   map[slot]Moment
	pinned map[string]bool
	// pauses makes a moment of a time when nobody is asked, as a display then has its most to show.
	pauses bool
}

type slot struct {
	name  string
	spare bool
}

// Moments plays a scenario's inputs, and lets bots play on from there. Where the inputs end
// is always one of the moments. If a game fails, the error comes with the moments before it.
func (s Search) Moments(ctx context.Context, rules *game.Rules, scenario playtest.Scenario, set string) ([]Moment, error) {
	a := &selection{rules: rules, set: set, kept: map[slot]Moment{}, pinned: map[string]bool{}, pauses: slices.Contains(SizesFor(rules), Display)}
	players := cmp.Or(scenario.Players, max(len(scenario.Names), len(scenario.SeatOptions), rules.Info.Players.Min))
	if err := rules.Info.Players.Check(players); err != nil {
		return nil, err
	}
	if scenario.Names == nil && scenario.Inputs == nil { // inputs may depend on names
		scenario.Players, scenario.Names = players, names[:min(len(names), players)]
	}
	if scenario.Levels == nil && scenario.Inputs == nil { // the lowest is the quickest
		scenario.Levels = slices.Repeat([]int{1}, players)
	}
	var err error
	for n := 0; n < s.Games && err == nil; n++ {
		err = s.play(ctx, a, scenario)
		scenario.Seed++
	}
	return a.moments(), err
}

func (s Search) play(ctx context.Context, a *selection, scenario playtest.Scenario) error {
	table, err := playtest.NewTable(a.rules, scenario, s.Limits, nil)
	if err != nil {
		return err
	}
	defer table.Close()
	for i, move := range scenario.Inputs {
		if refusal := table.Play(move); refusal != nil && table.Game.State() != game.Failed {
			return fmt.Errorf("input %d is refused: %s", i, refusal.Message)
		}
	}
	if len(scenario.Inputs) > 0 || s.Opening {
		a.pin(table)
	}
	for step := 0; step < s.Steps && table.Game.State() == game.Playing && ctx.Err() == nil; step++ {
		a.look(table)
		next := table.Next()
		if asks := table.Game.Asks(); len(asks) > 0 && len(table.Game.Calls()) == 0 {
			next = game.Input{Kind: game.BotTurn, Seat: asks[0].Seat, ID: asks[0].ID}
		}
		if next.At == game.Never {
			break
		}
		_ = table.Step(next) // a bot that is refused fails the game
	}
	if failure := table.Game.Failure(); failure != nil {
		return fmt.Errorf("the game with seed %d failed: %s", scenario.Seed, game.Report(failure))
	}
	a.look(table)
	if len(a.kept) == 0 {
		a.offer(table, "position", 1)
	}
	return ctx.Err()
}

// pin keeps the present moment, whatever comes later.
func (a *selection) pin(table *playtest.Table) {
	a.look(table)
	if len(a.kept) == 0 && table.Game.State() == game.Playing {
		a.offer(table, "position", 1)
	}
	for at := range a.kept {
		a.pinned[at.name] = true
	}
}

func (a *selection) look(table *playtest.Table) {
	if table.Game.Result() != nil {
		a.offer(table, "result", 1)
	}
	if a.pauses && table.Game.State() == game.Playing && len(table.Game.Asks()) == 0 {
		a.offer(table, "pause", 1)
	}
	seen := map[string]bool{}
	for _, ask := range table.Game.Asks() {
		if !seen[ask.Name] {
			seen[ask.Name] = true
			a.offer(table, cmp.Or(ask.Name, "ask"), ask.Seat)
		}
	}
}

func (a *selection) offer(table *playtest.Table, name string, seat int) {
	if _, known := a.kept[slot{name, false}]; a.pinned[name] || !known && len(a.kept) >= 2*maxKinds && name != "result" {
		return
	}
	step := table.Game.Snapshot(seat, table.Now())
	var sent struct {
		Asks, Result json.RawMessage
		View         struct{ Public, Private json.RawMessage }
	}
	_ = json.Unmarshal(step, &sent) // the game wrote it
	own := len(sent.Asks) + len(sent.Result) + len(sent.View.Private)
	for spare, weight := range map[bool]int{false: own + len(sent.View.Public), true: own} {
		if at := (slot{name, spare}); weight > a.kept[at].weight {
			a.kept[at] = Moment{Name: name, Set: a.set, Spare: spare, seat: seat, room: roomOf(a.rules, table), step: step, weight: weight,
				watched: table.Game.Snapshot(game.Watcher, table.Now())}
		}
	}
}

func (a *selection) moments() []Moment {
	all := slices.DeleteFunc(slices.Collect(maps.Values(a.kept)), func(m Moment) bool {
		return m.Spare && slices.Equal(m.step, a.kept[slot{m.Name, false}].step)
	})
	slices.SortFunc(all, func(a, b Moment) int { return cmp.Compare(a.label(), b.label()) })
	return all
}

func (m Moment) label() string {
	if m.Spare {
		return m.Name + "-" + m.Set + "-other"
	}
	return m.Name + "-" + m.Set
}

// on returns the moment as a screen gets it. The page's own user is called "user".
func (m Moment) on(size Size) Moment {
	switch size {
	case Display:
		m.room.Display, m.room.Code, m.seat, m.step = "user", "BCDF", game.Watcher, m.watched
	case BesideDisplay:
		m.room.Display = "another"
	}
	return m
}

// roomOf describes a table as the hall would. The page gives it its id.
func roomOf(rules *game.Rules, table *playtest.Table) wire.RoomOf[json.RawMessage] {
	info, header := rules.Info, table.Record.Header
	room := wire.RoomOf[json.RawMessage]{
		Game: info.ID, Title: info.Title, Version: info.Version, Layout: info.Layout, State: wire.Playing, Host: 1, Rated: true,
		SeatCount: len(header.Seats), Options: header.Options, TurnSeconds: header.TurnSeconds, Result: table.Game.Result(),
	}
	if room.Result != nil {
		room.State = wire.Finished
	}
	for i, seat := range header.Seats {
		room.Seats = append(room.Seats, wire.Seat{Seat: i + 1, Name: seat.Name, Bot: seat.Bot, Online: true, Options: seat.Options})
	}
	return room
}
