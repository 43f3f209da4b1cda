package protocol_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire"
)

var writeTranscripts = flag.Bool("write-transcripts", false, "record docs/protocol.transcripts.json again")

type object = halltest.Object

const transcriptToken = "TOKEN"

type transcriptFile struct {
	Protocol    int          `json:"protocol"`
	Transcripts []transcript `json:"transcripts"`
}

type transcript struct {
	Name  string `json:"name"`
	Steps []step `json:"steps"`
}

type step struct {
	Send    json.RawMessage `json:"send,omitzero"`
	Receive json.RawMessage `json:"receive,omitzero"`
	Close   int             `json:"close,omitzero"`
	Expect  json.RawMessage `json:"expect,omitzero"`
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func decode(encoded []byte) (value object) {
	_ = json.Unmarshal(encoded, &value)
	return value
}

// format puts each step on a line.
func format(transcripts []transcript) string {
	formatted := each(transcripts, func(one transcript) string {
		steps := each(one.Steps, func(s step) string { return encode(s) })
		return fmt.Sprintf("{\"name\":%s,\"steps\":[\n  %s\n]}", encode(one.Name), strings.Join(steps, ",\n  "))
	})
	return fmt.Sprintf("{\"protocol\":%d,\"transcripts\":[\n%s\n]}\n", wire.Protocol, strings.Join(formatted, ",\n"))
}

// outline is what stays the same from one recording to the next.
func outline(transcripts []transcript) (lines []string) {
	for _, transcript := range transcripts {
		lines = append(lines, transcript.Name)
		for _, step := range transcript.Steps {
			if step.Receive == nil {
				lines = append(lines, fmt.Sprint(decode(step.Send)["type"], step.Close, decode(step.Expect)))
			}
		}
	}
	return lines
}

func TestBothSDKsPassTheTranscripts(t *testing.T) {
	fresh := record(t)
	if *writeTranscripts {
		halltest.Write(t, filepath.Join(halltest.Root(), "docs", "protocol.transcripts.json"), format(fresh))
		return
	}
	var served transcriptFile
	if err := json.Unmarshal([]byte(halltest.Embed(t, "", nil).HTTP("GET", "/api/transcripts", "", nil).Body), &served); err != nil {
		t.Fatal(err)
	}
	if served.Protocol != wire.Protocol || !reflect.DeepEqual(outline(served.Transcripts), outline(fresh)) {
		t.Fatal("the served transcripts tell other stories; run this test with -write-transcripts")
	}
	for _, part := range []string{`"op":"add"`, `"op":"remove"`, `"op":"replace"`, `/row/1"`, `a~1b~01`, `/__proto__`, `"code":"invalid"`} {
		if !strings.Contains(encode(served), part) {
			t.Error("no transcript has ", part)
		}
	}
	all := append(served.Transcripts, fresh...)
	for _, transcript := range all {
		for _, step := range transcript.Steps {
			if err := checkRequest(string(step.Send)); step.Send != nil && err != nil {
				t.Error(err)
			}
			if err := checkMessage(string(step.Receive)); step.Receive != nil && err != nil && !strings.Contains(string(step.Receive), "from_a_later_release") {
				t.Error(err)
			}
		}
		t.Run("Go: "+transcript.Name, func(t *testing.T) { playToGoClient(t, transcript) })
	}
	node := exec.Command(need.Program(t, "node"), "testdata/transcripts.mjs")
	node.Stdin = strings.NewReader(format(all))
	if output, err := node.CombinedOutput(); err != nil || strings.Count(string(output), "passed: ") != len(all) {
		t.Errorf("JavaScript: %v\n%s", err, output)
	}
}

func TestTheServedSchemaTakesALaterReleasesFields(t *testing.T) {
	served := halltest.Embed(t, "", nil).HTTP("GET", "/api/schema", "", nil).Body
	message, request := halltest.SchemaIn(served, "ServerMessage"), halltest.SchemaIn(served, "ClientMessage")
	for _, later := range []string{`{"type":"ok","id":1,"new":1}`, `{"type":"step","now":0,"actions":[{"name":"a","new":1}],"new":1}`} {
		if err := message(later); err != nil || checkMessage(later) == nil {
			t.Errorf("%s should pass for clients, and not for our own tests: %v", later, err)
		}
	}
	if message(`{"type":"step"}`) == nil || request(`{"type":"ping","new":1}`) == nil || request(`{"type":"ping"}`) != nil {
		t.Error("the schema does not hold messages to their fields")
	}
}

func each[T any](items []T, name func(T) string) []string {
	all := []string{}
	for _, item := range items {
		all = append(all, name(item))
	}
	return all
}

// summary is a client's state as transcripts word it.
func summary(s *client.State, closed bool) object {
	status, room := "reconnecting", any(nil)
	if s.Online {
		status = "online"
	} else if closed {
		status = "closed"
	}
	if s.Room != nil {
		room = s.Room.State
	}
	askName := func(ask client.Ask) string { return ask.Name }
	return decode([]byte(encode(object{
		"status": status, "protocol": s.Protocol, "room": room, "you": append([]int{}, s.You...),
		"view": s.View, "log": append([]string{}, s.Log...), "undo": s.Undo, "result": s.Result,
		"asks": each(s.Asks, askName), "revisable": each(s.Revisable, askName),
		"actions": each(s.Actions, func(action client.Action) string { return action.Name }),
		"chat":    each(s.Lines, func(line client.Message) string { return line.Text }),
		"notices": each(s.Notices, func(notice client.Message) string { return notice.Kind }),
	})))
}

func compare(got object, expected json.RawMessage) error {
	if !json.Valid(expected) {
		panic("not JSON: " + string(expected))
	}
	for key, want := range decode(expected) {
		if value, known := got[key]; !known || !reflect.DeepEqual(value, want) {
			return fmt.Errorf("%s to be %s, not %s", key, encode(want), encode(value))
		}
	}
	return nil
}

// serveTranscript is the server's side. It waits for each request, and so never runs ahead of the client's.
func serveTranscript(t *testing.T, steps []step) *httptest.Server {
	rest := make(chan []step, 1)
	rest <- steps
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		steps := <-rest
		for i, step := range steps {
			switch {
			case step.Send != nil:
				if _, sent, _ := conn.ReadMessage(); !reflect.DeepEqual(decode(sent), decode(step.Send)) {
					t.Errorf("the client sent %s, not %s", sent, step.Send)
				}
			case step.Receive != nil:
				_ = conn.WriteMessage(websocket.TextMessage, step.Receive)
			case step.Close != 0:
				_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(step.Close, ""))
				rest <- steps[i+1:]
				return
			}
		}
		_, _, _ = conn.ReadMessage() // until the client hangs up
	}))
}

func playToGoClient(t *testing.T, transcript transcript) {
	ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
	defer cancel()
	mock := serveTranscript(t, transcript.Steps)
	defer mock.Close()
	server, _ := client.At(mock.URL)
	c, err := server.Connect(ctx, transcriptToken, client.Options{MinBackoff: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	closed := false
	for i, step := range transcript.Steps {
		switch request := decode(step.Send); {
		case step.Expect != nil:
			err = compare(summary(&c.State, closed), step.Expect)
		case request["type"] == "hello": // the client says it by itself
		case request != nil:
			_, err = c.Post(request["type"].(string), request)
		default:
			var m *client.Message
			m, err = c.Next(ctx)
			closed = err == nil && client.Final(m.Err)
		}
		if err != nil {
			t.Fatalf("step %d: wanted %v", i+1, err)
		}
	}
}
