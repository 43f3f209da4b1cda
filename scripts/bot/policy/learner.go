package policy

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// Learner improves a model, by actor-critic with Adagrad. Any goroutines may
// practise and review at once, but none while it learns.
type Learner struct {
	model Model
	// squares adds up the square of each weight's gradients. It is 0 for a weight that never had one.
	squares []row
}

const (
	// These are Adagrad's rates: for the linear weights of options and of the view, and for those of the units.
	optionRate, viewRate, unitRate = 0.1, 0.02, 0.03
	firstWeights                   = 0.3
	// discount makes a quick win worth more than a slow one.
	discount                      = 0.995
	advantageDecay, surpriseDecay = 0.8, 0.8
)

// NewLearner begins with a model that plays at random.
func NewLearner(seed int64) *Learner {
	l := &Learner{Model{rows: make([]row, allRows)}, make([]row, allRows)}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for i := optionRows; i < prospectsRow; i++ {
		for j := 1; j < width; j++ { // units that began alike would stay so
			l.model.rows[i][j] = (2*random.Float32() - 1) * firstWeights
		}
	}
	return l
}

// Model returns a copy of what has been learnt so far.
func (l *Learner) Model() *Model {
	m := &Model{rows: slices.Clone(l.model.rows)}
	for i := range m.rows {
		if l.squares[i] == (row{}) {
			m.rows[i] = row{}
		}
	}
	return m
}

// Practise is an Adviser that tries things out, and keeps a lesson.
func (l *Learner) Practise(s *Situation, lesson *Lesson) (answer any, found bool) {
	return l.model.think(s, 1, lesson)
}

// Career is the decisions of one seat in one game, and the reward that they led to.
type Career struct {
	Lessons []Lesson
	Reward  float32
}

// Gradient is what a game has taught.
type Gradient struct {
	rows   []uint32
	slopes []row
}

// summer adds up a gradient. places holds where each row is in it, from 1.
type summer struct {
	Gradient
	places [allRows]int32
}

var summers = sync.Pool{New: func() any { return new(summer) }}

func (s *summer) add(index uint32, slope *row, times float32) {
	if s.places[index] == 0 {
		s.rows, s.slopes = append(s.rows, index), append(s.slopes, row{})
		s.places[index] = int32(len(s.rows))
	}
	s.slopes[s.places[index]-1].add(slope, times)
}

// Review works out what the careers of one game teach.
func (l *Learner) Review(careers []Career) Gradient {
	s := summers.Get().(*summer)
	defer summers.Put(s)
	s.rows, s.slopes = s.rows[:0], s.slopes[:0]
	for _, career := range careers {
		// A decision is judged by how the prospects changed after it, the sooner the more: generalised advantage estimation.
		after, advantage, surprise := career.Reward, float32(0), float32(0)
		for i := len(career.Lessons) - 1; i >= 0; i-- {
			lesson := &career.Lessons[i]
			change := discount*after - lesson.Prospects
			advantage, surprise = change+advantageDecay*advantage, change+surpriseDecay*surprise
			l.review(s, lesson, advantage, surprise)
			after = lesson.Prospects
		}
	}
	for _, index := range s.rows {
		s.places[index] = 0
	}
	return Gradient{slices.Clone(s.rows), slices.Clone(s.slopes)}
}

func (l *Learner) review(s *summer, lesson *Lesson, advantage, surprise float32) {
	var back row
	for _, slope := range lesson.slopes {
		amount := advantage*slope.taken + slope.steady
		s.add(slope.row, &lesson.units, amount)
		back.add(&l.model.rows[slope.row], amount)
	}
	s.add(prospectsRow, &lesson.units, surprise)
	back.add(&l.model.rows[prospectsRow], surprise)
	for i, unit := range lesson.units {
		back[i] *= (1 - abs(unit)) * (1 - abs(unit)) // the slope of squash
	}
	back[0] = surprise
	for _, f := range lesson.view {
		s.add(f.row, &back, f.value)
	}
}

// Learn moves the weights.
func (l *Learner) Learn(g Gradient) {
	for i, index := range g.rows {
		weights, squares, rates := &l.model.rows[index], &l.squares[index], [2]float32{optionRate, unitRate}
		if index >= optionRows {
			rates = [2]float32{viewRate, unitRate}
		}
		for j, slope := range g.slopes[i] {
			squares[j] += slope * slope
			weights[j] += rates[min(j, 1)] * slope / float32(math.Sqrt(float64(squares[j]+1)))
		}
	}
}
