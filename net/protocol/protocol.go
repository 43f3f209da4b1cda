// Package protocol reads what a client sends, strictly, and encodes the replies.
// The types are in package wire.
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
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

// lacks names, for each type, what a request of it must have and does not.
var lacks = map[string]func(*wire.Request) string{
	"hello":     needsNothing, // no token is a bad token
	"ping":      needsNothing,
	"rooms":     needsNothing,
	"create":    func(r *wire.Request) string { return unless(r.Game != "", "game") },
	"join":      needsRoom,
	"watch":     needsRoom,
	"away":      needsNothing,
	"dismiss":   func(r *wire.Request) string { return unless(r.NoticeID != "", "notice_id") },
	"leave":     needsNothing,
	"ready":     needsNothing,
	"start":     needsNothing,
	"add_bot":   needsNothing,
	"kick":      func(r *wire.Request) string { return unless(r.Seat != 0, "seat") },
	"hand_over": func(r *wire.Request) string { return unless(r.Seat != 0, "seat") },
	"choose":    func(r *wire.Request) string { return unless(r.Options != nil, "options") },
	"arrange":   func(r *wire.Request) string { return unless(r.Order != nil, "order") },
	"shuffle":   needsNothing,
	"rematch":   needsNothing,
	"queue":     func(r *wire.Request) string { return unless(r.Game != "", "game") },
	"unqueue":   needsNothing,
	"answer":    func(r *wire.Request) string { return unless(r.Ask != "", "ask") },
	"act":       func(r *wire.Request) string { return unless(r.Name != "", "name") },
	"undo":      needsNothing,
	"chat":      func(r *wire.Request) string { return unless(r.Text != "", "text") },
}

func needsNothing(*wire.Request) string { return "" }

func needsRoom(r *wire.Request) string {
	return unless(r.RoomID != "" || r.Code != "", "room_id or code")
}

func unless(present bool, field string) string {
	if present {
		return ""
	}
	return field
}

// Types lists the types of request.
func Types() []string { return slices.Sorted(maps.Keys(lacks)) }

func bad(format string, args ...any) error {
	return &game.Refusal{Code: CodeBadMessage, Message: fmt.Sprintf(format, args...)}
}

// Decode reads one message, which is valid UTF-8. With an error, the request
// still has its ID if one could be read. It keeps no reference to message.
func Decode(message []byte) (wire.Request, error) {
	var r wire.Request
	err := DecodeObject(message, &r)
	if string(r.ID) == "null" {
		r.ID = nil
	}
	if len(r.ID) > MaxIDBytes || len(r.ID) > 0 && strings.ContainsRune("{[tf", rune(r.ID[0])) {
		return wire.Request{}, bad("id must be a number, or a string of under %d bytes", MaxIDBytes)
	}
	check, known := lacks[r.Type]
	switch {
	case !known && r.Type != "":
		return r, bad("unknown type %.40q; the types are: %s", r.Type, strings.Join(Types(), ", "))
	case err != nil:
		return r, err
	case !known:
		return r, bad("the message needs a type")
	case check(&r) != "":
		return r, bad("%s needs %s", r.Type, check(&r))
	case r.Pass && r.Value != nil && string(r.Value) != "null":
		return r, bad("give a value or pass, not both")
	}
	return r, nil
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
			if depth++; depth > MaxDepth {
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
	reply, _ := json.Marshal(struct {
		Type string          `json:"type"`
		ID   json.RawMessage `json:"id,omitempty"`
		wire.Error
		Texts json.RawMessage `json:"texts,omitempty"`
	}{"error", id, wire.Error{Code: refusal.Code, Message: refusal.Message}, refusal.TextsAt("message")})
	return reply
}
