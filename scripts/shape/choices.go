package shape

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// choicesShape is one of a list, or with pick several of it.
type choicesShape struct {
	choices     []choice
	pick        bool
	least, most int
	hidden      bool
}

type choice struct {
	value lua.LValue // what the rules get back
	key   view.Node
	shown view.Node // nil when the key says it all, or the value is hidden
	label text.Text
	image string
	seat  int // of a player
}

var (
	// choicesKeys stand beside choices in a spec.
	choicesKeys = []string{"labels", "images", "pick", "hidden"}
	pickKeys    = []string{"min", "max"}
)

func readChoices(spec Spec) Shape {
	values := spec.List("choices")
	s := &choicesShape{choices: make([]choice, len(values)), least: 1, most: 1, hidden: spec.Flag("hidden")}
	byPosition, hasPlayer := s.hidden, false
	for i, value := range values {
		c := &s.choices[i]
		c.value = value
		if s.hidden {
			spec.Publisher.Weigh(view.ValueBytes)
			continue
		}
		if spec.Failed() {
			return s
		}
		name, item := "a choice", 0
		if player := spec.World.Player(value); player != nil {
			c.seat, c.label, hasPlayer = player.Seat, text.Plain(player.Name), true
		} else if !isScalar(value) {
			name, item, byPosition = "choices", i+1, true
		}
		var err error
		c.key, err = spec.Publisher.CopyItem(name, item, value, spec.At)
		spec.Check(err)
		if key, ok := c.key.(lua.LString); ok && !utf8.ValidString(string(key)) {
			byPosition = true // it would not come back as it is
		}
	}
	if byPosition || hasPlayer && s.seatMeetsNumber() {
		for i := range s.choices {
			s.choices[i].shown, s.choices[i].key = s.choices[i].key, lua.LNumber(i+1)
		}
	}
	s.readLabels(spec)
	s.readImages(spec)
	if spec.Has("pick") {
		pick := spec.Inner("pick", pickKeys)
		s.pick, s.least = true, pick.Count("min", 0, 0)
		s.most = min(pick.Count("max", s.least, len(values)), len(values))
	}
	return s
}

// seatMeetsNumber says whether a player and a number would share a key.
func (s *choicesShape) seatMeetsNumber() bool {
	var seats world.Seats
	for _, c := range s.choices {
		if c.seat > 0 {
			seats |= world.Only(c.seat)
		}
	}
	return slices.ContainsFunc(s.choices, func(c choice) bool {
		number, ok := c.value.(lua.LNumber)
		return ok && number >= 1 && number <= world.MaxSeats && seats.Has(int(number))
	})
}

func isScalar(value lua.LValue) bool {
	kind := value.Type()
	return kind == lua.LTString || kind == lua.LTNumber || kind == lua.LTBool
}

func (s *choicesShape) readLabels(spec Spec) {
	for i, item := range s.oneForEach(spec, "labels") {
		label, ok := spec.Texts.Words(item)
		checkItem(spec, "label", i, item, label.String(), ok)
		spec.Spend(label.Bytes())
		if s.choices[i].seat > 0 && !label.IsEmpty() { // clients take the plain label of a player for their name
			label = label.Listed()
		}
		s.choices[i].label = label
	}
}

func (s *choicesShape) readImages(spec Spec) {
	for i, item := range s.oneForEach(spec, "images") {
		image, ok := world.String(item)
		checkItem(spec, "image", i, item, image, ok)
		spec.Spend(len(image))
		if err := layout.CheckFileName(image); err != nil && (image != "" || !spec.Labels.rereading()) {
			spec.Fail("has %.80q among its images, but %v", image, err)
		}
		s.choices[i].image = image
	}
}

// oneForEach reads a list that has an item for each choice, if it is given.
func (s *choicesShape) oneForEach(spec Spec, key string) []lua.LValue {
	if !spec.Has(key) {
		return nil
	}
	items := spec.Labels.align([2]lua.LValue{spec.Get("choices"), spec.Get(key)}, spec.List("choices"), spec.List(key))
	if len(items) != len(s.choices) {
		spec.Fail("has %d %s for %d choices; give one for each", len(items), key, len(s.choices))
		return nil
	}
	return items
}

func checkItem(spec Spec, noun string, index int, item lua.LValue, words string, isString bool) {
	if !isString {
		spec.Fail("needs %ss to be strings, but %s %d is %s", noun, noun, index+1, spec.World.Describe(item))
	}
	if spec.Texts.IsCut(words) {
		spec.Fail("has %ss[%d], which %s", noun, index+1, text.CutComplaint)
	}
}

// SingleChoices lists the answers of a shape that is one choice from choices, and is nil for any other.
func SingleChoices(s Shape) (answers []any) {
	if choices, ok := s.(*choicesShape); ok && !choices.pick {
		for n := range choices.count() {
			answers = append(answers, choices.nth(n))
		}
	}
	return answers
}

func (s *choicesShape) canFork() bool            { return !s.pick }
func (s *choicesShape) count() int               { return len(s.choices) }
func (s *choicesShape) nth(n int) any            { return scalarToWire(s.choices[n].key) }
func (s *choicesShape) valueAt(n int) lua.LValue { return s.choices[n].value }
func (s *choicesShape) indexOf(answer any) int   { return s.find(answer, nil) }
func (s *choicesShape) keep(indexes []int)       { s.choices = itemsAt(s.choices, indexes) }

