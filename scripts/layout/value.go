package layout

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Table is a layout, a widget, or another table with keys. Its methods give the zero value
// for a key that is missing or holds something else.
type Table map[string]any

// Parse decodes a layout as the server sends it. It is nil if the game has none.
func Parse(sent json.RawMessage) Table {
	var layout any
	_ = json.Unmarshal(sent, &layout) // no JSON is no layout
	return AsTable(layout)
}

// AsTable is nil for any value but a JSON object.
func AsTable(value any) Table {
	table, _ := value.(map[string]any)
	return table
}

// AsList makes a list of a list, of one value, or of nil.
func AsList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

// Type is that of a widget.
func (t Table) Type() string { return t.String("type") }

// Has says whether a key is given.
func (t Table) Has(key string) bool { return t[key] != nil }

// Flag returns a key's true or false.
func (t Table) Flag(key string) bool { return t[key] == true }

// Int returns a key's whole number.
func (t Table) Int(key string) int {
	n, _ := t[key].(float64)
	return int(n)
}

// String returns a key's string, as it was written.
func (t Table) String(key string) string {
	written, _ := t[key].(string)
	return written
}

// Strings returns a key's string, or its list of them.
func (t Table) Strings(key string) (all []string) {
	for _, item := range AsList(t[key]) {
		written, _ := item.(string)
		all = append(all, written)
	}
	return all
}

// Table returns a key's table.
func (t Table) Table(key string) Table { return AsTable(t[key]) }

// Tables returns a key's list of tables, such as its widgets.
func (t Table) Tables(key string) (all []Table) {
	for _, item := range AsList(t[key]) {
		all = append(all, AsTable(item))
	}
	return all
}

// Container is a table of a view that is held in some other form than decoded JSON.
// Paths lead through it, and CountItems counts it.
type Container interface {
	// Member returns what is under a key or at a position from 1, or nil.
	Member(key string) any
	Len() int
}

func member(value any, key string) any {
	switch v := value.(type) {
	case map[string]any:
		return v[key]
	case []any:
		position, _ := strconv.Atoi(key)
		return itemAt(v, position)
	case Container:
		return v.Member(key)
	}
	return nil
}

func itemAt(list []any, position int) any {
	if position < 1 || position > len(list) {
		return nil
	}
	return list[position-1]
}

func length(value any) int {
	switch v := value.(type) {
	case map[string]any:
		return len(v)
	case []any:
		return len(v)
	case Container:
		return v.Len()
	}
	return 0
}

// IsTable says whether a value is a list or an object.
func IsTable(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

// IsFilled is false for nil, false, 0, "" and an empty table.
func IsFilled(value any) bool {
	if IsTable(value) {
		return length(value) > 0
	}
	return value != nil && value != false && value != 0.0 && value != ""
}

// Read says a value as a text shows it.
func Read(value any) string {
	var items []string
	switch v := value.(type) {
	case nil:
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []any:
		for _, item := range v {
			items = append(items, readNested(item))
		}
	case map[string]any:
		for _, key := range SortedKeys(v) {
			items = append(items, strings.ReplaceAll(key, "_", " ")+": "+readNested(v[key]))
		}
	default:
		return fmt.Sprint(v)
	}
	return strings.Join(items, ", ")
}

func readNested(value any) string {
	if IsTable(value) {
		return "(" + Read(value) + ")"
	}
	return Read(value)
}

// SortedKeys puts seat 2 before seat 10.
func SortedKeys(table Table) []string {
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int {
		return strings.Compare(padNumber(a), padNumber(b))
	})
}

func padNumber(key string) string {
	if n, err := strconv.Atoi(key); err == nil {
		return fmt.Sprintf("%020d", n)
	}
	return key
}
