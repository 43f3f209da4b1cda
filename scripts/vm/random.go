package vm

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Random is a repeatable stream of chance. Journals depend on its exact
// results, so it takes only raw words from the standard library, whose ways of
// reducing them may change.
type Random struct {
	source rand.ChaCha8
	seed   [32]byte
	draws  int
	// Rolls are what the next whole numbers of math.random come to, in a test.
	Rolls []int
}

// NewRandom returns the stream for a seed.
func NewRandom(seed [32]byte) *Random {
	r := &Random{seed: seed}
	r.source.Seed(seed)
	return r
}

// restart is math.randomseed. Equal numbers give equal sequences within a game,
// but the game's own seed stays in the mix: rules often seed with os.time() out
// of habit, which would otherwise deal every game the same known cards.
func (r *Random) restart(n int) {
	r.source.Seed(sha256.Sum256(binary.BigEndian.AppendUint64(r.seed[:], uint64(n))))
}

// Draws counts the words of chance that have been taken.
func (r *Random) Draws() int { return r.draws }

func (r *Random) word() uint64 {
	r.draws++
	return r.source.Uint64()
}

// IntN returns a number from 0 to n-1, each as likely. n must be positive.
func (r *Random) IntN(n int) int {
	if n <= 0 {
		panic("vm: Random.IntN needs a positive bound")
	}
	// The lowest 2^64 mod n words would make small results more likely.
	bound := uint64(n)
	for {
		if word := r.word(); word >= -bound%bound {
			return int(word % bound)
		}
	}
}

// roll draws even for a stacked result, so that the rest of the game's chance stays as it was.
func (r *Random) roll(low, high int) int {
	drawn := low + r.IntN(high-low+1)
	if len(r.Rolls) > 0 {
		drawn, r.Rolls = r.Rolls[0], r.Rolls[1:]
	}
	return drawn
}

// Float returns a number that is at least 0 and under 1.
func (r *Random) Float() float64 { return float64(r.word()>>11) / (1 << 53) }

// Shuffle puts n things in random order.
func (r *Random) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}
