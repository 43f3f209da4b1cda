package protocol

import (
	"bytes"
	"encoding/json"

	"github.com/moonhall/moonhall/wire"
)

// Answer is a Request of that type, in a form that needs no allocation.
type Answer struct {
	ID json.RawMessage
	wire.AnswerRequest
}

// DecodePlainAnswer is Decode, without reflection, for the message that makes up
// nearly all traffic: an answer with a value or a pass, and nothing unusual. It leaves any
// other message, and every error, to Decode.
func DecodePlainAnswer(message []byte) (r Answer, ok bool) {
	if len(message) == 0 || message[0] != '{' || tooDeep(message) || !json.Valid(message) {
		return r, false
	}
	var kind, id, ask, value, pass []byte
	for rest := message[1:]; len(bytes.TrimSpace(rest)) > 0; {
		var key, member []byte
		key, rest = cutToken(rest)
		member, rest = cutToken(rest)
		switch string(key) {
		case `"type"`:
			kind = member
		case `"id"`:
			id = member
		case `"ask"`:
			ask = member
		case `"value"`:
			value = member
		case `"pass"`:
			pass = member
		default:
			return r, false
		}
		if (string(key) == `"type"` || string(key) == `"ask"`) && member[0] != '"' || pass != nil && string(pass) != "true" {
			return r, false
		}
	}
	plainID := id == nil || len(id) <= MaxIDBytes && (id[0] == '"' || '0' <= id[0] && id[0] <= '9')
	if string(kind) != `"answer"` || !plainID || len(ask) < 3 || bytes.IndexByte(ask, '\\') >= 0 || (value == nil) == (pass == nil) {
		return r, false
	}
	copied := append(append(make([]byte, 0, len(value)+len(id)), value...), id...)
	r.Ask, r.Pass = string(ask[1:len(ask)-1]), pass != nil
	if value != nil {
		r.Value = copied[:len(value):len(value)]
	}
	if id != nil {
		r.ID = copied[len(value):]
	}
	return r, true
}

// cutToken takes a key or a value, and the mark after it, off the inside of a valid object.
func cutToken(b []byte) (token, rest []byte) {
	depth, inString := 0, false
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case depth == 0 && (c == ':' || c == ',' || c == '}'):
			return bytes.TrimSpace(b[:i]), b[i+1:]
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return nil, nil
}
