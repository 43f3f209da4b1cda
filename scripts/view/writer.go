package view

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/wire"
)

// Writer builds JSON, and keeps the path to each text in it that a client is to translate.
// Its methods return it, so that a member reads as one statement: w.Key("max").Int(3).
type Writer struct {
	json []byte
	// levels holds the lists and objects that are open. The first is a list with no brackets.
	levels []level
	texts  placedTexts
}

type level struct {
	object bool
	count  int
	// keyFrom and keyTo are where an object's latest key stands in the JSON, with its quotes.
	keyFrom, keyTo int
}

// placedTexts holds entries for the member texts of a message. Each lacks the start of
// its path, which depends on where its value ends up.
type placedTexts struct {
	tails   []byte
	entries []placedText
}

// placedText is in one of the outermost values. Its tail ends at an offset, and starts where the one before ends.
type placedText struct{ value, end int }

var writers = sync.Pool{New: func() any { return &Writer{json: make([]byte, 0, 4<<10)} }}

// NewWriter lends a writer, which Fragment, Message or Discard gives back.
func NewWriter() *Writer {
	w := writers.Get().(*Writer)
	w.json, w.levels = w.json[:0], append(w.levels[:0], level{})
	w.texts = placedTexts{w.texts.tails[:0], w.texts.entries[:0]}
	return w
}

// maxPooledBytes is above the frames of an ask with many choices.
const maxPooledBytes = 1 << 20

// Discard gives the writer back.
func (w *Writer) Discard() {
	if cap(w.json) <= maxPooledBytes {
		writers.Put(w)
	}
}

// Len is the number of bytes so far.
func (w *Writer) Len() int { return len(w.json) }

// next begins a value.
func (w *Writer) next() {
	if l := &w.levels[len(w.levels)-1]; !l.object {
		w.separate(l)
	}
}

func (w *Writer) separate(l *level) {
	if l.count > 0 {
		w.json = append(w.json, ',')
	}
	l.count++
}

// Key begins an object's next member. The key needs no escapes.
func (w *Writer) Key(key string) *Writer {
	l := &w.levels[len(w.levels)-1]
	w.separate(l)
	l.keyFrom, l.keyTo = len(w.json), len(w.json)+len(key)+2
	w.json = append(append(append(w.json, '"'), key...), '"', ':')
	return w
}

func (w *Writer) anyKey(key string) {
	l := &w.levels[len(w.levels)-1]
	w.separate(l)
	l.keyFrom = len(w.json)
	w.json = append(wire.AppendString(w.json, key), ':')
	l.keyTo = len(w.json) - 1
}

// Object opens one, until End.
func (w *Writer) Object() *Writer {
	w.next()
	w.json, w.levels = append(w.json, '{'), append(w.levels, level{object: true})
	return w
}

// List opens one, until End.
func (w *Writer) List() *Writer {
	w.next()
	w.json, w.levels = append(w.json, '['), append(w.levels, level{})
	return w
}

// End closes the innermost list or object.
func (w *Writer) End() *Writer {
	bracket := byte(']')
	if w.levels[len(w.levels)-1].object {
		bracket = '}'
	}
	w.json, w.levels = append(w.json, bracket), w.levels[:len(w.levels)-1]
	return w
}

// Raw writes a value that is JSON already.
func (w *Writer) Raw(value string) *Writer {
	w.next()
	w.json = append(w.json, value...)
	return w
}

// Bool writes one.
func (w *Writer) Bool(value bool) *Writer { return w.Raw(strconv.FormatBool(value)) }

// Int writes one.
func (w *Writer) Int(value int) *Writer {
	w.next()
	w.json = strconv.AppendInt(w.json, int64(value), 10)
	return w
}

// Number writes a finite one.
func (w *Writer) Number(value float64) *Writer {
	w.next()
	w.json = wire.AppendNumber(w.json, value)
	return w
}

// Seconds writes milliseconds as a number of seconds, at a fraction of the cost of Number.
func (w *Writer) Seconds(millis int64) *Writer {
	if millis < 0 {
		return w.Number(float64(millis) / 1000)
	}
	w.next()
	w.json = strconv.AppendInt(w.json, millis/1000, 10)
	rest := millis % 1000
	if rest > 0 {
		w.json = append(w.json, '.')
	}
	for ; rest > 0; rest = rest % 100 * 10 {
		w.json = append(w.json, byte('0'+rest/100))
	}
	return w
}

// String writes one.
func (w *Writer) String(value string) *Writer {
	w.next()
	w.json = wire.AppendString(w.json, value)
	return w
}

