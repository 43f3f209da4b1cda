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
	keeper  scorekeeper
	// swing is the mean square of recent advantages, which are measured against it.
	swing float32
	games int
}

const (
	// These are Adagrad's rates: for the linear weights of options and of the view, and for those of the units.
	optionRate, viewRate, unitRate = 0.25, 0.02, 0.03
	firstWeights                   = 0.3
	// discount makes a quick win worth more than a slow one.
	discount = 0.995
	// An advantage mixes two horizons: the near one is less noisy, and the far one sees slow gains.
	nearDecay, farDecay, nearShare = 0.6, 0.93, 0.5
	surpriseDecay                  = 0.8
	// optionsToUnits keeps the options' gradients, which are scaled up, from drowning that of the prospects.
	optionsToUnits = 0.3
)

// NewLearner begins with a model that plays at random.
func NewLearner(seed int64) *Learner {
	l := &Learner{model: Model{rows: make([]row, allRows)}, squares: make([]row, allRows), swing: 0.25}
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
	// swing is as the Learner's, for this game.
	swing   float32
	endings []ending
}

// ending is what a seat last saw of its leads, and its reward.
type ending struct {
	leads  []lead
	reward float32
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
	var g Gradient
	decisions, scale := 0, 1/float32(math.Sqrt(float64(l.swing)+1e-4))
	for _, career := range careers {
		if len(career.Lessons) > 0 {
			g.endings = append(g.endings, ending{career.Lessons[len(career.Lessons)-1].leads, career.Reward})
		}
		// A decision is judged by how the prospects changed after it, the sooner the more: generalised advantage estimation.
		after := career.Reward
		var near, far, surprise float32
		for i := len(career.Lessons) - 1; i >= 0; i-- {
			lesson := &career.Lessons[i]
			expected := lesson.prospects + l.keeper.promise(lesson.leads)
			change := discount*after - expected
			near, far, surprise = change+nearDecay*near, change+farDecay*far, change+surpriseDecay*surprise
			advantage := nearShare*near + (1-nearShare)*far
			l.review(s, lesson, max(-4, min(scale*advantage, 4)), surprise)
			g.swing, decisions, after = g.swing+advantage*advantage, decisions+1, expected
		}
	}
	for _, index := range s.rows {
		s.places[index] = 0
	}
	g.rows, g.slopes, g.swing = slices.Clone(s.rows), slices.Clone(s.slopes), g.swing/float32(max(1, decisions))
	return g
}

func (l *Learner) review(s *summer, lesson *Lesson, advantage, surprise float32) {
	var back row
	for _, slope := range lesson.slopes {
		amount := advantage*slope.taken + slope.steady
		s.add(slope.row, &lesson.units, amount)
		back.add(&l.model.rows[slope.row], amount*optionsToUnits)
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
	if len(g.endings) == 0 {
		return
	}
	l.games++
	l.swing += (g.swing - l.swing) / float32(min(l.games, 50))
	for _, e := range g.endings {
		l.keeper.note(e.leads, e.reward)
	}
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
