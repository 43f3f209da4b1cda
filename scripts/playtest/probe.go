package playtest

import (
	"context"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
)

// A probe is bounded by counts and not by time, so that it always finds the same.
const (
	probeGames        = 6
	probeSteps        = 500 // of each game
	probeInstructions = 15_000_000
)

// Probe lets weak bots play a few games, for about a second at most. It returns
// the warnings that are sure, and the errors that ended games.
func Probe(ctx context.Context, rules *game.Rules, limits game.Limits) (found []survey.Finding, failures []error) {
	var headers []game.Header
	for players := rules.Info.Players.Min; players <= rules.Info.Players.Max; players++ {
		scenario := Scenario{Players: players}
		for seat := range players {
			scenario.Bots, scenario.Levels = append(scenario.Bots, seat+1), append(scenario.Levels, 1)
		}
		if header, err := scenario.header(rules); err == nil { // check_seats may refuse some
			headers = append(headers, header)
		}
	}
	seen, spent := survey.New(rules), 0
	config := game.Config{Limits: limits, ForgiveBots: true, BotPauseMillis: 1000, Yield: func() bool { return ctx.Err() == nil }}
	for round := 0; round < probeGames && spent < probeInstructions && len(headers) > 0; round++ {
		header := headers[round%3*(len(headers)-1)/2] // the fewest, a middling number, the most
		header.Seed = game.SeedFrom(int64(round + 1))
		hostless := false
		table, _ := Resume(rules, game.Record{Header: header}, config, func(g *game.Game, out game.Output) { // no step, so none can differ
			seen.Observe(g, out)
			spent, hostless = spent+out.BotInstructions, hostless || out.Entry.Kind == game.CallError
		})
		table.Start()
		for steps := 0; steps < probeSteps && spent+table.Game.Work() < probeInstructions && ctx.Err() == nil && table.Next().At != game.Never; steps++ {
			_ = table.Step(table.Next())
		}
		// Rules may rightly fail without the server that they were written for.
		if failure := table.Game.Failure(); failure != nil && !hostless {
			failures = append(failures, failure)
		}
		spent += table.Game.Work()
		table.Close()
	}
	return slices.DeleteFunc(seen.Findings(), func(f survey.Finding) bool { return f.Unsure }), failures
}
