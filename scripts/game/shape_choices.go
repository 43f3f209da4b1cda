package game

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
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
	key   node
	shown node // nil when the key says it all, or the value is hidden
	label string
	image string
	seat  int // of a player
}

var pickKeys = []string{"min", "max"}

func readChoices(f form, at vm.Position) shape {
	g, values := f.g, f.list("choices")
	s := &choicesShape{choices: make([]choice, len(values)), least: 1, most: 1, hidden: f.flag("hidden")}
	byPosition, hasPlayer := s.hidden, false
	for i, value := range values {
		c := &s.choices[i]
		c.value = value
		if s.hidden {
			g.step.bytesLeft -= valueBytes
			continue
		}
		if *f.err != nil {
			return s
		}
		name := "a choice"
		if player := g.seatOf(value); player != nil {
			c.seat, c.label, hasPlayer = player.number, player.name, true
		} else if scalarToWire(value) == nil {
			name, byPosition = fmt.Sprintf("choices[%d]", i+1), true
		}
		var err error
		c.key, err = g.copyValue(name, value, at)
		f.check(err)
		if text, ok := c.key.(lua.LString); ok && !utf8.ValidString(string(text)) {
			byPosition = true // under runtime 1: the text would not come back as it is
		}
	}
	if byPosition || hasPlayer && s.seatMeetsNumber() {
		for i := range s.choices {
			s.choices[i].shown, s.choices[i].key = s.choices[i].key, lua.LNumber(i+1)
		}
	}
	s.readTexts(f, "label", at, func(c *choice, text string) {
		// Clients take the plain label of a player for their name.
		if c.label = text; c.seat > 0 && text != "" && finishedText(text) == text {
			c.label = markText(text, nil)
		}
	})
	s.readTexts(f, "image", at, func(c *choice, text string) {
		if c.image = text; layout.CheckFileName(text) != nil && (text != "" || !f.g.texts.rereading()) {
			f.fail("has %.80q among its images, but %v", text, layout.CheckFileName(text))
		}
	})
	if f.has("pick") {
		pick := f.open("pick", pickKeys)
		s.pick, s.least = true, pick.count("min", 0, 0)
		s.most = min(pick.count("max", s.least, len(values)), len(values))
	}
	return s
}

// seatMeetsNumber says whether a player and a number would share a key.
func (s *choicesShape) seatMeetsNumber() bool {
	var seats seatSet
	for _, c := range s.choices {
		if c.seat > 0 {
			seats |= only(c.seat)
		}
	}
	return slices.ContainsFunc(s.choices, func(c choice) bool {
		number, ok := c.value.(lua.LNumber)
		return ok && number >= 1 && number <= MaxSeats && seats.has(int(number))
	})
}

// readTexts reads a list that has a text for each choice.
func (s *choicesShape) readTexts(f form, noun string, at vm.Position, set func(c *choice, text string)) {
	if !f.has(noun + "s") {
		return
	}
	items := f.g.texts.align([2]lua.LValue{f.get("choices"), f.get(noun + "s")}, f.list("choices"), f.list(noun+"s"))
	if len(items) != len(s.choices) {
		f.fail("has %d %ss for %d choices; give one for each", len(items), noun, len(s.choices))
		return
	}
	for i, item := range items {
		text, ok := luaText(item)
		if noun == "label" {
			text, ok = f.g.wording(item)
		}
		if !ok {
			f.fail("needs %ss to be strings, but %s %d is %s", noun, noun, i+1, f.g.describe(item))
		}
		if f.g.isCut(text) {
			f.fail("has %ss[%d], which %s", noun, i+1, cutText)
		}
		f.check(f.g.spend(len(text), at))
		set(&s.choices[i], text)
	}
}

func (s *choicesShape) count() int               { return len(s.choices) }
func (s *choicesShape) nth(n int) any            { return scalarToWire(s.choices[n].key) }
func (s *choicesShape) valueAt(n int) lua.LValue { return s.choices[n].value }
func (s *choicesShape) indexOf(answer any) int   { return s.find(answer, nil) }
func (s *choicesShape) keep(indexes []int)       { s.choices = itemsAt(s.choices, indexes) }

func (s *choicesShape) decode(answer any) (lua.LValue, error) {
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
	var key node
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

func (s *choicesShape) encode(value lua.LValue) any {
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

func (s *choicesShape) draw(random *vm.Random) any {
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

func (s *choicesShape) each(yield func(any) bool) bool {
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

func (s *choicesShape) appendTo(b []byte) []byte { return s.appendForks(b, nil) }

func (s *choicesShape) appendForks(b []byte, stages []*stage) []byte {
	b = append(appendKey(b, "choices"), '[')
	for n, c := range s.choices {
		b = appendNode(appendKey(append(appendComma(b), '{'), "key"), c.key)
		b = appendText(appendText(b, "label", c.label), "image", c.image)
		if c.shown != nil {
			b = appendNode(appendKey(b, "value"), c.shown)
		}
		if c.seat > 0 {
			b = appendInt(appendKey(b, "seat"), c.seat)
		}
		if stages != nil {
			b = stages[n].appendTo(b)
		}
		b = append(b, '}')
	}
	b = append(b, ']')
	if s.pick {
		b = appendInt(append(appendKey(b, "pick"), `{"min":`...), s.least)
		b = append(appendInt(appendKey(b, "max"), s.most), '}')
	}
	if s.hidden {
		b = append(appendKey(b, "hidden"), "true"...)
	}
	return b
}

func (s *choicesShape) digestTo(d digest) digest {
	d = d.text("choices").flag(s.pick).number(s.least).number(s.most)
	for _, c := range s.choices {
		d = digestText(d.node(c.key).node(c.shown).text(c.label), "image", c.image)
	}
	return d
}
