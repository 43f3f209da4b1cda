package tests

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
)

var writeFixture = flag.Bool("write-fixture", false, "write the fixture of a new store format; those of released formats never change")

// fixture is what the players of a stored server last saw.
type fixture struct {
	// Seats holds, by game, the one or two people in a running game of it.
	Seats            map[string][]fixtureSeat
	Waiting, Account halltest.User
	FinishedGame     string
	// Studio is nil before format 3.
	Studio *studioFixture
}

type fixtureSeat struct {
	halltest.User
	View object
	Asks []string
}

const fixturePassword = "kept for good"

func seatOf(c *halltest.Client) fixtureSeat {
	seat := fixtureSeat{User: c.User, View: c.View}
	for _, ask := range c.Asks {
		seat.Asks = append(seat.Asks, ask.ID)
	}
	return seat
}

func TestWriteFixture(t *testing.T) {
	if !*writeFixture {
		t.Skip("run with -write-fixture when the store has a new format")
	}
	data := filepath.Join(t.TempDir(), "moonhall.db")
	f := fixture{Seats: map[string][]fixtureSeat{}, Studio: writeStudioFixture(t, data)}
	server := halltest.Start(t, "serve", "--data", data, "--bot-pause", "0s", "--token-lifetime", "2000000h")
	winner := server.Connect(server.SignUp("/api/register", object{"name": "月光", "password": fixturePassword}))
	loser := server.Guest("resigner")
	halltest.Seat(object{"game": "gomoku"}, winner, loser)
	winner.Answer(object{"x": 1, "y": 1}) // a game is rated once each has moved
	loser.Answer(object{"x": 2, "y": 2})
	loser.OK("act", object{"name": "resign"})
	f.Account, f.FinishedGame = winner.User, winner.Room.GameID

	host := server.Guest("host")
	host.OK("create", object{"game": "holdem", "password": "open sesame"})
	f.Waiting = host.User

	players := server.Table(2, object{"game": "gomoku"})
	for n := range 8 {
		players[n%2].Answer(object{"x": 1 + n/2, "y": 1 + n%2})
	}
	players[0].Refused("invalid", "answer", object{"ask": players[0].Ask().ID, "value": object{"x": 1, "y": 1}})
	f.Seats["gomoku"] = []fixtureSeat{seatOf(players[0]), seatOf(players[1])}

	// In the others, one person sits among bots, and is left with an open ask.
	for name, table := range map[string]struct {
		bots    int
		options object
	}{"holdem": {3, nil}, "duel": {1, nil}, "werewolf": {7, object{"night_time": 5, "talk_time": 900}}} {
		person := server.Guest(name + " player")
		person.OK("create", object{"game": name, "options": table.options})
		for range table.bots {
			person.OK("add_bot", nil)
		}
		person.OK("start", nil)
		switch name {
		case "holdem":
			person.Answer(object{"key": "call"})
		case "duel":
			person.Answer([]any{})
		default:
			person.Until("a day's ask", func() bool { return len(person.Asks) > 0 && person.Public()["time"] == "day" })
		}
		person.Ask()
		f.Seats[name] = []fixtureSeat{{User: person.User}}
	}
	for _, name := range []string{"holdem", "duel", "werewolf"} {
		f.Seats[name][0] = seatOf(server.Resume(f.Seats[name][0].User))
	}

	folder := fmt.Sprint("testdata/format-", store.FormatVersion)
	expected, _ := json.Marshal(f)
	halltest.Write(t, folder+"/expected.json", string(expected)+"\n")
	command(t, true, "Copied", "backup", folder+"/store.sqlite", "--data", data)
	command(t, true, "Wrote", "replay", f.FinishedGame, "--export", folder+"/exported.json", "--data", data)
}

func TestStoresOfEveryFormatOpenAndPlayOn(t *testing.T) {
	for version := 1; version <= store.FormatVersion; version++ {
		folder, copied := fmt.Sprint("testdata/format-", version), t.TempDir()
		var f fixture
		expected, err := os.ReadFile(folder + "/expected.json")
		if err != nil || json.Unmarshal(expected, &f) != nil || os.CopyFS(copied, os.DirFS(folder)) != nil {
			t.Fatal("cannot read ", folder, ": ", err)
		}
		// The folder has none of these games, so they run on their stored rules.
		server := halltest.Start(t, "serve", newTally(t).path, "--data", filepath.Join(copied, "store.sqlite"),
			"--bot-pause", "0s", "--stand-in-after", "1ms")

		clients := map[string][]*halltest.Client{}
		for name, seats := range f.Seats {
			for _, stored := range seats {
				c := server.Resume(stored.User)
				clients[name] = append(clients[name], c)
				if !reflect.DeepEqual(seatOf(c), stored) {
					t.Errorf("%s was\n%+v\nand is now\n%+v", name, stored, seatOf(c))
				}
			}
		}
		clients["gomoku"][0].Answer(object{"x": 5, "y": 1})
		clients["gomoku"][1].AwaitState("finished")
		for _, name := range []string{"holdem", "duel", "werewolf"} {
			watcher := server.Guest("watcher")
			watcher.OK("watch", object{"room_id": clients[name][0].Room.ID})
			watcher.Until("the view", func() bool { return watcher.View != nil })
			before := asJSON(watcher.View)
			clients[name][0].Close() // so a bot plays on for them
			watcher.Until(name+" goes on", func() bool { return asJSON(watcher.View) != before })
		}

		server.Connect(f.Waiting).OK("add_bot", nil)
		account := server.SignUp("/api/login", object{"name": f.Account.Name, "password": fixturePassword})
		reason := `"reason":"resigner resigned"`
		if version == 1 {
			reason = `"reason":"resigned"`
		}
		for path, want := range map[string]string{
			"/api/users/" + f.Account.ID: `"rating":1516`, "/api/replays/" + f.FinishedGame: reason,
		} {
			if body := server.HTTP("GET", path, account.Token, nil).Body; !strings.Contains(body, want) {
				t.Error(body)
			}
		}
		command(t, true, "finished {"+reason, "replay", folder+"/exported.json")

		if version >= 3 {
			server.Stop()
			f.Studio.check(t, filepath.Join(copied, "store.sqlite"))
		}
	}
}
