package train

import (
	"math"
	"slices"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// TrialGames is how many games decide whether a model is kept.
const TrialGames = 400

// trialSeed gives deals that no model has learnt from, and the same to each.
const trialSeed = 1 << 62

// Tally is how often a seat won.
type Tally struct {
	Games int
	Wins  float64
}

// Rate is the share of the games.
func (t Tally) Rate() float64 { return t.Wins / float64(max(1, t.Games)) }

// Trial compares a model with random play. Each has one seat in turn, among random ones.
type Trial struct{ Model, Random Tally }

// Lead is by how many standard errors the model is ahead.
func (t Trial) Lead() float64 {
	both := Tally{t.Model.Games + t.Random.Games, t.Model.Wins + t.Random.Wins}.Rate()
	if both == 0 || both == 1 {
		return 0
	}
	return (t.Model.Rate() - t.Random.Rate()) / math.Sqrt(both*(1-both)*(1/float64(t.Model.Games)+1/float64(t.Random.Games)))
}

// Beats says that chance would give such a lead less than once in a hundred trials.
func (t Trial) Beats() bool { return t.Lead() > 2.33 }

// wins is 1 if a seat won, and else 0.
func (o *outcome) wins(seat int) float64 {
	if slices.Contains(o.verdict.Winners, seat) {
		return 1
	}
	return 0
}

// Try plays TrialGames at the default level, with the rules' bot functions off.
func Try(rules *game.Rules, model *policy.Model, limits game.Limits) (Trial, error) {
	return try(rules, model, limits, func(Trial) bool { return false })
}

func try(rules *game.Rules, model *policy.Model, limits game.Limits, enough func(Trial) bool) (t Trial, err error) {
	a, err := newArena(rules, limits, model.Origin, trialSeed)
	if err == nil {
		_, err = a.sample()
	}
	const round = 20
	for err == nil && t.Model.Games < TrialGames && !enough(t) {
		a.challenge(&t.Model, round, model, player{})
		// Each seat of a random game shows what random play wins, so fewer of those do.
		for _, o := range inParallel(t.Random.Games, round/2, func(index int) outcome { return a.play(index, func(int, int) player { return player{} }) }) {
			t.Random.Games++
			t.Random.Wins += float64(len(o.verdict.Winners)) / float64(o.players)
		}
	}
	return t, err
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
		tally.Games, tally.Wins = tally.Games+1, tally.Wins+won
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
	const sureLead = 3.5
	t, err := try(rules, &model, limits, func(t Trial) bool { return t.Lead() > sureLead })
	switch {
	case err != nil:
		return []vm.Warning{policy.Warn("it cannot be tried on these rules: %v", err)}
	case t.Beats():
		return nil
	}
	return []vm.Warning{policy.Warn("it no longer beats random play: it wins %.0f%% of %d games, and random play %.0f%%; run moonhall train again",
		100*t.Model.Rate(), t.Model.Games, 100*t.Random.Rate())}
}
