package policy

import (
	"math"
	"slices"
)

// lead is how far one of a seat's numbers is ahead of the mean of the other seats'.
type lead struct {
	path   name
	amount float32
}

// scorekeeper finds out which number in the view is the score: the one whose lead at a seat's last ask
// says most about its reward. A move can then be judged by the points that follow it, long before the end.
type scorekeeper struct {
	candidates []candidate
	// score is the best of them, and worth is the reward for a lead of 1. It is 0 if none will do.
	score name
	worth float32
}

// candidate has the sums of a regression of rewards on leads.
type candidate struct {
	path                     name
	leads, products, rewards float64
}

const (
	maxCandidates = 256
	// leastFit is the share of the rewards' variance that a score must explain.
	leastFit = 0.25
)

func (k *scorekeeper) note(last []lead, reward float32) {
	for _, l := range last {
		i := slices.IndexFunc(k.candidates, func(c candidate) bool { return c.path == l.path })
		if i < 0 && len(k.candidates) < maxCandidates {
			i, k.candidates = len(k.candidates), append(k.candidates, candidate{path: l.path, rewards: 1})
		}
		if i >= 0 {
			c, x, y := &k.candidates[i], float64(l.amount), float64(reward)
			c.leads, c.products, c.rewards = c.leads+x*x, c.products+x*y, c.rewards+y*y
		}
	}
	best := leastFit
	k.worth = 0
	for _, c := range k.candidates {
		if fit := c.products * c.products / math.Max(c.leads*c.rewards, 1e-9); fit > best {
			best, k.score, k.worth = fit, c.path, float32(c.products/c.leads)
		}
	}
}

// promise is the reward that the score alone points to.
func (k *scorekeeper) promise(leads []lead) float32 {
	for _, l := range leads {
		if l.path == k.score {
			return max(-2, min(k.worth*l.amount, 2))
		}
	}
	return 0
}