// Text writes one as a string, and notes where it stands.
func (w *Writer) Text(t text.Text) *Writer {
	w.String(t.String())
	if t.IsListed() {
		value := w.beginTail(0)
		tails := append(w.texts.tails, ']')
		if t.Recipe() != "" {
			tails = append(append(tails, ','), t.Recipe()...)
		}
		w.texts.tails = append(tails, '}')
		w.texts.entries = append(w.texts.entries, placedText{value, len(w.texts.tails)})
	}
	return w
}

// TextMember adds a member to an object, unless its text is empty.
func (w *Writer) TextMember(key string, t text.Text) *Writer {
	if t.IsEmpty() {
		return w
	}
	return w.Key(key).Text(t)
}

// beginTail writes the path to the value that is so many after the latest, each step behind
// a comma. It returns which of the outermost values that is in.
func (w *Writer) beginTail(later int) (value int) {
	last := len(w.levels) - 1
	if last == 0 {
		return w.levels[0].count - 1 + later
	}
	for i := 1; i <= last; i++ {
		l, tails := w.levels[i], append(w.texts.tails, ',')
		if i == last {
			l.count += later
		}
		if l.object {
			w.texts.tails = append(tails, w.json[l.keyFrom:l.keyTo]...)
		} else {
			w.texts.tails = strconv.AppendInt(tails, int64(l.count-1), 10)
		}
	}
	return w.levels[0].count - 1
}

// Node writes a published value.
func (w *Writer) Node(n Node) *Writer {
	switch n := n.(type) {
	case lua.LNumber:
		return w.Number(float64(n))
	case lua.LString:
		return w.String(string(n))
	case lua.LBool:
		return w.Bool(bool(n))
	case *Table:
		return w.table(n)
	case text.Text:
		return w.Text(n)
	}
	return w.Raw("null")
}

func (w *Writer) table(t *Table) *Writer {
	if t.object {
		w.Object()
	} else {
		w.List()
	}
	for i, value := range t.values {
		if t.object {
			w.anyKey(t.keys[i])
		}
		w.Node(value)
	}
	return w.End()
}

// Fragment is some values, written once for all the messages that will hold them.
type Fragment struct {
	json  []byte
	count int
	texts *placedTexts // nil if it has none
}

// Fragment ends the writing.
func (w *Writer) Fragment() Fragment { return w.fragmentIn(nil) }

func (w *Writer) fragmentIn(buffer []byte) Fragment {
	defer w.Discard()
	f := Fragment{json: append(buffer[:0], w.json...), count: w.levels[0].count}
	if len(w.texts.entries) > 0 {
		f.texts = &placedTexts{slices.Clone(w.texts.tails), slices.Clone(w.texts.entries)}
	}
	return f
}

// Insert writes the values of a fragment: any number into a list, or one after a key.
func (w *Writer) Insert(f Fragment) *Writer {
	if f.IsEmpty() {
		return w
	}
	w.next()
	w.json = append(w.json, f.json...)
	if f.texts != nil {
		start := 0
		for _, entry := range f.texts.entries {
			value := w.beginTail(entry.value)
			w.texts.tails = append(w.texts.tails, f.texts.tails[start:entry.end]...)
			w.texts.entries, start = append(w.texts.entries, placedText{value, len(w.texts.tails)}), entry.end
		}
	}
	w.levels[len(w.levels)-1].count += f.count - 1
	return w
}

// IsEmpty says that the fragment has no value.
func (f Fragment) IsEmpty() bool { return f.count == 0 }

// JSON is the fragment for a reader who translates nothing.
func (f Fragment) JSON() json.RawMessage { return f.json }

func (f Fragment) tails() []byte {
	if f.texts == nil {
		return nil
	}
	return f.texts.tails
}

// Equal says whether two fragments read the same in every language.
func (f Fragment) Equal(other Fragment) bool {
	return string(f.json) == string(other.json) && string(f.tails()) == string(other.tails())
}

// Message ends the writing of one object that is still open. It adds the member texts, and closes it.
func (w *Writer) Message() []byte {
	defer w.Discard()
	if len(w.texts.entries) > 0 {
		w.Key("texts").List()
		start := 0
		for _, entry := range w.texts.entries {
			w.Raw(`{"at":[`)
			w.json, start = append(w.json, w.texts.tails[start+1:entry.end]...), entry.end
		}
		w.End()
	}
	return slices.Clone(w.End().json)
}

// JSON is a node for a reader who translates nothing.
func JSON(n Node) json.RawMessage { return NewWriter().Node(n).Fragment().JSON() }
