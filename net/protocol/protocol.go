// Package protocol reads what a client sends, strictly, and encodes the replies.
// The types are in package wire.
package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// The limits on one message.
const (
	MaxDepth   = 16
	MaxIDBytes = 128
)

// The codes of errors about a message itself, and about the server.
const (
	CodeBadMessage = "bad_message"
	CodeTooLarge   = "too_large"
	CodeInternal   = "internal"
)

func bad(format string, args ...any) error {
	return &game.Refusal{Code: CodeBadMessage, Message: fmt.Sprintf(format, args...)}
}

// DecodeObject reads one JSON object into a struct, and says in a client's terms
// what is wrong with it. It reads what it can of an object whose fields are wrong.
func DecodeObject(message []byte, into any) error {
	if tooDeep(message) {
		return bad("the message is nested more than %d deep", MaxDepth)
	}
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrongType.Field == "" {
			return bad("the message must be a JSON object")
		}
		return bad("%s must be %s", wrongType.Field, describe(declaredType(into, wrongType)))
	}
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return bad("the message is not valid JSON: %v", err)
	}
	if err != nil {
		return bad("%.80s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if len(bytes.TrimSpace(message[decoder.InputOffset():])) > 0 {
		return bad("the message is not valid JSON: there is more after the object")
	}
	return nil
}

// declaredType is that of the field which was wrong. The error has only that of a list's item.
func declaredType(into any, wrong *json.UnmarshalTypeError) reflect.Type {
	if object := reflect.TypeOf(into).Elem(); object.Kind() == reflect.Struct {
		for _, member := range reflect.VisibleFields(object) {
			if name, _, _ := strings.Cut(member.Tag.Get("json"), ","); name == wrong.Field {
				return member.Type
			}
		}
	}
	return wrong.Type
}

// kindNames has the words for one value of a kind, and for several.
var kindNames = map[reflect.Kind][2]string{
	reflect.String: {"a string", "strings"}, reflect.Bool: {"true or false", "booleans"}, reflect.Float64: {"a number", "numbers"},
	reflect.Int: {"a whole number", "whole numbers"}, reflect.Int64: {"a whole number", "whole numbers"},
	reflect.Map: {"an object", "objects"}, reflect.Struct: {"an object", "objects"},
}

// describe says in a client's terms what a type takes.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Slice:
		return "a list of " + cmp.Or(kindNames[t.Elem().Kind()][1], "other values")
	default:
		return cmp.Or(kindNames[t.Kind()][0], "of another type")
	}
}

func tooDeep(message []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(message); i++ {
		switch c := message[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
			if depth > MaxDepth {
				return true
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return false
}

// OK encodes the reply to a request that has an id. fields, unless nil, is a
// struct or map whose members the reply gets too.
func OK(id json.RawMessage, fields any) []byte {
	reply := append(append(make([]byte, 0, 24+len(id)), `{"type":"ok","id":`...), id...)
	if fields == nil {
		return append(reply, '}')
	}
	members, _ := json.Marshal(fields) // replies are plain data
	return append(append(reply, ','), members[1:]...)
}

// Error encodes a refusal.
func Error(id json.RawMessage, refusal *game.Refusal) []byte {
	return wire.Encode(wire.ErrorMessage{ID: id, Error: wire.Error{Code: refusal.Code, Message: refusal.Message}, Texts: refusal.TextsAt("message")})
}
