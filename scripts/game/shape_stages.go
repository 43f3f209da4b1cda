package game

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// forkShape is a shape whose answers are few and in order, so that each can
// lead to a stage of its own.
type forkShape interface {
	shape
	count() int
	// nth and valueAt give an answer on the wire and in Lua.
	nth(n int) any
	valueAt(n int) lua.LValue
	// indexOf finds an answer from the wire, or returns -1.
	indexOf(answer any) int
	// keep drops all answers but these.
	keep(indexes []int)
	// appendForks is appendTo, with a stage or nil for each answer.
	appendForks(b []byte, stages []*stage) []byte
}

// stagedShape is an answer in stages: a list with an item for each one taken.
// The whole tree is built with the ask, so no Lua runs while a player walks it.
type stagedShape struct {
	first  forkShape
	stages []*stage // for each answer of first; nil where the move ends
	size   int      // of the whole tree, in choices
}

type stage struct {
	key, prompt, confirm string
	shape                shape
	preset               any // what its form starts with, in wire form, or nil
}

var stageKeys = withShapeKeys("key", "prompt", "confirm", "default")

const maxStages = 32

// readStages calls the next in f for each answer of a shape. before holds the
// values of the earlier stages.
func readStages(f form, s shape, at vm.Position, depth int, before []lua.LValue) shape {
	next, first := f.function("next"), asFork(s)
	if first == nil {
		f.fail("has next, which only goes with one choice from choices, or a cell with only")
	}
	if len(before)+1 >= maxStages {
		f.fail("makes a move of more than %d stages; is its next endless?", maxStages)
	}
	staged := &stagedShape{first: first}
	var kept []int
	for n := 0; *f.err == nil && n < first.count(); n++ {
		after := readStage(f, next, at, depth, append(slices.Clip(before), first.valueAt(n)))
		if staged.size++; after != nil {
			staged.size += stageChoices(after.shape)
		}
		if checkStageChoices(f, staged.size, at); after == nil || offersSomething(after.shape) {
			kept, staged.stages = append(kept, n), append(staged.stages, after)
		}
	}
	if *f.err != nil {
		return nil
	}
	if choices, ok := s.(*choicesShape); ok && choices.hidden && !staged.alike(len(choices.choices)) {
		f.fail("has hidden choices whose next stages differ, which would tell the player what they are; ask again after the choice")
	}
	first.keep(kept)
	return staged
}

func asFork(s shape) forkShape {
	if choices, ok := s.(*choicesShape); ok && !choices.pick {
		return choices
	}
	if grid, ok := s.(*cellShape); ok && grid.only != nil {
		return grid
	}
	return nil
}

func readStage(outer form, next lua.LValue, at vm.Position, depth int, values []lua.LValue) *stage {
	g := outer.g
	spec, _, err := g.callback("next", next, values...)
	if outer.check(err); err != nil || !lua.LVAsBool(spec) {
		return nil
	}
	f := g.openForm("the stage after "+g.describe(values[len(values)-1]), spec, stageKeys, outer.err)
	s := &stage{key: f.text("key"), prompt: f.words("prompt"), confirm: f.words("confirm")}
	if s.shape = readKind(f, at, depth); f.has("next") {
		s.shape = readStages(f, s.shape, at, depth, values)
	}
	if needShape(f, s.shape); *f.err == nil && offersSomething(s.shape) {
		s.preset = readPreset(f, s.shape)
	}
	f.check(g.spend(len(s.key)+len(s.prompt)+len(s.confirm)+stageBytes, at))
	return s
}

const stageBytes = len(`,"next":{"choices":[]}`)

// alike says whether all of so many answers are kept with equal stages, or none is.
func (s *stagedShape) alike(answers int) bool {
	return len(s.stages) == 0 || len(s.stages) == answers && !slices.ContainsFunc(s.stages, func(other *stage) bool {
		return string(other.appendTo(nil)) != string(s.stages[0].appendTo(nil))
	})
}

// stageChoices is what a shape counts for against the limit stage-choices.
func stageChoices(s shape) (size int) {
	switch s := s.(type) {
	case *stagedShape:
		return s.size
	case *choicesShape:
		return len(s.choices)
	case *cellShape:
		return len(s.only)
	}
	for _, p := range partsOf(s) {
		size += stageChoices(p.shape)
	}
	return size
}

func checkStageChoices(f form, size int, at vm.Position) {
	if limit := f.g.limits.StageChoices; size > limit {
		f.check(f.g.limitError(at, "stage-choices", limit, "the stages of this ask hold too many choices; ask for the later ones in an ask of their own"))
	}
}

func hasStages(s shape) bool {
	_, staged := s.(*stagedShape)
	return staged || slices.ContainsFunc(partsOf(s), func(p part) bool { return hasStages(p.shape) })
}

func (s *stagedShape) decode(answer any) (lua.LValue, error) {
	items, ok := answer.([]any)
	if !ok {
		return nil, errors.New("the answer must be a list, with an item for each stage")
	}
	values, current := vm.NewTable(len(items), 0), shape(s)
	for i, item := range items {
		if current == nil {
			return nil, fmt.Errorf("the move is over after stage %d, but the answer has %d items", i, len(items))
		}
		here, _ := unstage(current)
		value, err := here.decode(item)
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
func unstage(s shape) (shape, *stagedShape) {
	if staged, ok := s.(*stagedShape); ok {
		return staged.first, staged
	}
	return s, nil
}

// shapeAfter returns the stage that an answer leads to, or nil.
func shapeAfter(s shape, answer any) shape {
	if _, staged := unstage(s); staged != nil {
		if n := staged.first.indexOf(answer); n >= 0 && staged.stages[n] != nil {
			return staged.stages[n].shape
		}
	}
	return nil
}

func (s *stagedShape) encode(value lua.LValue) any {
	list, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	items, current := []any{}, shape(s)
	for _, value := range vm.List(list) {
		var item any
		if current != nil {
			here, _ := unstage(current)
			item = here.encode(value)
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

func (s *stagedShape) draw(random *vm.Random) any {
	n := random.IntN(len(s.stages))
	if s.stages[n] == nil {
		return []any{s.first.nth(n)}
	}
	return s.join(n, s.stages[n].shape.draw(random))
}

func (s *stagedShape) each(yield func(any) bool) bool {
	for n, after := range s.stages {
		if after == nil && !yield([]any{s.first.nth(n)}) ||
			after != nil && !after.shape.each(func(rest any) bool { return yield(s.join(n, rest)) }) {
			return false
		}
	}
	return true
}

func (s *stagedShape) appendTo(b []byte) []byte {
	return append(appendKey(s.first.appendForks(b, s.stages), "staged"), "true"...)
}

// appendTo adds the member next to the object of a choice or a cell.
func (s *stage) appendTo(b []byte) []byte {
	if s == nil {
		return b
	}
	b = appendText(append(appendKey(b, "next"), '{'), "key", s.key)
	b = appendText(appendText(b, "prompt", s.prompt), "confirm", s.confirm)
	return append(appendPreset(s.shape.appendTo(b), s.preset), '}')
}

func (s *stagedShape) digestTo(d digest) digest {
	d = s.first.digestTo(d.text("stages"))
	for _, after := range s.stages {
		if d = d.flag(after != nil); after != nil {
			d = after.shape.digestTo(d.text(after.key).text(after.prompt).text(after.confirm))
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
