package train

import (
	"math"
	"slices"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/scripts/vm"
)

// A trial has from minTrialGames to MaxTrialGames, in rounds.
const minTrialGames, MaxTrialGames, trialRound = 40, 400, 20

// A trial may end early at sureLead, which is high enough to allow for the many looks at it.
// Chance gives a full one clearLead less than once in a hundred times.
const sureLead, clearLead = 3.7, 2.4

// trialSeed gives deals that no model has learnt from, and the same to each.
const trialSeed = 1 << 62

// Tally is how often a seat won.
type Tally struct {
	Games int
	// wins and squares add up each game's share of a win, and its square.
	wins, squares float64
}

func (t *Tally) add(share float64) {
	t.Games, t.wins, t.squares = t.Games+1, t.wins+share, t.squares+share*share
}

// Rate is the share of the games.
func (t Tally) Rate() float64 { return t.wins / float64(max(1, t.Games)) }

// Trial compares a model with random play. Each has one seat in turn, among random ones.
type Trial struct{ Model, Random Tally }

// lead is by how many standard errors the model is ahead.
func (t Trial) lead() float64 {
	model, random := t.Model.Rate(), t.Random.Rate()
	if model == random {
		return 0
	}
	both, games := (model+random)/2, float64(t.Random.Games)
	// One game of the widest spread is added, as a few that agree prove little.
	spread := (t.Random.squares - games*random*random + 0.25) / games
	return (model - random) / math.Sqrt(both*(1-both)/float64(t.Model.Games)+spread/games)
}

// Beats says that the model is too far ahead for it to be chance.
func (t Trial) Beats() bool { return t.lead() > clearLead }

// wins is 1 if a seat won, and else 0.
func (o *outcome) wins(seat int) float64 {
	if slices.Contains(o.verdict.Winners, seat) {
		return 1
	}
	return 0
}

// Try plays a model at the default level, with the rules' bot functions off. It plays about so many
// games, and more while the verdict is in doubt. progress may be nil.
func Try(rules *game.Rules, model *policy.Model, limits game.Limits, games int, progress func(Trial)) (t Trial, err error) {
	a, err := newArena(rules, limits, model.Origin, trialSeed)
	if err != nil {
		return t, err
	}
	atRandom, err := a.sample()
	if err != nil {
		return t, err
	}
	for {
		// Each seat of a random game shows what random play wins, so fewer of those do.
		for _, o := range atRandom {
			t.Random.add(float64(len(o.verdict.Winners)) / float64(o.players))
		}
		a.challenge(&t.Model, trialRound, model, player{})
		if progress != nil {
			progress(t)
		}
		decided := t.lead() > sureLead || t.Model.Games >= MaxTrialGames/4 && t.lead() < 0
		if t.Model.Games >= MaxTrialGames || t.Model.Games >= max(games, minTrialGames) && decided {
			return t, nil
		}
		atRandom = inParallel(t.Random.Games, trialRound/5, a.playAtRandom)
	}
}

// challenge adds so many games to a tally, with the model in one seat and a rival in the rest.
func (a *arena) challenge(tally *Tally, games int, model *policy.Model, rival player) {
	for _, won := range inParallel(tally.Games, games, func(index int) float64 {
		own := 0
		o := a.play(index, func(seat, of int) player {
			own = 1 + index/a.sizes%of
			if seat == own {
				return player{adviser: model.AtLevel(game.DefaultLevel)}
			}
			return rival
		})
		return o.wins(own)
	}) {
		tally.add(won)
	}
}

// Versus plays the model in one seat against the rules' own bot functions in the rest, all at the default level.
func Versus(rules *game.Rules, model *policy.Model, limits game.Limits, games int) (tally Tally, err error) {
	a, err := newArena(rules, limits, model.Origin, trialSeed)
	if err == nil {
		a.challenge(&tally, games, model, player{ownBot: true})
	}
	return tally, err
}

// Check warns if the rules have changed so that their model no longer beats random play.
func Check(rules *game.Rules, limits game.Limits) []vm.Warning {
	loaded := rules.Model.Load()
	if loaded == nil || loaded.Rules == rules.Bundle.Hash {
		return nil
	}
	model := *loaded
	if _, err := newArena(rules, limits, model.Origin, trialSeed); err != nil { // its players or options are gone
		model.Origin = policy.Origin{}
	}
	limits.GameSteps = min(limits.GameSteps, sim.DefaultLimits().GameSteps)
	t, err := Try(rules, &model, limits, 0, nil)
	switch {
	case err != nil:
		return []vm.Warning{policy.Warn("it cannot be tried on these rules: %v", err)}
	case t.Beats():
		return nil
	}
	return []vm.Warning{policy.Warn("it no longer beats random play: it wins %.0f%% of %d games, and random play %.0f%%; run moonhall train again",
		100*t.Model.Rate(), t.Model.Games, 100*t.Random.Rate())}
}
