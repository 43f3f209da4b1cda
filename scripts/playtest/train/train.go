// Package train learns a game's model by self-play, and tries one against random play.
package train

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/game"
)

// Config says what to learn from. The model depends on nothing else, but for when the context ends.
type Config struct {
	// Games is how many to play; with 0 they go on until the context ends.
	Games int
	Seed  int64
	// Players and Options are as in sim.
	Players int
	Options string
	Limits  game.Limits
	// Progress, if not nil, hears how it goes.
	Progress func(Progress)
}

// Progress is how far learning has come.
type Progress struct {
	Games int
	// Wins is the share of recent games that a learning seat won among random ones.
	Wins float64
	// Failed counts the games that the rules' errors ended, of which Failure is the first.
	Failed  int
	Failure error
}

// A round is played on all cores with the weights as they stand, and then learnt from in order.
// Its size does not depend on the number of cores, and so neither does the model.
func roundSize(played int) int { return min(max(8, played/64), 256) }

// recentGames is about how many make up Progress.Wins.
const recentGames = 200

// Run learns a model. If ctx ends, it stops after the round, with the model that so many Games give.
func Run(ctx context.Context, rules *game.Rules, config Config) (*policy.Model, Progress, error) {
	origin := policy.Origin{Rules: rules.Bundle.Hash, Players: config.Players, Options: config.Options, Spare: true}
	a, err := newArena(rules, config.Limits, origin, ^config.Seed) // not the deals that sim has for the seed
	if err != nil {
		return nil, Progress{}, err
	}
	sample, err := a.sample()
	if err != nil {
		return nil, Progress{}, err
	}
	s := school{arena: a, judge: newJudge(sample), learner: policy.NewLearner(config.Seed), seed: config.Seed}
	var progress Progress
	for tests := 0; progress.Games == 0 || ctx.Err() == nil && progress.Games != config.Games; {
		size := roundSize(progress.Games)
		if config.Games > 0 {
			size = min(size, config.Games-progress.Games)
		}
		for _, p := range inParallel(progress.Games, size, s.practise) {
			s.learner.Learn(p.gradient)
			origin.Spare = origin.Spare && !p.needsModel
			progress.Games++
			if p.failure != nil {
				progress.Failed, progress.Failure = progress.Failed+1, cmp.Or(progress.Failure, p.failure)
			} else if p.alone > 0 {
				tests++
				progress.Wins += (p.wins(p.alone) - progress.Wins) / float64(min(tests, recentGames))
			}
		}
		if config.Progress != nil {
			config.Progress(progress)
		}
	}
	model := s.learner.Model()
	model.Origin = origin
	return model, progress, nil
}

type school struct {
	arena   *arena
	judge   judge
	learner *policy.Learner
	seed    int64
}

// practice is one game, and what it has taught.
type practice struct {
	outcome
	gradient policy.Gradient
	// alone is the one seat that learnt, if the others played at random.
	alone int
}

// shareAmongRandom starts low, as only one seat learns in such a game, and slow rules allow few games.
func shareAmongRandom(index int) float32 { return 0.1 + 0.2*min(1, float32(index)/5000) }

// practise plays some games among random seats, which keeps self-play from settling on habits that only suit itself.
func (s *school) practise(index int) (p practice) {
	random := rand.New(rand.NewPCG(uint64(s.seed), uint64(index)))
	amongRandom, draw := random.Float32() < shareAmongRandom(index), random.IntN(1<<20)
	var careers []policy.Career
	learn := func(situation *policy.Situation) (answer any, found bool) {
		var lesson policy.Lesson
		answer, found = s.learner.Practise(situation, &lesson)
		career := &careers[situation.Seat-1]
		career.Lessons = append(career.Lessons, lesson)
		return answer, found
	}
	p.outcome = s.arena.play(index, func(seat, of int) player {
		careers = append(careers, policy.Career{})
		if !amongRandom {
			return player{adviser: learn}
		}
		p.alone = 1 + draw%of
		if seat == p.alone {
			return player{adviser: learn}
		}
		return player{}
	})
	if p.failure == nil {
		for i, reward := range s.judge.rewards(&p.outcome) {
			careers[i].Reward = reward
		}
		p.gradient = s.learner.Review(careers)
	}
	return p
}
