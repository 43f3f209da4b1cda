package policy

import (
	"sync"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Situation is an open ask, with all that a bot may know to answer it.
type Situation struct {
	// Seat is that of whoever answers, and ForAnother says that the ask is another seat's.
	Seat, Players int
	ForAnother    bool
	// Asked counts the seat's asks so far.
	Asked           int
	Public, Private *view.Table

	Name, Prompt string
	Data         view.Node
	Shape        shape.Shape
	Optional     bool
	// Accepts says whether the rules take an answer in wire form.
	Accepts func(answer any) bool
	Random  *vm.Random
}

// Adviser returns an answer that was accepted, or nil to pass. It may find none.
type Adviser func(s *Situation) (answer any, found bool)

// levels says how often each plays at random, and how widely it strays from its best answer otherwise.
var levels = [...]struct{ slips, temperature float32 }{1: {0.35, 1}, 2: {0.02, 0.3}, 3: {0, 0.1}}

// AtLevel returns the bot of a level from 1 to 3.
func (m *Model) AtLevel(level int) Adviser {
	return func(s *Situation) (any, bool) {
		if float32(s.Random.Float()) < levels[level].slips {
			return nil, false
		}
		return m.think(s, levels[level].temperature, nil)
	}
}

// These bound how many answers are put to validate: in all, and of one form or pick.
const maxTries, maxTriesOfForm = 400, 40

// thinker works out one answer.
type thinker struct {
	*Situation
	model       *Model
	temperature float32
	// lesson is nil unless it learns.
	lesson *Lesson

	sight sight
	// units is the hidden layer, after a 1 for the linear weights.
	units row
	// phase says roughly how far the game has come.
	phase int
	// prompt often says what is at stake.
	prompt uint64
	// These hold the menus that are open, the newest last.
	nodes    []node
	features []feature
}

var thinkers = sync.Pool{New: func() any { return new(thinker) }}

func (m *Model) think(s *Situation, temperature float32, lesson *Lesson) (answer any, found bool) {
	t := thinkers.Get().(*thinker)
	defer thinkers.Put(t)
	*t = thinker{
		Situation: s, model: m, temperature: temperature, lesson: lesson, phase: bucket(float32(s.Asked) / 4),
		prompt: uint64(named(s.Prompt)), sight: t.sight, nodes: t.nodes[:0], features: t.features[:0],
	}
	t.sight.look(s)
	t.judgeView()
	return t.choose()
}

func (t *thinker) judgeView() {
	var sum row
	for _, f := range t.sight.features {
		sum.add(&t.model.rows[f.row], f.value)
	}
	t.units[0] = 1
	for i := 1; i < width; i++ {
		t.units[i] = squash(sum[i], 1)
	}
	if t.lesson != nil {
		t.lesson.begin(t, sum[0])
	}
}

func (t *thinker) choose() (answer any, found bool) {
	m, context := t.openMenu(), named(t.Name).Flag(t.ForAnother)
	t.offer(noNode, t.Shape, setting{context: context}, maxOptions, 0)
	if t.Optional {
		from := len(t.features)
		t.note(context.String("pass"), 1)
		t.note(context.String("pass").Int(t.phase), 1)
		t.note(context.String("pass").Word(t.prompt), 1)
		t.addNode(node{parent: noNode, isLeaf: true, prior: -log(min(len(t.nodes), 4))}, from)
	}
	for tries := 0; tries < maxTries; {
		leaf := t.draw(m)
		if leaf == noNode {
			break
		}
		for try := 0; try == 0 || try < maxTriesOfForm && t.nodes[leaf].rest != nil; try, tries = try+1, tries+1 {
			start := t.lesson.slopeCount()
			answer := t.answerAt(leaf)
			if answer == nil || t.Accepts(answer) {
				t.lesson.praise(start, try > 0)
				t.closeMenu(m, leaf)
				return answer, true
			}
			t.lesson.forget(start)
		}
		t.nodes[leaf].refused = true
	}
	return nil, false
}
