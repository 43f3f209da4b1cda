package halltest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/wire"
)

// DuelGame is for the tests of a back end, as duel/game.lua. The higher bid wins.
const DuelGame = `return { title = "Duel", players = 2, daily = true,
	options = { { key = "fee", label = "Fee", choices = { false, true }, default = false } },
	play = function(room)
		if room.options.fee then room.public.paid = room:wait("paid") end
		local a, b = room.players[1], room.players[2]
		local bid = { name = "bid", number = { min = 1, max = 9 }, timeout = false }
		local first = a:ask(bid)
		return { winners = { first >= b:ask(bid) and a or b } }
	end }`

// BackEnd is a studio's server, with its service key.
type BackEnd struct {
	Hall
	Key string
}

// BackEnd makes a key on the command line.
func (h Hall) BackEnd(name, data string) BackEnd {
	h.T.Helper()
	output, err := Run(h.T, "admin", "key", name, "--data", data)
	if err != nil || strings.Count(output, "\n") != 1 {
		h.T.Fatal(err, output)
	}
	return BackEnd{h, strings.TrimSpace(output)}
}

// Via is the same back end at another server.
func (b BackEnd) Via(h Hall) BackEnd { return BackEnd{h, b.Key} }

// Call uses a service route that must succeed: by POST with a body, and else by GET. reply may be nil.
func (b BackEnd) Call(path string, body Object, reply any) {
	b.T.Helper()
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	response := b.HTTP(method, "/api/service/"+path, b.Key, body)
	if response.Status != http.StatusOK || json.Unmarshal([]byte(response.Body), &reply) != nil {
		b.T.Fatalf("%s %v: %d %s", path, body, response.Status, response.Body)
	}
}

// SignIn posts to /api/service/users.
func (b BackEnd) SignIn(body Object) User {
	b.T.Helper()
	var grant wire.Grant
	b.Call("users", body, &grant)
	return User{grant.User.ID, grant.User.Name, grant.Token}
}

// Duel creates a match of DuelGame, with further fields unless nil.
func (b BackEnd) Duel(key string, first, second User, fields Object) (match wire.Match) {
	b.T.Helper()
	plan := Object{"key": key, "game": "duel", "users": []string{first.ID, second.ID}}
	for name, value := range fields {
		plan[name] = value
	}
	b.Call("matches", plan, &match)
	return match
}

// Match reads the match in a room.
func (b BackEnd) Match(roomID string) (match wire.Match) {
	b.T.Helper()
	b.Call("matches/"+roomID, nil, &match)
	return match
}

// Results reads on in the feed.
func (b BackEnd) Results(query string) (page wire.ResultPage) {
	b.T.Helper()
	b.Call("results?"+query, nil, &page)
	return page
}

// RunAStudio takes a back end from its key to a result, and to the key's revocation. restart stops a server
// without warning, and returns the hall that is left.
func RunAStudio(t *testing.T, data string, restart func() Hall, halls ...Hall) {
	studio := halls[0].BackEnd("studio", data)
	far := studio.Via(halls[len(halls)-1])
	ann, bo := studio.SignIn(Object{"subject": "1", "name": "Ann"}), far.SignIn(Object{"subject": "2", "name": "Bo"})
	first := far.Connect(bo)
	fee := Object{"options": Object{"fee": true}}
	match := studio.Duel("final", bo, ann, fee)
	if again := far.Duel("final", bo, ann, fee); again.RoomID != match.RoomID || again.State != wire.Waiting {
		t.Fatalf("the same key gave %+v, and then %+v", match, again)
	}
	first.Until("the match's room", func() bool { return first.Room.ID == match.RoomID })

	studio = studio.Via(restart())
	if again := studio.Duel("final", bo, ann, fee); again.RoomID != match.RoomID || studio.SignIn(Object{"subject": "1"}).ID != ann.ID {
		t.Fatalf("after a crash, the key or the subject is another's: %+v", again)
	}
	first, second := studio.Connect(bo), studio.Resume(ann)
	for _, want := range []bool{true, false} {
		var reply struct{ Woken bool }
		studio.Call("rooms/"+match.RoomID+"/wake", Object{"name": "paid", "data": 25}, &reply)
		if reply.Woken != want {
			t.Errorf("a wake gave %v", reply.Woken)
		}
	}
	first.Answer(3)
	second.Answer(7)
	second.AwaitState(wire.Finished)
	if second.Public()["paid"] != 25.0 {
		t.Errorf("the rules got %v", second.Public())
	}

	page, over := studio.Results(""), studio.Match(match.RoomID)
	if len(page.Results) != 1 || over.State != wire.Finished || over.Result == nil {
		t.Fatalf("%+v\n%+v", page, over)
	}
	for _, r := range []wire.GameResult{page.Results[0], *over.Result} {
		winner := r.Seats[1]
		if r.Key != "final" || r.RoomID != match.RoomID || !slices.Equal(r.Users, []string{bo.ID, ann.ID}) || !slices.Equal(r.Winners, []int{2}) ||
			!r.Rated || winner.Subject != "1" || winner.Outcome != wire.Win || winner.RatingChange <= 0 {
			t.Errorf("%+v", r)
		}
	}
	if rest := studio.Results("after=" + page.Next); len(rest.Results) != 0 || rest.Next != page.Next {
		t.Errorf("after the last page comes %+v", rest)
	}

	listed, _ := Run(t, "admin", "keys", "--data", data)
	if output, err := Run(t, "admin", "key", "studio", "--revoke", "--data", data); err != nil || !strings.Contains(listed, "studio") || strings.Contains(listed, studio.Key) {
		t.Fatal(err, output, listed)
	}
	if r := studio.HTTP("GET", "/api/service/results", studio.Key, nil); r.Status != http.StatusUnauthorized {
		t.Errorf("a revoked key gets %d", r.Status)
	}
}

// PlayManyTables has a bot account play three people at once, on a connection each, through a restart.
// rejoin says that the bot's connections do not outlast that.
func PlayManyTables(t *testing.T, data string, restart func() Hall, rejoin bool, halls ...Hall) {
	studio := halls[0].BackEnd("bots", data)
	bot := studio.SignIn(Object{"subject": "bot", "name": "Deep", "bot": true})
	var people, tables []*Client
	for _, name := range []string{"Cy", "Di", "Ed"} {
		person, table := halls[0].Guest(name), halls[0].Connect(bot)
		table.OK("join", Object{"room_id": person.OK("challenge", Object{"game": "duel", "users": []string{bot.ID}})["room_id"]})
		person.Answer(5)
		people, tables = append(people, person), append(tables, table)
	}
	hall := restart()
	for i, table := range tables {
		if rejoin {
			table = hall.Connect(bot)
			table.OK("join", Object{"room_id": people[i].Room.ID})
			tables[i], people[i] = table, hall.Resume(people[i].User)
		}
		table.OK("chat", Object{"text": "to " + people[i].Name})
	}
	for i, table := range tables {
		table.Answer(4 + i)
		table.AwaitState(wire.Finished)
		people[i].AwaitState(wire.Finished)
		room, seen := people[i].Room, table.Transcript()
		if winner := people[i].Room.Result; room.Rated || !room.Seats[1].IsBotAccount() || strings.Contains(string(winner), "[2]") != (i == 2) {
			t.Errorf("%+v", room)
		}
		if strings.Contains(seen, "to "+people[(i+1)%3].Name) || !strings.Contains(people[i].Transcript(), `"user_id":"`+bot.ID+`","bot":true`) {
			t.Errorf("chat went astray, or was not marked: %s", seen)
		}
	}
}
