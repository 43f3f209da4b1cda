package protocol_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
)

// notes makes every kind of patch, with keys that a careless client gets wrong.
const notes = `return { title = "Notes", players = 2, play = function(room)
  local first, second, public = room.players[1], room.players[2], room.public
  room:on("wave", { label = "Wave" }, function(p) room:send("waved", { by = p }) end)
  public.row, public.marks = { "a", "b", "c", "d", "e" }, { old = 1, kept = "as it was", turn = 1 }
  first.private.hand, second.private.hand = { 1, 2 }, { 8, 9 }
  room:log("Dealt.")
  local word = first:ask({ name = "word", text = { max = 20 }, undo = true })
  table.insert(public.row, 2, word)
  public.marks.old, public.marks.turn = nil, 2.5
  public.marks["a/b~1"], public.marks.__proto__, public.marks["0"] = true, { x = 1 }, false
  room:log("Written.")
  first:ask({ name = "cut", choices = { "top" }, optional = true })
  table.remove(public.row, 1)
  table.insert(first.private.hand, 3)
  room:ask_all(room.players, { name = "vote", choices = { "yes", "no" } }, { revise = true })
  return { winners = { first } }
end }`

const (
	dealtTable   = `"public":{"row":["a","b","c","d","e"],"marks":{"old":1,"kept":"as it was","turn":1}}`
	writtenMarks = `"marks":{"kept":"as it was","turn":2.5,"a/b~1":true,"__proto__":{"x":1},"0":false}`
	writtenTable = `"public":{"row":["a","月 \"🌙\"","b","c","d","e"],` + writtenMarks + `}`
	dealt        = `"view":{` + dealtTable + `,"private":{"1":{"hand":[1,2]}}},"log":["Dealt."],"asks":["word"],"undo":false`
	written      = `"view":{` + writtenTable + `,"private":{"1":{"hand":[1,2]}}},"log":["Dealt.","Written."],"asks":["cut"],"undo":true`
	word         = `月 "🌙"`
)

// stories are what the transcripts tell. The messages are recorded, and the states are written here.
var stories = []struct {
	name string
	tell func(*recorder)
}{
	{"a game: patches, a refusal, an undo, an answer that is changed, and a rematch", func(r *recorder) {
		bo := r.start()
		r.answer("far too long for this ask to take it")
		r.expect(dealt)
		r.answer(word)
		r.expect(written)
		r.request("undo", nil)
		r.expect(dealt)
		r.answer(word)
		r.request("act", object{"name": "wave"})
		r.expect(`"asks":["cut"],"actions":["wave"],"undo":false`)
		r.request("answer", object{"ask": r.state.Asks[0].ID, "pass": true})
		r.expect(`"view":{"public":{"row":["月 \"🌙\"","b","c","d","e"],` + writtenMarks + `},"private":{"1":{"hand":[1,2,3]}}},"asks":["vote"]`)
		r.answer("yes")
		r.expect(`"asks":[],"revisable":["vote"]`)
		r.request("answer", object{"ask": r.state.Revisable[0].ID, "value": "no"})
		bo.Answer("no")
		r.expect(`"room":"finished","asks":[],"revisable":[],"actions":[],"result":{"winners":[1]}`)
		bo.AwaitState("finished")
		bo.OK("rematch", nil)
		r.request("rematch", nil)
		r.expect(`"room":"playing","you":[2],"view":{` + dealtTable + `,"private":{"2":{"hand":[8,9]}}},"log":["Dealt."],"asks":[],"result":null`)
		r.request("leave", nil)
		r.expect(`"room":null,"you":[],"view":null,"log":[]`)
	}},
	{"the server restarts: the new view replaces all, and no line comes twice", func(r *recorder) {
		r.start()
		r.answer(word)
		r.request("chat", object{"text": "Hello"})
		r.expect(written + `,"chat":["Hello"]`)
		r.server.Stop()
		r.awaitClose()
		r.expect(`"status":"reconnecting"`)
		r.server.Restart()
		r.hello()
		r.await(func(m *client.Message) bool { return m.View != nil })
		r.request("chat", object{"text": "Back"})
		r.expect(`"status":"online","room":"playing",` + written + `,"chat":["Hello","Back"]`)
	}},
	{"a watcher has no seat and no secrets", func(r *recorder) {
		table := r.server.Table(2, object{"game": "notes"})
		r.request("watch", object{"room_id": table[0].Room.ID})
		r.expect(`"room":"playing","you":[],"view":{` + dealtTable + `,"private":{}},"asks":[]`)
		table[0].Answer(word)
		r.expect(`"view":{` + writtenTable + `,"private":{}},"log":["Dealt.","Written."],"asks":[]`)
	}},
	{"a notice stays until it is taken back", func(r *recorder) {
		bo := r.server.Guest("Bo")
		bo.OK("challenge", object{"game": "notes", "users": []string{r.user.ID}})
		r.expect(`"notices":["challenge"]`)
		r.request("decline", object{"room_id": bo.Room.ID})
		r.expect(`"notices":[],"room":null`)
	}},
	{"what a later release adds is ignored", func(r *recorder) {
		r.start()
		r.receive(`{"type":"from_a_later_release","news":[1]}`)
		r.receive(`{"type":"step","now":1,"log":["Later."],"from_a_later_release":{"x":1}}`)
		r.expect(`"status":"online","log":["Dealt.","Later."],"asks":["word"]`)
	}},
	{"a newer connection replaces this one, which stays closed", func(r *recorder) {
		r.server.Connect(r.user)
		r.awaitClose()
		r.expect(`"status":"closed"`)
	}},
	{"the user signs out, and the client stays closed", func(r *recorder) {
		r.server.HTTP("POST", "/api/logout", r.user.Token, nil)
		r.awaitClose()
		r.expect(`"status":"closed"`)
	}},
}

