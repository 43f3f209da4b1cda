// Package mutate spoils good inputs, for fuzzers that must be seeded and quick.
package mutate

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"
)

// Samples gives count spoiled copies of samples, the same ones on every run. Some get
// one of the words, which should be those that mean most to the reader under test.
func Samples(count int, samples [][]byte, words []string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		for range count {
			spoiled := slices.Clone(samples[random.IntN(len(samples))])
			for range 1 + random.IntN(3) {
				spoiled = edit(random, spoiled, samples[random.IntN(len(samples))], []byte(words[random.IntN(len(words))]))
			}
			if !yield(spoiled) {
				return
			}
		}
	}
}

func edit(random *rand.Rand, b, other, word []byte) []byte {
	span := func(of []byte) (from, to int) {
		from = random.IntN(len(of) + 1)
		return from, min(len(of), from+random.IntN(12))
	}
	from, to := span(b)
	switch random.IntN(8) {
	case 0:
		return b[:from]
	case 1:
		return slices.Delete(b, from, to)
	case 2:
		return slices.Replace(b, from, min(to, from+1), byte(random.Uint32()))
	case 3:
		otherFrom, otherTo := span(other)
		return slices.Insert(b, from, other[otherFrom:otherTo]...)
	case 4: // enough to pass a limit of depth or of number
		return slices.Insert(b, from, bytes.Repeat(word, random.IntN(300))...)
	case 5:
		return slices.Replace(b, from, to, word...)
	}
	return slices.Insert(b, from, word...)
}
