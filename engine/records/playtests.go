package records

import (
	"context"
	"errors"
	"sync"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

// Playtests are stored games that people played.
type Playtests struct {
	// Over has all but the running games, whose journals are never opened.
	Over    []sim.Played
	running int
	game    string
	limits  game.Limits
}

var errStopsServer = errors.New("it was not replayed, as its replays have stopped a server")

// PlaytestsOf lists games for a report.
func PlaytestsOf(data *store.Store, picked store.Playtested, limits game.Limits) (Playtests, error) {
	p := Playtests{game: picked.Game, limits: limits}
	games, err := data.Playtests().Games(picked)
	if err != nil {
		return p, err
	}
	comments, err := data.Playtests().Comments(picked)
	if err != nil {
		return p, err
	}
	commentsOn := map[string][]store.Comment{}
	for _, c := range comments {
		commentsOn[c.GameID] = append(commentsOn[c.GameID], c)
	}
	versions := map[string]func() (*game.Rules, error){}
	for _, g := range games {
		if g.State == game.Playing {
			p.running++
			continue
		}
		if versions[g.Rules] == nil {
			versions[g.Rules] = sync.OnceValues(func() (*game.Rules, error) { return storedRules(data, g.Rules, limits) })
		}
		rulesOf := versions[g.Rules]
		played := sim.Played{Record: g.Record, Problem: g.Problem, Mask: g.Mask.Text}
		for _, c := range commentsOn[g.ID] {
			played.Comments = append(played.Comments, sim.Comment{Seat: c.Seat, Name: g.Seats[c.Seat-1].Name, Text: c.Text})
		}
		played.Load = func() (*game.Rules, game.Record, error) {
			record, err := journalOf(data, g)
			if err != nil {
				return nil, record, err
			}
			rules, err := rulesOf()
			return rules, record, err
		}
		p.Over = append(p.Over, played)
	}
	return p, nil
}

func storedRules(data *store.Store, hash string, limits game.Limits) (*game.Rules, error) {
	b, err := data.Rules(hash)
	if err != nil {
		return nil, err
	}
	return game.LoadStored(b, limits)
}

func journalOf(data *store.Store, listed store.Game) (game.Record, error) {
	if listed.Attempts >= scheduler.MaxAttempts {
		return game.Record{}, errStopsServer
	}
	record, err := data.Record(listed.ID)
	if err != nil {
		return record, err
	}
	// A hot reload may have reopened it since it was listed.
	now, err := data.Game(listed.ID)
	if err == nil && now.State == game.Playing {
		err = sim.ErrRunning
	}
	return record, err
}

// Review is sim.Review.
func (p Playtests) Review(ctx context.Context, progress func(games int)) *sim.Report {
	report := sim.Review(ctx, p.game, p.Over, p.limits, progress)
	report.Running += p.running
	return report
}