func record(t *testing.T) (all []transcript) {
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"notes/game.lua": notes}))
	for _, story := range stories {
		r := &recorder{t: t, server: server, user: server.SignUp("/api/guest", object{"name": "Ann"})}
		r.hello()
		r.expect(`"status":"online","protocol":1,"room":null`)
		story.tell(r)
		all = append(all, transcript{story.name, r.steps})
	}
	return all
}

// recorder plays one user on a real server, and notes all that passes.
type recorder struct {
	t      *testing.T
	server *halltest.Process
	user   halltest.User
	socket *halltest.Client
	state  client.State
	closed bool
	lastID int64
	steps  []step
}

func (r *recorder) send(message object) {
	r.t.Helper()
	if err := r.socket.Conn.WriteJSON(message); err != nil {
		r.t.Fatal(err)
	}
	r.steps = append(r.steps, step{Send: json.RawMessage(strings.ReplaceAll(encode(message), r.user.Token, transcriptToken))})
}

func (r *recorder) hello() {
	r.socket = r.server.Open()
	r.send(object{"type": "hello", "token": r.user.Token})
	r.await(func(m *client.Message) bool { return m.Type == "welcome" })
}

func (r *recorder) request(kind string, fields object) {
	r.lastID++
	message := object{"type": kind, "id": r.lastID}
	for key, value := range fields {
		message[key] = value
	}
	r.send(message)
	r.await(func(m *client.Message) bool { return m.ID == r.lastID })
}

func (r *recorder) answer(value any) {
	r.request("answer", object{"ask": r.state.Asks[0].ID, "value": value})
}

// start begins a game, and returns the other player.
func (r *recorder) start() *halltest.Client {
	r.request("create", object{"game": "notes"})
	r.expect(`"room":"waiting","you":[1],"view":null`)
	bo := r.server.Guest("Bo")
	bo.OK("join", object{"room_id": r.state.Room.ID})
	bo.OK("ready", nil)
	r.request("start", nil)
	r.expect(`"room":"playing",` + dealt)
	return bo
}

func (r *recorder) receive(raw string) *client.Message {
	r.t.Helper()
	m := &client.Message{}
	if err := errors.Join(json.Unmarshal([]byte(raw), m), r.state.Apply(m)); err != nil {
		r.t.Fatal(err)
	}
	r.steps = append(r.steps, step{Receive: json.RawMessage(raw)})
	return m
}

func (r *recorder) await(found func(*client.Message) bool) {
	for !found(r.receive(r.socket.Next("a message of the story").Raw)) {
	}
}

func (r *recorder) awaitClose() {
	m, err := r.socket.Read()
	for ; err == nil; m, err = r.socket.Read() {
		r.receive(m.Raw)
	}
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		r.t.Fatal(err)
	}
	r.state.Online, r.closed = false, closed.Code >= 4000
	r.steps = append(r.steps, step{Close: closed.Code})
}

// expect reads until the state has these members.
func (r *recorder) expect(members string) {
	r.t.Helper()
	want := json.RawMessage("{" + members + "}")
	for {
		difference := compare(summary(&r.state, r.closed), want)
		if difference == nil {
			break
		}
		r.receive(r.socket.Next(difference.Error()).Raw)
	}
	r.steps = append(r.steps, step{Expect: want})
}
