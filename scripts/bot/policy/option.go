package policy

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/wire"
)

// setting is what the options of one decision have in common.
type setting struct {
	// context names the ask, and the parts and stages that led here.
	context name
	// before sums up the option of the stage before, and shown is its value.
	before name
	shown  view.Node
	from   wire.Cell
	// form is set within a field.
	form *form

	count int
	grids []*grid
	sheet *sheet
}

const (
	maxOptionDepth = 3
	maxOptionItems = 8
)

func (t *thinker) note(n name, value float32) {
	if value != 0 {
		t.features = append(t.features, optionFeature(n, value))
	}
}

// describe notes the features of the nth option, and returns the setting of what follows it.
func (t *thinker) describe(in *setting, n int, option *shape.Option) setting {
	context, what := in.context, name(0)
	switch {
	case option.Key != "":
		context = context.String(option.Key)
		t.note(context, 1)
		t.note(context.Int(t.phase), 1)
		t.note(context.Word(t.prompt), 1)
		return setting{context: context, before: in.before, shown: in.shown}
	case option.Covers != nil:
		t.describePiece(context, in.sheet, option.Covers)
	case option.Cell.X > 0:
		what = t.describeChosenCell(in, option.Cell)
	case option.Seat > 0:
		t.describePlayer(context, option.Seat)
	default:
		what = t.describeChoice(in, n, option)
	}
	if in.before == 0 && what != 0 {
		t.note(context.Word(t.prompt).Word(uint64(what)), 0.7)
	}
	if in.before != 0 && what != 0 {
		t.note(context.Word(uint64(in.before)).Word(uint64(what)), 1)
	}
	return setting{context: context.Int(-1), before: what, shown: option.Value, from: option.Cell}
}

func (t *thinker) describeChosenCell(in *setting, c wire.Cell) (what name) {
	t.note(in.context.Int(c.X).Int(c.Y), 0.3)
	for _, g := range in.grids {
		t.describeCell(in.context, g, c)
		what = what.Int(1 + int(g.marks[g.index(c)]))
	}
	if in.from.X > 0 {
		t.note(in.context.Word(uint64(in.before)).Int(t.sight.seat).Int(c.X-in.from.X).Int(c.Y-in.from.Y), 1)
	}
	if len(in.grids) == 0 {
		t.describeSpot(in.context, float32(c.X), float32(c.Y))
	}
	return what
}

// describePlayer notes where a player sits from here, and what the view says of them.
func (t *thinker) describePlayer(context name, seat int) {
	s := &t.sight
	t.note(context.Int(s.players).Int((seat-s.seat+s.players)%s.players), 1)
	t.note(context.Flag(seat == s.seat), 1)
	for _, each := range s.seated {
		t.describeValue(context.Word(uint64(each.path)), each.values[seat-1], 1, 1)
	}
}

func (t *thinker) describeChoice(in *setting, n int, option *shape.Option) (what name) {
	context := in.context
	x, y, placed := positionOf(option.Value)
	if placed {
		kind := context.Word(uint64(titleOf(option.Value.(*view.Table).Get("label"))))
		t.note(kind, 1)
		t.note(kind.Int(-7).Int(t.phase), 0.7)
		t.describeSpot(kind, x, y)
	}
	if option.Label != "" && !placed {
		what = named(option.Label)
		t.note(context.Word(uint64(what)), 1)
		t.note(context.Word(uint64(what)).Int(t.phase), 0.5)
		t.describeWords(context, option.Label, 0.3)
	}
	t.describeValue(context, option.Value, 0, 1)
	if word, ok := wordOf(option.Value); ok {
		what = named(word)
	}
	if number, ok := option.Value.(lua.LNumber); ok {
		what = named("").Int(bucket(amountOf(number)))
		t.describeNumber(in, n, amountOf(number))
	}
	return what
}

func (t *thinker) describeWords(context name, words string, weight float32) {
	eachWord(words, func(_ int, word string) { t.note(context.Int(-2).String(word), weight) })
}

func (t *thinker) describeValue(path name, node view.Node, depth int, weight float32) {
	switch node := node.(type) {
	case lua.LNumber:
		t.note(path.Int(bucket(amountOf(node))), weight*0.5)
		t.note(path, 2*weight*squash(amountOf(node), 4))
	case *view.Table:
		if depth < maxOptionDepth {
			t.describeTable(path, node, depth, weight)
		}
	default:
		if word, ok := wordOf(node); ok {
			t.note(path.String(word), weight*0.5)
			t.describeMentions(path, word, weight)
		}
	}
}

func (t *thinker) describeTable(path name, table *view.Table, depth int, weight float32) {
	if !table.IsObject() {
		t.note(path.Int(-3), 2*weight*squash(float32(table.Len()), 4))
		if table.Len() <= maxOptionItems && (table.Len() == 0 || !isBoard(table)) {
			for i := range table.Len() {
				_, item := table.At(i)
				t.describeValue(path.Int(-4), item, depth+1, weight/2)
			}
		}
		return
	}
	_, _, placed := positionOf(table)
	for i := range min(table.Len(), maxItems) {
		switch key, value := table.At(i); {
		case placed && (key == "x" || key == "y" || key == "id"):
		case placed && key == "label":
			eachWord(value.String(), func(_ int, word string) {
				if word[0] > '9' { // a number there is most often a coordinate
					t.note(path.Int(-2).String(word), 0.5*weight)
				}
			})
		case slices.Contains(ownerKeys, key) && t.sight.whose(value) != noSeat:
			t.note(path.String(key).Int(t.sight.whose(value)), weight)
		default:
			t.describeValue(path.String(key), value, depth+1, weight)
		}
	}
}

// describeMentions notes how much of a word the seat sees, and where: how much wood it
// has, say, and how much the cards in its hand cost.
func (t *thinker) describeMentions(path name, word string, weight float32) {
	for _, m := range t.sight.amountsOf(word) {
		t.note(path.Word(uint64(m.path)).Int(bucket(m.amount)), weight*0.5)
		t.note(path.Word(uint64(m.path)), 2*weight*squash(m.amount, 3))
	}
}

// amountsOf adds up the mentions of a word for each path. The list lasts until the next call.
func (s *sight) amountsOf(word string) []mention {
	wanted := named(word)
	s.sums = s.sums[:0]
	for _, m := range s.mentions {
		if m.word != wanted {
			continue
		}
		if i := slices.IndexFunc(s.sums, func(sum mention) bool { return sum.path == m.path }); i >= 0 {
			s.sums[i].amount += m.amount
		} else if len(s.sums) < maxOptionItems {
			s.sums = append(s.sums, m)
		}
	}
	return s.sums
}

// describeNumber notes where it stands in its range, and what it may point at in the view.
func (t *thinker) describeNumber(in *setting, n int, number float32) {
	context, share := in.context.Int(-5), float32(n)/float32(in.count)
	t.note(context.Int(1).Int(min(n, maxOptionItems)), 1)
	t.note(context.Int(2).Int(min(in.count-1-n, 3)), 1)
	t.note(context.Int(3), 2*share-1)
	t.note(context.Int(4), 4*share*(1-share))
	if in.form != nil {
		in.form.describe(t, number)
		return
	}
	t.compare(context, number)
	position := int(number)
	if position < 1 || float32(position) != number {
		return
	}
	t.describeColumn(context, position)
	for _, track := range t.sight.tracks {
		if position <= track.table.Len() {
			_, item := track.table.At(position - 1)
			at := context.Word(uint64(track.path)).Int(int(t.sight.mark(item)))
			t.note(at, 1)
			t.note(at.Int(position), 1)
		}
	}
}
