package policy

import (
	"github.com/moonhall/moonhall/scripts/shape"
)

// form is how far the fields of one shape have been filled in. They are filled one by one, each in
// the light of those before, which is how a bot learns to meet a validate that most answers fail.
type form struct {
	context name
	key     string
	// sum adds up the numbers so far, and left counts the fields after this one.
	sum  float32
	left int
	// given holds the numbers of the whole answer by their keys, which an inner form may repeat.
	given map[string]float32
}

func (f *form) describe(t *thinker, number float32) {
	t.note(f.context.Int(1).Int(bucket(number)), 1)
	t.note(f.context.Int(2).Int(bucket(f.sum+number)).Flag(f.left == 0), 1)
	t.note(f.context.Int(3).Flag(f.sum != 0).Flag(number != 0).Int(f.left), 1)
	if earlier, repeated := f.given[f.key]; repeated {
		t.note(f.context.Int(4).Flag(earlier != 0).Flag(number != 0), 2)
	}
	if number != 0 {
		t.describeMentions(f.context.Int(5), f.key, squash(number, 1))
	}
}

// complete answers a shape that has too many answers to score each.
func (t *thinker) complete(s shape.Shape, outline *shape.Outline, in setting) any {
	switch {
	case outline.Pick != nil:
		return t.pick(outline, in)
	case outline.Fields != nil:
		return t.fill(outline.Fields, in)
	}
	return s.Draw(t.Random)
}

func (t *thinker) fill(parts shape.Parts, in setting) any {
	f := &form{context: in.context, given: map[string]float32{}}
	if in.form != nil {
		f.given = in.form.given
	}
	object := map[string]any{}
	for i, part := range parts {
		f.key, f.left = part.Key, len(parts)-1-i
		m := t.openMenu()
		t.offer(noNode, part.Shape, setting{context: in.context.String(part.Key), before: in.before, form: f}, maxOptions/len(parts), 0)
		t.favour(m, part.Preset)
		leaf := t.draw(m)
		object[part.Key] = t.answerAt(leaf)
		t.closeMenu(m, leaf)
		if number, ok := object[part.Key].(float64); ok {
			f.given[part.Key] = float32(max(-1e12, min(number, 1e12)))
			f.sum += f.given[part.Key]
		}
	}
	return object
}

// favour starts a field from its default, as a person does.
func (t *thinker) favour(m menu, preset any) {
	number, ok := preset.(float64)
	for i := m.nodes; ok && i < len(t.nodes); i++ {
		if n := &t.nodes[i]; n.isLeaf && n.rest == nil && n.outline.Answer(n.option, nil) == number {
			n.prior = 0
		}
	}
}

// pick takes options one at a time, until it chooses to stop.
func (t *thinker) pick(outline *shape.Outline, in setting) any {
	picked, taken := []any{}, make([]bool, outline.Count)
	in.count = outline.Count
	for len(picked) < outline.Pick.Max {
		m, left := t.openMenu(), outline.Count-len(picked)
		stride := 1 + left*outline.Pick.Max/(4*maxOptions)
		for n, seen := 0, t.Random.IntN(stride); n < outline.Count; n++ {
			if taken[n] {
				continue
			}
			seen++
			if seen%stride == 0 || len(t.nodes) == m.nodes {
				from, option := len(t.features), outline.Option(n)
				t.describe(&in, n, &option)
				t.addNode(node{parent: noNode, outline: outline, option: n, isLeaf: true, prior: -log(left / stride)}, from)
			}
		}
		if len(picked) >= outline.Pick.Min {
			from := len(t.features)
			t.note(in.context.Int(-6), 1)
			t.note(in.context.Int(-6).Int(len(picked)), 1)
			t.addNode(node{parent: noNode, isLeaf: true, prior: -log(outline.Pick.Max - len(picked))}, from)
		}
		leaf := t.draw(m)
		chosen := t.nodes[leaf]
		t.closeMenu(m, leaf)
		if chosen.outline == nil {
			break
		}
		option := outline.Option(chosen.option)
		features := len(t.features)
		in.before = t.describe(&in, chosen.option, &option).before
		t.features = t.features[:features]
		picked, taken[chosen.option] = append(picked, outline.Answer(chosen.option, nil)), true
	}
	return picked
}