func (s *choicesShape) Decode(answer any) (lua.LValue, error) {
	if !s.pick {
		index := s.find(answer, nil)
		if _, isTable := answer.(map[string]any); isTable {
			return nil, errors.New("that is not one of the choices; a table among them is chosen by its position, from 1")
		}
		if index < 0 {
			return nil, errors.New("that is not one of the choices")
		}
		return s.choices[index].value, nil
	}
	keys, ok := answer.([]any)
	if !ok {
		return nil, errors.New("the answer must be a list of choices")
	}
	if len(keys) < s.least || len(keys) > s.most {
		return nil, fmt.Errorf("pick %s of the choices, not %d", span(s.least, s.most), len(keys))
	}
	picked, used := vm.NewTable(len(keys), 0), make([]bool, len(s.choices))
	for i, key := range keys {
		index := s.find(key, used)
		if index < 0 {
			return nil, fmt.Errorf("pick %d is not one of the choices, or is picked more often than it is offered", i+1)
		}
		used[index] = true
		picked.Append(s.choices[index].value)
	}
	return picked, nil
}

func span(least, most int) string {
	if least == most {
		return fmt.Sprint(least)
	}
	return fmt.Sprintf("%d to %d", least, most)
}

func (s *choicesShape) find(answer any, used []bool) int {
	var key view.Node
	switch v := answer.(type) {
	case float64:
		key = lua.LNumber(v)
	case string:
		key = lua.LString(v)
	case bool:
		key = lua.LBool(v)
	}
	for i := range s.choices {
		if s.choices[i].key == key && (used == nil || !used[i]) {
			return i
		}
	}
	return -1
}

func (s *choicesShape) Encode(value lua.LValue) any {
	used := make([]bool, len(s.choices))
	keyOf := func(value lua.LValue) any {
		for i, c := range s.choices {
			if c.value == value && !used[i] {
				used[i] = true
				return scalarToWire(c.key)
			}
		}
		return nil
	}
	if !s.pick {
		return keyOf(value)
	}
	picked, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	keys := []any{}
	for _, item := range vm.List(picked) {
		keys = append(keys, keyOf(item))
	}
	return keys
}

func (s *choicesShape) Draw(random *vm.Random) any {
	if !s.pick {
		return scalarToWire(s.choices[random.IntN(len(s.choices))].key)
	}
	keys := make([]any, len(s.choices))
	for i, c := range s.choices {
		keys[i] = scalarToWire(c.key)
	}
	random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return keys[:s.least+random.IntN(s.most-s.least+1)]
}

func (s *choicesShape) Each(yield func(any) bool) bool {
	if !s.pick {
		return !slices.ContainsFunc(s.choices, func(c choice) bool { return !yield(scalarToWire(c.key)) })
	}
	// Every set comes first, and only then every order, which few rules mind.
	for _, ordered := range []bool{false, true} {
		for size := s.least; size <= s.most; size++ {
			if !s.eachPick(nil, size, ordered, yield) {
				return false
			}
		}
	}
	return true
}

func (s *choicesShape) eachPick(picked []int, size int, ordered bool, yield func(any) bool) bool {
	if len(picked) == size {
		keys := make([]any, size)
		for i, index := range picked {
			keys[i] = scalarToWire(s.choices[index].key)
		}
		return yield(keys)
	}
	from, end := 0, len(s.choices)
	if !ordered {
		end -= size - len(picked) - 1
		if len(picked) > 0 {
			from = picked[len(picked)-1] + 1
		}
	}
	for index := from; index < end; index++ {
		if !slices.Contains(picked, index) && !s.eachPick(append(picked, index), size, ordered, yield) {
			return false
		}
	}
	return true
}

func (s *choicesShape) Outline() Outline {
	outline := Outline{Count: s.count(), Answer: func(n int, _ any) any { return s.nth(n) }}
	outline.Option = func(n int) Option {
		c := &s.choices[n]
		return Option{Value: cmp.Or(c.shown, c.key), Label: c.label.String(), Seat: c.seat}
	}
	if s.pick {
		outline.Pick = &wire.Range{Min: s.least, Max: s.most}
	}
	return outline
}

func (s *choicesShape) Reveals(any) bool { return s.hidden }

func (s *choicesShape) Size() Size {
	size := Size{Answers: Finite, Choices: len(s.choices)}
	if len(s.choices) < s.least {
		size.Answers = None
	} else if len(s.choices) == 0 {
		size.Answers = OnlyEmpty
	}
	return size
}

func (s *choicesShape) VisitValues(visit func(...lua.LValue)) {
	for _, c := range s.choices {
		visit(c.value)
	}
}

func (s *choicesShape) Write(w *view.Writer) { s.writeForks(w, nil) }

func (s *choicesShape) writeForks(w *view.Writer, stages []*stage) {
	w.Key("choices").List()
	for n := range s.choices {
		c := &s.choices[n]
		w.Object().Key("key").Node(c.key).TextMember("label", c.label).TextMember("image", text.Plain(c.image))
		if c.shown != nil {
			w.Key("value").Node(c.shown)
		}
		if c.seat > 0 {
			w.Key("seat").Int(c.seat)
		}
		if stages != nil {
			stages[n].write(w)
		}
		w.End()
	}
	w.End()
	if s.pick {
		w.Key("pick").Object().Key("min").Int(s.least).Key("max").Int(s.most).End()
	}
	if s.hidden {
		w.Key("hidden").Bool(true)
	}
}

func (s *choicesShape) Digest(d view.Digest) view.Digest {
	d = d.String("choices").Flag(s.pick).Int(s.least).Int(s.most)
	for i := range s.choices {
		c := &s.choices[i]
		d = d.Node(c.key).Node(c.shown).Text(c.label).TextMember("image", text.Plain(c.image))
	}
	return d
}
