package shape

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// fork is a shape whose answers are few and in order, so that each can lead to a
// stage of its own. A shape that is none is refused as a first stage.
type fork interface {
	Shape
	// canFork is false of the forms of the shape that have too many answers.
	canFork() bool
	count() int
	// nth and valueAt give an answer on the wire and in Lua.
	nth(n int) any
	valueAt(n int) lua.LValue
	// indexOf finds an answer from the wire, or returns -1.
	indexOf(answer any) int
	// keep drops all answers but these.
	keep(indexes []int)
	// writeForks is Write, with a stage or nil for each answer.
	writeForks(w *view.Writer, stages []*stage)
}

// stagedShape is an answer in stages: a list with an item for each one taken.
// The whole tree is built with the ask, so no Lua runs while a player walks it.
type stagedShape struct {
	first  fork
	stages []*stage // for each answer of first; nil where the move ends
	size   Size     // of the whole tree
}

type stage struct {
	key             string
	prompt, confirm text.Text
	shape           Shape
	preset          any // what its form starts with, in wire form, or nil
}

var stageKeys []string

const maxStages = 32

// readStages calls the spec's next for each answer of a shape. before holds the
// values of the earlier stages.
func readStages(spec Spec, s Shape, before []lua.LValue) Shape {
	next := spec.Function("next")
	first, forks := s.(fork)
	if !forks || !first.canFork() {
		spec.Fail("has next, which only goes with one choice from choices, or a cell with only")
	}
	if len(before)+1 >= maxStages {
		spec.Fail("makes a move of more than %d stages; is its next endless?", maxStages)
	}
	staged := &stagedShape{first: first, size: Size{Answers: None, Staged: true}}
	var kept []int
	values := append(slices.Clip(before), nil)
	if !spec.Failed() {
		kept, staged.stages = make([]int, 0, first.count()), make([]*stage, 0, first.count())
	}
	for n := 0; !spec.Failed() && n < first.count(); n++ {
		values[len(before)] = first.valueAt(n)
		after := readStage(spec, next, values)
		size := Size{Answers: Finite}
		if after != nil && after.shape != nil {
			size = after.shape.Size()
		}
		staged.size.Choices += 1 + size.Choices
		checkStageChoices(spec, staged.size.Choices)
		if size.Answers > OnlyEmpty {
			kept, staged.stages = append(kept, n), append(staged.stages, after)
			staged.size.Answers = max(staged.size.Answers, size.Answers)
			staged.size.Derived = staged.size.Derived || size.Derived
		}
	}
	if spec.Failed() {
		return nil
	}
	if first.Reveals(nil) && !staged.alike(first.count()) {
		spec.Fail("has hidden choices whose next stages differ, which would tell the player what they are; ask again after the choice")
	}
	if len(kept) < first.count() {
		first.keep(kept)
	}
	return staged
}

func readStage(outer Spec, next lua.LValue, values []lua.LValue) *stage {
	given, _, err := outer.World.Call("next", next, values...)
	outer.Check(err)
	if err != nil || !lua.LVAsBool(given) {
		return nil
	}
	if outer.Labels != nil { // which must see each reading
		return readStageSpec(outer, given, values)
	}
	s, _ := form.Recall(outer.Reader, given, form.Use{At: outer.At, Depth: outer.depth}, func() (*stage, bool, error) {
		s := readStageSpec(outer, given, values)
		return s, !outer.Failed(), nil
	})
	return s
}

func readStageSpec(outer Spec, given lua.LValue, values []lua.LValue) *stage {
	spec := outer.beside(form.Name{Words: "the stage after", Value: values[len(values)-1]}, given, stageKeys)
	s := &stage{key: spec.String("key"), prompt: spec.Text("prompt"), confirm: spec.Text("confirm")}
	s.shape = spec.shapeAfter(values)
	spec.Need(s.shape)
	if !spec.Failed() && OffersSomething(s.shape) {
		s.preset = spec.preset(s.shape)
	}
	spec.Spend(len(s.key) + s.prompt.Bytes() + s.confirm.Bytes() + stageBytes)
	return s
}

const stageBytes = len(`,"next":{"choices":[]}`)

// alike says whether all of so many answers are kept with equal stages, or none is.
func (s *stagedShape) alike(answers int) bool {
	if len(s.stages) == 0 {
		return true
	}
	first := s.stages[0].fragment()
	return len(s.stages) == answers && !slices.ContainsFunc(s.stages, func(other *stage) bool { return !other.fragment().Equal(first) })
}

func checkStageChoices(spec Spec, size int) {
	if limit := spec.World.Limits.StageChoices; size > limit {
		spec.Check(spec.World.LimitError(spec.At, "stage-choices", limit, "the stages of this ask hold too many choices; ask for the later ones in an ask of their own"))
	}
}

