// Package protocol is the messages that a client sends over the WebSocket, and
// the replies to them. What the server says unasked is in package engine.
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

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/game"
)

// The limits on one message.
const (
	MaxDepth   = 16
	MaxIDBytes = 128
)

// The close codes after which a client must not reconnect.
const (
	CloseBadToken = 4001
	CloseReplaced = 4002
	CloseBanned   = 4003
)

// The codes of errors about a message itself, and about the server.
const (
	CodeBadMessage = "bad_message"
	CodeTooLarge   = "too_large"
	CodeInternal   = "internal"
)

// Request is any message of a client. Each type uses a few of the fields.
type Request struct {
	Type string          `json:"type"`
	ID   json.RawMessage `json:"id,omitempty"`

	Token     string          `json:"token,omitempty"`
	Game      string          `json:"game,omitempty"`
	Name      string          `json:"name,omitempty"`
	SeatCount int             `json:"seat_count,omitempty"`
	Options   json.RawMessage `json:"options,omitempty"`
	Password  string          `json:"password,omitempty"`
	Private   bool            `json:"private,omitempty"`
	RoomID    string          `json:"room_id,omitempty"`
	Code      string          `json:"code,omitempty"`
	Ready     *bool           `json:"ready,omitempty"`
	Seat      int             `json:"seat,omitempty"`
	Players   int             `json:"players,omitempty"`
	Ask       string          `json:"ask,omitempty"`
	Value     json.RawMessage `json:"value,omitempty"`
	Pass      bool            `json:"pass,omitempty"`
	Text      string          `json:"text,omitempty"`
	Channel   string          `json:"channel,omitempty"`
	State     string          `json:"state,omitempty"`
	After     string          `json:"after,omitempty"`
	Limit     int             `json:"limit,omitempty"`
	Live      bool            `json:"live,omitempty"`
}

// lacks names, for each type, what a request of it must have and does not.
var lacks = map[string]func(*Request) string{
	"hello":     needsNothing, // no token is a bad token
	"ping":      needsNothing,
	"rooms":     needsNothing,
	"create":    func(r *Request) string { return unless(r.Game != "", "game") },
	"join":      needsRoom,
	"watch":     needsRoom,
	"leave":     needsNothing,
	"ready":     needsNothing,
	"start":     needsNothing,
	"add_bot":   needsNothing,
	"kick":      func(r *Request) string { return unless(r.Seat != 0, "seat") },
	"hand_over": func(r *Request) string { return unless(r.Seat != 0, "seat") },
	"rematch":   needsNothing,
	"queue":     func(r *Request) string { return unless(r.Game != "", "game") },
	"unqueue":   needsNothing,
	"answer":    func(r *Request) string { return unless(r.Ask != "", "ask") },
	"act":       func(r *Request) string { return unless(r.Name != "", "name") },
	"chat":      func(r *Request) string { return unless(r.Text != "", "text") },
}

func needsNothing(*Request) string { return "" }

func needsRoom(r *Request) string { return unless(r.RoomID != "" || r.Code != "", "room_id or code") }

func unless(present bool, field string) string {
	if present {
		return ""
	}
	return field
}

// Types lists the types of request.
func Types() []string { return slices.Sorted(maps.Keys(lacks)) }

func bad(format string, args ...any) error {
	return &engine.Refusal{Code: CodeBadMessage, Message: fmt.Sprintf(format, args...)}
}

// Decode reads one message, which is valid UTF-8. With an error, the request
// still has its ID if one could be read. It keeps no reference to message.
func Decode(message []byte) (Request, error) {
	var r Request
	err := DecodeObject(message, &r)
	if string(r.ID) == "null" {
		r.ID = nil
	}
	if len(r.ID) > MaxIDBytes || len(r.ID) > 0 && strings.ContainsRune("{[tf", rune(r.ID[0])) {
		return Request{}, bad("id must be a number, or a string of under %d bytes", MaxIDBytes)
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

var kindNames = map[string]string{"string": "a string", "int": "a whole number", "bool": "true or false"}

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
	reply, _ := json.Marshal(engine.ErrorMessage{Type: "error", ID: id, Code: refusal.Code, Message: refusal.Message})
	return reply
}
