// Package protocol reads what a client sends, strictly, and encodes the replies.
// The types are in package wire.
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
		return bad("%s must be %s", wrongType.Field, kindNames[wrongType.Type.Kind().String()])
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

var kindNames = map[string]string{"string": "a string", "int": "a whole number", "bool": "true or false", "slice": "a list"}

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
