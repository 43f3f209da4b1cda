package protocol

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var badMessages = map[string]string{
	``:                                     "not valid JSON",
	`{"type":"leave"`:                      "not valid JSON",
	`{"type":"leave"} {}`:                  "more after the object",
	`["leave"]`:                            "must be a JSON object",
	`null`:                                 "needs a type",
	`{"id":7}`:                             "needs a type",
	`{"id":7,"type":"dance","steps":3}`:    `unknown type "dance"`,
	`{"id":7,"type":3}`:                    "type must be a string",
	`{"id":{},"type":"leave"}`:             "id must be",
	`{"type":"kick","seat":"two","id":7}`:  "seat must be a whole number",
	`{"type":"kick","id":7}`:               "kick needs seat",
	`{"type":"ready","ready":1,"id":7}`:    "ready must be true or false",
	`{"type":"create","gaem":"go","id":7}`: `unknown field "gaem"`,
	`{"type":"answer","value":1,"id":7}`:   "answer needs ask",

	`{"type":"queue","game":"go","options":{},"id":7}`: `unknown field "options"; queue takes game, players, turn_seconds`,
	`{"type":"queue","game":"go","private":true}`:      `unknown field "private"`,
	`{"type":"create","game":"go","players":3}`:        `unknown field "players"`,
	`{"type":"start","seat":null}`:                     `start takes none`,
	`{"type":"join","password":"x"}`:                   "join needs room_id or code",
	`{"type":"kick","seat":2.5}`:                       "seat must be a whole number",
	`{"type":"kick","seat":1e30}`:                      "seat must be a whole number",
	`{"type":"kick","seat":"2"}`:                       "seat must be a whole number",
	`{"type":"arrange","order":[2,1.5]}`:               "order must be a list of whole numbers",

	`{"type":"answer","ask":"a","value":1,"pass":true,"id":7}`:                                                "not both",
	`{"type":"act","name":"a","value":` + strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth) + `}`: "nested more than 16 deep",
}

func TestBadMessageNamesItsCauseAndKeepsItsID(t *testing.T) {
	for message, cause := range badMessages {
		request, err := Decode([]byte(message))
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(message, `"id":7`) != (string(request.ID) == "7") {
			t.Errorf("%s gave the id %s and %v", message, request.ID, err)
		}
	}
}

func TestAWholeNumberMayBeWrittenWithAPoint(t *testing.T) {
	for message, want := range map[string]wire.Request{
		`{"type":"create","game":"go","seat_count":2.0,"turn_seconds":3.6e3}`: wire.CreateRequest{Game: "go", SeatCount: 2, TurnSeconds: 3600},
		`{"type":"arrange","order":[2.0,1]}`:                                  wire.ArrangeRequest{Order: []int{2, 1}},
		`{"type":"add_bot","level":null}`:                                     wire.AddBotRequest{},
	} {
		if got, err := Decode([]byte(message)); err != nil || !reflect.DeepEqual(got.Body, want) {
			t.Errorf("%s gave %+v, %v", message, got.Body, err)
		}
	}
}

func TestBracketsInStringsAreNotNesting(t *testing.T) {
	text := `\"` + strings.Repeat("[{", 100)
	if request, err := Decode([]byte(`{"type":"chat","text":"` + text + `"}`)); err != nil || request.Body != (wire.ChatRequest{Text: text[1:]}) {
		t.Error(request.Body, err)
	}
}

func TestUsualAnswersTakeTheShortWay(t *testing.T) {
	for _, message := range []string{
		`{"type":"answer","id":12,"ask":"x-_9","value":{"x":1,"y":2}}`, `{"ask": "a", "id": "b", "type": "answer", "value": "}\""}`,
		`{"ask":"a","id":3,"pass":true,"type":"answer"}`,
	} {
		if _, plain := DecodePlainAnswer([]byte(message)); !plain {
			t.Error(message)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for message := range badMessages {
		f.Add([]byte(message))
	}
	f.Add([]byte(`{"type":"answer","id":"a\u0000","ask":"x","value":{"x":1,"y":[2e9,null]}}`))
	f.Add([]byte(`{"type":"answer","id":12,"ask":"x-_9","value":{"x":1,"y":2}}`))
	f.Add([]byte(`{"type":"create","game":"gomoku","options":{},"seat_count":2}`))
	f.Add([]byte(`{"ask":"x","id":"7","value":["a,}\"",{"b":[]}],"type":"answer"}`))
	f.Add([]byte(`{"type": "answer", "ask": "x", "value": -1.5e3 }`))
	for _, rest := range []string{`"pass":true`, `"pass":false`, `"pass":1,"pass":true`, `"pass":true,"value":1`} {
		f.Add([]byte(`{"type":"answer","id":1,"ask":"x",` + rest + `}`))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if !utf8.Valid(message) {
			return // the socket has refused it
		}
		request, err := Decode(message)
		if answer, plain := DecodePlainAnswer(message); plain && (err != nil || !reflect.DeepEqual(Request{answer.ID, answer.AnswerRequest}, request)) {
			t.Fatalf("%q is %+v, but by the general way %+v, %v", message, answer, request, err)
		}
		var reply []byte
		if refusal, ok := errors.AsType[*game.Refusal](err); ok {
			reply = Error(request.ID, refusal)
		} else if err != nil || !json.Valid(message) || request.Body == nil {
			t.Fatalf("took %q, with %v", message, err)
		} else if request.ID != nil {
			reply = OK(request.ID, nil)
		}
		if err == nil { // as it passes between the nodes of a cluster
			encoded := wire.EncodeRequest(request.Body)
			if again, err := Decode(encoded); err != nil || string(wire.EncodeRequest(again.Body)) != string(encoded) {
				t.Fatalf("%q came back as %+v, %v", encoded, again, err)
			}
		}
		if reply != nil && (!json.Valid(reply) || !utf8.Valid(reply) || len(reply) > 2048) {
			t.Fatalf("%q got the reply %q", message, reply)
		}
	})
}
