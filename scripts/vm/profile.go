package vm

import "math/rand/v2"

// sampleInstructions is the mean distance between two samples.
const sampleInstructions = 400

// Profile estimates how many instructions each line of the rules runs, with those of the
// library calls on it. It cuts the slices of a step short and notes where each ends, so a
// sandbox without one pays nothing. One goroutine may use it at a time.
type Profile struct {
	Instructions map[Position]int
	random       *rand.Rand
}

// NewProfile returns an empty one. The seed only decides where the samples fall.
func NewProfile(seed uint64) *Profile {
	return &Profile{Instructions: map[Position]int{}, random: rand.New(rand.NewPCG(seed, 0))}
}

// nextSample is as likely to fall on any instruction, so neither a short step nor a loop can dodge it.
func (p *Profile) nextSample() int { return int(p.random.ExpFloat64() * sampleInstructions) }

// sample notes a slice that a charge on some line has overrun by so much.
func (p *Profile) sample(at Position, overrun int) {
	if at.File != "" {
		p.Instructions[at] += sampleInstructions + overrun - 1
	}
}

// SourceLine returns a line of a file that has been compiled, or "".
func (p *Program) SourceLine(at Position) string { return p.sourceLine(at) }
