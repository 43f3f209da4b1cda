package playtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/spelling"
)

// parseLine reads one JSON value, which its errors call by a noun.
func parseLine(line []byte, noun string, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return inPlainWords(err, noun, reflect.TypeOf(into))
	}
	if len(bytes.TrimSpace(line[decoder.InputOffset():])) > 0 {
		return fmt.Errorf("there is more after the %s; put each on a line of its own", noun)
	}
	return nil
}

var wantedKinds = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Int64: "a whole number", reflect.Float64: "a number",
	reflect.String: "a string", reflect.Slice: "a list", reflect.Struct: "an object",
}

// inPlainWords keeps the names of Go's types out of a designer's error.
func inPlainWords(err error, noun string, into reflect.Type) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(strings.TrimPrefix(mismatch.Field, "Move."), "a "+noun) // as Env embeds it
		if mismatch.Type.Kind() != reflect.Float64 && strings.HasPrefix(mismatch.Value, "number ") {
			return fmt.Errorf("%s must be a whole number with no point, not the %s", field, mismatch.Value)
		}
		return fmt.Errorf("%s cannot be a JSON %s; give %s", field, mismatch.Value, cmp.Or(wantedKinds[mismatch.Type.Kind()], "a string"))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the %s is not JSON, at byte %d: %w", noun, syntax.Offset, err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON ends too soon; put each %s on one line", noun)
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok { // that error has no type
		key, _ := strconv.Unquote(quoted)
		return fmt.Errorf("unknown field %.80q; %s", key, placeOfKey(key, into))
	}
	return err
}

// placeOfKey helps with a key that is misspelt, or is at the wrong depth.
func placeOfKey(key string, into reflect.Type) string {
	isEnv := into != reflect.TypeFor[*Scenario]()
	setup, moves := keysOf[Scenario](), keysOf[Move]()
	switch {
	case slices.Contains(moves, key) && isEnv:
		return "it belongs to a move, on a line of its own"
	case slices.Contains(moves, key):
		return `it belongs to a move, in "inputs"`
	case slices.Contains(setup, key) && isEnv:
		return `it belongs inside "reset"`
	case slices.Contains(setup, key):
		return `it belongs beside "inputs", not in a move`
	case isEnv && key != "reset":
		setup = append(setup, "reset")
	}
	return spelling.SuggestKey(key, append(setup, moves...))
}

func keysOf[T any]() (keys []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}
