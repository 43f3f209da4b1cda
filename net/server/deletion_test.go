package server_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// In both games the second player resigns. In byName, the first has chosen them by name.
var namesEverywhere = map[string]string{
	"plain/game.lua": `return { players = 2, play = function(room)
		local a, b = room.players[1], room.players[2]
		room.public.names, room.public.short = { [a.name] = 1, [b.name] = 2 }, b.name:sub(1, 5):lower()
		room:log(b.name .. " sits down")
		a:ask({ name = "pick", choices = { "first" }, timeout = false })
		b:ask({ name = "resign", choices = { 1 }, timeout = false })
		return { winners = { a }, reason = require("moonhall").text("{who} resigned", { who = b }) }
	end }`,
	"byname/game.lua": `return { players = 2, play = function(room)
		local a, b = room.players[1], room.players[2]
		room.public.picked = a:ask({ name = "pick", choices = { b.name }, timeout = false })
		b:ask({ name = "resign", choices = { 1 }, timeout = false })
		return { winners = { a }, reason = b.name .. " resigned" }
	end }`,
}

func makeAdmin(hall *halltest.Embedded) halltest.User {
	admin := hall.SignUp("/api/guest", object{"name": "Root"})
	if err := hall.Engine.Store().SetAdmin(admin.ID, true); err != nil {
		hall.T.Fatal(err)
	}
	return admin
}

func TestADeletedUsersNameIsServedNowhere(t *testing.T) {
	for game, pick := range map[string]string{"plain": "first", "byname": "Zebedee"} {
		hall := halltest.Embed(t, halltest.Games(t, namesEverywhere), nil)
		admin, ann, zebedee := makeAdmin(hall), hall.Guest("Ann"), hall.Guest("Zebedee")
		halltest.Seat(object{"game": game}, ann, zebedee)
		ann.Answer(pick)
		zebedee.Answer(1)
		ann.AwaitState("finished")
		ann.OK("rematch", nil)
		zebedee.OK("leave", nil) // of which Ann gets a notice
		if r := hall.HTTP("POST", "/api/admin/users/"+zebedee.ID+"/delete", admin.Token, nil); r.Status != 200 {
			t.Fatal(r.Body)
		}

		gameID, served := ann.Room.GameID, map[string]string{}
		for _, path := range []string{"/api/replays/" + gameID, "/api/users/" + ann.ID + "/history", "/api/me/games"} {
			served[path] = hall.HTTP("GET", path, ann.Token, nil).Body
		}
		for _, path := range []string{"/api/admin/games", "/api/admin/rooms"} {
			served[path] = hall.HTTP("GET", path, admin.Token, nil).Body
		}
		served["the table"] = hall.Resume(ann.User).Transcript()
		served["the list"], _ = halltest.Run(t, "replay", "--data", hall.Data)
		served["the steps"], _ = halltest.Run(t, "replay", gameID, "--data", hall.Data)
		file := filepath.Join(t.TempDir(), "game.json")
		output, err := halltest.Run(t, "replay", gameID, "--export", file, "--data", hall.Data)
		if game == "plain" {
			served["the export"], _ = halltest.Run(t, "replay", file)
		} else if err == nil || !strings.Contains(output, "deleted") {
			t.Errorf("a game that needs the name was exported: %s", output)
		}
		for where, text := range served {
			// The table's frames are not made anew, so they keep the part that the rules cut from the name.
			hasPart := strings.Contains(text, "zebed") && where != "the table"
			if hasPart || strings.Contains(text, "Zebedee") || !strings.Contains(text, "Deleted player") {
				t.Errorf("%s, %s: %s", game, where, text)
			}
		}
	}
}

func TestADeletedUsersChatLeavesTheFile(t *testing.T) {
	hall := serve(t, nil)
	talker, other := hall.Guest("talker"), hall.Guest("other")
	other.OK("chat", object{"text": "words that stay"})
	talker.OK("chat", object{"text": "private words in the hall"})
	talker.OK("create", gomoku)
	talker.OK("chat", object{"text": "private words in a room that has closed"})
	talker.OK("leave", nil)
	if r := hall.HTTP("POST", "/api/delete", talker.Token, nil); r.Status != 200 {
		t.Fatal(r.Body)
	}
	// Another process reads them, as closing a file here would drop SQLite's locks.
	files, err := exec.Command("cat", hall.Data, hall.Data+"-wal").Output()
	if err != nil || bytes.Contains(files, []byte("private words")) || !bytes.Contains(files, []byte("words that stay")) {
		t.Error("the store's files have the wrong words; ", err)
	}
}

func TestABannedUserCanDeleteThemselvesAndAnAdminCanVoidTheirGames(t *testing.T) {
	hall := serve(t, nil)
	admin, ann := makeAdmin(hall), hall.Guest("Ann")
	cheat := hall.Connect(hall.SignUp("/api/register", object{"name": "Cheat", "password": "long enough"}))
	post := func(status int, path, token string, body object) string {
		t.Helper()
		r := hall.HTTP("POST", path, token, body)
		if r.Status != status {
			t.Fatal(path, r.Status, r.Body)
		}
		return r.Body
	}
	wantProfile := func(want string) {
		t.Helper()
		if body := hall.HTTP("GET", "/api/users/"+ann.ID, "", nil).Body; !strings.Contains(body, want) {
			t.Fatalf("%s lacks %s", body, want)
		}
	}
	var games []string
	for round := range 3 {
		halltest.Seat(gomoku, ann, cheat)
		ann.Answer(object{"x": 1, "y": 1})
		cheat.Answer(object{"x": 2, "y": 2})
		games = append(games, ann.Room.GameID)
		if round < 2 {
			ann.OK("act", object{"name": "resign"})
			cheat.AwaitState("finished")
			ann.OK("leave", nil)
			cheat.OK("leave", nil)
		}
	}
	post(404, "/api/admin/games/"+games[2]+"/void", admin.Token, object{})
	post(200, "/api/admin/games/"+games[1]+"/void", admin.Token, object{"reason": "an engine"})
	wantProfile(`"rating":1484,"rated_games":1`)

	post(200, "/api/admin/users/"+cheat.ID+"/ban", admin.Token, object{})
	post(403, "/api/delete", cheat.Token, object{"password": "a guess"})
	post(200, "/api/delete", cheat.Token, object{"password": "long enough"})
	ann.AwaitState("finished")
	wantProfile(`"rating":1501.4`)

	if output, err := halltest.Run(t, "admin", "void", games[0], "--data", hall.Data); err != nil {
		t.Fatal(output)
	}
	if output, err := halltest.Run(t, "admin", "void", games[0], "--data", hall.Data); err == nil || !strings.Contains(output, "already voided") {
		t.Error(output)
	}
	post(409, "/api/admin/games/"+games[0]+"/void", admin.Token, object{})
	if body := post(200, "/api/admin/users/"+cheat.ID+"/void", admin.Token, object{}); !strings.Contains(body, `"voided":1`) {
		t.Error(body)
	}
	wantProfile(`"standings":[]`)
	post(404, "/api/admin/users/"+cheat.ID+"/delete", admin.Token, object{})
	post(409, "/api/admin/users/"+admin.ID+"/delete", admin.Token, object{})
}
