package literal

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

const (
	lineWidth = 80
	// maxValues ends the writing of tables that lead to one another in many ways.
	maxValues = 1 << 20
)

// Format writes a value as Lua source. A long table goes over several lines,
// which begin with indent.
func Format(value lua.LValue, indent string) string { return new(writer).value(value, indent) }

type writer struct {
	open   []*lua.LTable
	values int
}

func (w *writer) value(value lua.LValue, indent string) string {
	w.values++
	switch v := value.(type) {
	case lua.LString:
		return Quote(string(v))
	case lua.LNumber:
		if f := float64(v); f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
			return strconv.FormatInt(int64(f), 10)
		}
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case lua.LBool, *lua.LNilType:
		return v.String()
	case *lua.LTable:
		if slices.Contains(w.open, v) || len(w.open) > MaxDepth || w.values > maxValues {
			return "{...}"
		}
		w.open = append(w.open, v)
		defer func() { w.open = w.open[:len(w.open)-1] }()
		return w.table(v, indent)
	}
	return "<" + value.Type().String() + ">"
}

func (w *writer) table(t *lua.LTable, indent string) string {
	inner, isList := indent+"  ", IsList(t)
	var items []string
	for key, value := range Entries(t) {
		item := w.value(value, inner)
		if !isList {
			item = strings.TrimPrefix(w.index(key), ".") + " = " + item
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return "{}"
	}
	if flat := strings.Join(items, ", "); len(flat) <= lineWidth && !strings.Contains(flat, "\n") {
		return "{ " + flat + " }"
	}
	text, width := []byte("{"), lineWidth
	for _, item := range items {
		// Only the scalars of a list share lines.
		width += len(item) + 2
		if width > lineWidth || !isList || item[0] == '{' {
			text, width = append(append(text, '\n'), inner...), len(item)
		} else {
			text = append(text, ' ')
		}
		text = append(append(text, item...), ',')
	}
	return string(text) + "\n" + indent + "}"
}

var (
	name    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keyword = regexp.MustCompile(`^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$`)
)

// Index writes a key as it follows a table: .name or [key].
func Index(key lua.LValue) string { return new(writer).index(key) }

func (w *writer) index(key lua.LValue) string {
	if text, ok := key.(lua.LString); ok && name.MatchString(string(text)) && !keyword.MatchString(string(text)) {
		return "." + string(text)
	}
	return "[" + w.value(key, "") + "]"
}

// Quote writes a string as Lua 5.1 reads it.
func Quote(text string) string {
	quoted := []byte{'"'}
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r == '\n':
			quoted = append(quoted, `\n`...)
		case r == utf8.RuneError || !unicode.IsGraphic(r):
			for _, b := range []byte(text[:size]) {
				quoted = fmt.Appendf(quoted, `\%03d`, b)
			}
		default:
			quoted = append(quoted, text[:size]...)
		}
		text = text[size:]
	}
	return string(append(quoted, '"'))
}