func (s *stagedShape) Decode(answer any) (lua.LValue, error) {
	items, ok := answer.([]any)
	if !ok {
		return nil, errors.New("the answer must be a list, with an item for each stage")
	}
	values, current := vm.NewTable(len(items), 0), Shape(s)
	for i, item := range items {
		if current == nil {
			return nil, fmt.Errorf("the move is over after stage %d, but the answer has %d items", i, len(items))
		}
		here, _ := unstage(current)
		value, err := here.Decode(item)
		if err != nil {
			return nil, fmt.Errorf("stage %d: %w", i+1, err)
		}
		values.Append(value)
		current = shapeAfter(current, item)
	}
	if current != nil {
		return nil, fmt.Errorf("stage %d is missing", len(items)+1)
	}
	return values, nil
}

// unstage returns the shape of one stage alone, and the tree if more may follow.
func unstage(s Shape) (Shape, *stagedShape) {
	if staged, ok := s.(*stagedShape); ok {
		return staged.first, staged
	}
	return s, nil
}

// shapeAfter returns the stage that an answer leads to, or nil.
func shapeAfter(s Shape, answer any) Shape {
	if _, staged := unstage(s); staged != nil {
		if n := staged.first.indexOf(answer); n >= 0 && staged.stages[n] != nil {
			return staged.stages[n].shape
		}
	}
	return nil
}

func (s *stagedShape) Encode(value lua.LValue) any {
	list, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	items, current := []any{}, Shape(s)
	for _, value := range vm.List(list) {
		var item any
		if current != nil {
			here, _ := unstage(current)
			item = here.Encode(value)
			current = shapeAfter(current, item)
		}
		items = append(items, item)
	}
	return items
}

// join makes the whole answer from the nth first answer and one of its stage.
func (s *stagedShape) join(n int, rest any) any {
	if _, staged := unstage(s.stages[n].shape); staged != nil {
		return append([]any{s.first.nth(n)}, rest.([]any)...)
	}
	return []any{s.first.nth(n), rest}
}

func (s *stagedShape) Draw(random *vm.Random) any {
	n := random.IntN(len(s.stages))
	if s.stages[n] == nil {
		return []any{s.first.nth(n)}
	}
	return s.join(n, s.stages[n].shape.Draw(random))
}

func (s *stagedShape) Each(yield func(any) bool) bool {
	for n, after := range s.stages {
		if after == nil && !yield([]any{s.first.nth(n)}) ||
			after != nil && !after.shape.Each(func(rest any) bool { return yield(s.join(n, rest)) }) {
			return false
		}
	}
	return true
}

func (s *stagedShape) Outline() Outline {
	outline := s.first.Outline()
	first := outline.Option
	outline.Option = func(n int) Option {
		option := first(n)
		if s.stages[n] != nil {
			option.Then = s.stages[n].shape
		}
		return option
	}
	outline.Answer = func(n int, rest any) any {
		if s.stages[n] == nil {
			return []any{s.first.nth(n)}
		}
		return s.join(n, rest)
	}
	return outline
}

func (s *stagedShape) Reveals(answer any) bool {
	items, _ := answer.([]any)
	current := Shape(s)
	for i := 0; i < len(items) && current != nil; i++ {
		if here, _ := unstage(current); here.Reveals(items[i]) {
			return true
		}
		current = shapeAfter(current, items[i])
	}
	return false
}

func (s *stagedShape) Size() Size { return s.size }

func (s *stagedShape) VisitValues(visit func(...lua.LValue)) {
	s.first.VisitValues(visit)
	for _, after := range s.stages {
		if after != nil {
			after.shape.VisitValues(visit)
		}
	}
}

func (s *stagedShape) Write(w *view.Writer) {
	s.first.writeForks(w, s.stages)
	w.Key("staged").Bool(true)
}

// write adds the member next to the object of a choice or a cell.
func (s *stage) write(w *view.Writer) {
	if s == nil {
		return
	}
	w.Key("next").Object().TextMember("key", text.Plain(s.key)).TextMember("prompt", s.prompt).TextMember("confirm", s.confirm)
	s.shape.Write(w)
	writePreset(w, s.preset)
	w.End()
}

func (s *stage) fragment() view.Fragment {
	w := view.NewWriter().Object()
	s.write(w)
	return w.End().Fragment()
}

func (s *stagedShape) Digest(d view.Digest) view.Digest {
	d = s.first.Digest(d.String("stages"))
	for _, after := range s.stages {
		d = d.Flag(after != nil)
		if after != nil {
			d = after.shape.Digest(d.String(after.key).Text(after.prompt).Text(after.confirm))
		}
	}
	return d
}

func itemsAt[T any](items []T, indexes []int) []T {
	kept := make([]T, len(indexes))
	for i, index := range indexes {
		kept[i] = items[index]
	}
	return kept
}
