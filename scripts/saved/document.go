// Package saved is p.saved: what a user keeps from one game to the next. It holds the seats'
// tables while a game runs, says what the rules changed, and merges that into what is stored.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
)

// Empty is what a user has before their first game.
const Empty = "{}"

// Document is a p.saved by its keys. In a Change, null stands for a key that was removed.
type Document map[string]json.RawMessage

// Parse reads a JSON object. Nothing, null and an empty list, which is how Lua writes {}, have no keys.
func Parse(encoded []byte) (Document, error) {
	var document Document
	trimmed := string(bytes.TrimSpace(encoded))
	if trimmed != "" && trimmed != "[]" && json.Unmarshal(encoded, &document) != nil {
		return nil, errors.New(`it must be a table with names as keys, such as {"level": 3}`)
	}
	if document == nil {
		document = Document{}
	}
	maps.DeleteFunc(document, func(_ string, value json.RawMessage) bool { return isNull(value) })
	return document, nil
}

func isNull(value json.RawMessage) bool { return string(value) == "null" }

// JSON has the keys in order.
func (d Document) JSON() json.RawMessage {
	encoded, _ := json.Marshal(d) // its values are JSON already
	return encoded
}

// Change is what a game did to the p.saved of a seat.
type Change struct {
	Seat int
	Keys Document
	// MaxBytes bounds what it may lead to. Games that run at once can each stay within their limit, and yet add up.
	MaxBytes int
}

// ErrTooLarge refuses a Change.
var ErrTooLarge = errors.New("with what other games have saved meanwhile, it is too large")

// Apply returns what is stored with the changed keys in place. Other games may have written the rest meanwhile.
func (c Change) Apply(stored []byte) (json.RawMessage, error) {
	document, err := Parse(stored)
	if err != nil {
		return nil, err
	}
	for key, value := range c.Keys {
		document[key] = value
		if isNull(value) {
			delete(document, key)
		}
	}
	merged := document.JSON()
	if len(merged) > max(c.MaxBytes, len(stored)) {
		return nil, ErrTooLarge
	}
	return merged, nil
}

// changedKeys compares two documents that were encoded alike.
func changedKeys(before, after Document) Document {
	changed := Document{}
	for key, value := range after {
		if !bytes.Equal(value, before[key]) {
			changed[key] = value
		}
	}
	for key := range before {
		if after[key] == nil {
			changed[key] = json.RawMessage("null")
		}
	}
	return changed
}
