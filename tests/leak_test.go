package tests

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/halltest"
)

// faulty wraps an example with an action that publishes every secret and then
// raises an error.
const faulty = `local game = require("example")
local play = game.play
game.play = function(room)
	room:on("crash", function()
		for _, p in ipairs(room.players) do room.public["seat" .. p.seat] = p.private; room:send("spill", p.private) end
		error("SECRET in an error")
	end)
	%s
	return play(room)
end
return game`

// leakTable is a game of an example, with an outsider in a seat, a watcher and a display.
type leakTable struct {
	*testing.T
	server            *halltest.Process
	players           []*halltest.Client
	outsider, watcher *halltest.Client
	display           *halltest.Client
}

func private(c *halltest.Client) object {
	return c.View["private"].(object)[fmt.Sprint(c.You[0])].(object)
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// Each play makes secret moves, picks the outsider, and returns the secrets.
var leakPlays = map[string]func(*leakTable) []string{
	"werewolf": func(l *leakTable) (secrets []string) {
		for _, p := range l.players {
			switch role := strings.ToLower(private(p)["role"].(string)); role {
			case "villager":
				l.outsider = p
				continue
			case "werewolf", "seer":
				ask := p.Ask()
				secrets = append(secrets, ask.ID, `"name":"`+ask.Name+`"`)
				p.Answer(ask.Choices[0].Key)
				if role == "werewolf" {
					p.OK("chat", object{"channel": "wolves", "text": "SECRET howl"})
				}
			}
			secrets = append(secrets, `"role":`+asJSON(private(p)["role"]), asJSON(private(p)["about"]))
		}
		return append(secrets, `"pack"`, "is a wolf.", "is not a wolf.", `"name":"wolves"`)
	},
	"holdem": func(l *leakTable) (secrets []string) {
		first := slices.IndexFunc(l.players, func(p *halltest.Client) bool { return len(p.Asks) > 0 })
		l.outsider = l.players[(first+1)%len(l.players)]
		secrets = append(secrets, l.players[first].Ask().ID)
		l.players[first].Answer(object{"key": "fold"})
		for _, p := range l.players {
			for _, card := range private(p)["cards"].([]any) {
				if p != l.outsider {
					secrets = append(secrets, asJSON(card))
				}
			}
		}
		return secrets
	},
	"doodle": func(l *leakTable) (secrets []string) {
		secrets = append(secrets, l.players[0].Ask().ID)
		l.players[0].Answer([]any{object{"color": "#5ec4e7", "width": 9, "points": []int{1, 2}}})
		for _, p := range l.players {
			secrets = append(secrets, asJSON(private(p)["prompt"]))
		}
		l.outsider = l.server.Guest("latecomer")
		l.outsider.OK("join", object{"code": l.display.Room.Code})
		l.outsider.Until("the bot's view", func() bool { return l.outsider.View != nil })
		return append(secrets, "#5ec4e7")
	},
	"duel": func(l *leakTable) (secrets []string) {
		holder := l.players[0]
		l.outsider = l.players[1]
		secrets = append(secrets, holder.Ask().ID)
		holder.Answer([]any{})
		for _, card := range private(holder)["hand"].([]any) {
			if name := asJSON(card.(object)["name"]); !strings.Contains(asJSON(private(l.outsider)), name) {
				secrets = append(secrets, name)
			}
		}
		return secrets
	},
}

func TestNoSecretReachesAnotherSeatOrAWatcher(t *testing.T) {
	for name, play := range leakPlays {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := filepath.Join(t.TempDir(), name)
			example, _ := fs.Sub(examples.Games, name)
			if os.CopyFS(folder, example) != nil || os.Rename(folder+"/game.lua", folder+"/example.lua") != nil {
				t.Fatal("cannot copy the example")
			}
			save := func(extra string) { halltest.Write(t, folder+"/game.lua", fmt.Sprintf(faulty, extra)) }
			save("")
			l := &leakTable{T: t, server: halltest.Start(t, "dev", folder)}
			l.begin(name)
			l.watcher = l.server.Guest("watcher")
			l.watcher.OK("watch", object{"room_id": l.players[0].Room.ID})
			secrets := play(l)
			l.watcher.OK("chat", object{"text": "among watchers"})
			l.check(secrets, l.provoke(secrets[0], save))
		})
	}
}

// begin seats the players round a display. Doodle also has a bot, for a latecomer.
func (l *leakTable) begin(name string) {
	l.display = l.server.Guest("display")
	options := map[string]object{"werewolf": {"night_time": 900}, "doodle": {"draw_seconds": 300}}[name]
	l.display.OK("create", object{"game": name, "display": true, "options": options})
	for n := range map[string]int{"werewolf": 6, "holdem": 3, "duel": 2, "doodle": 2}[name] {
		p := l.server.Guest(fmt.Sprint("Player ", n+1))
		p.OK("join", object{"code": l.display.Room.Code})
		l.players = append(l.players, p)
	}
	if name == "doodle" {
		l.display.OK("add_bot", nil)
	}
	l.display.OK("start", nil)
	for _, p := range l.players {
		p.Until("the first step", func() bool { return p.View != nil })
	}
}

// provoke takes the outsider, the watcher and the display through refusals, reconnects, reloads
// and a script error, and returns every byte that they were sent.
func (l *leakTable) provoke(stolenAsk string, save func(string)) (sent string) {
	spies := []*halltest.Client{l.outsider, l.watcher, l.display}
	reconnect := func() {
		for i, spy := range spies {
			spy.OK("rooms", nil)
			sent += spy.Transcript()
			spies[i] = l.server.Resume(spy.User)
		}
	}
	for _, spy := range spies {
		spy.Request("chat", object{"text": "in the open"}) // which a night may refuse
		spy.Refused("stale", "answer", object{"ask": stolenAsk, "value": 1})
		spy.Refused("forbidden", "chat", object{"channel": "wolves", "text": "let me in"})
		spy.Request("act", object{"name": "inspect"})
		for _, ask := range spy.Asks {
			spy.Refused("invalid", "answer", object{"ask": ask.ID, "value": "nonsense"})
		}
	}
	reconnect()
	if !strings.Contains(spies[1].Transcript(), `"recent_chat"`) {
		l.Error("no chat came back, so none of it could leak")
	}
	for _, spy := range spies {
		sent += l.server.HTTP("GET", "/api/me/games", spy.Token, nil).Body
		sent += l.server.HTTP("GET", "/api/replays/"+spy.Room.GameID+"?since=0", spy.Token, nil).Body
	}
	for _, edit := range []string{"-- a harmless edit", "error('SECRET in a reload')", "-- mended"} {
		save(edit)
		for _, spy := range spies {
			spy.Await("notice")
		}
	}
	spies[0].OK("act", object{"name": "crash"})
	for _, spy := range spies {
		spy.AwaitState("failed")
	}
	reconnect()
	if strings.Contains(spies[0].Transcript(), "among watchers") {
		l.Error("the watchers' chat came back to a player")
	}
	l.server.Kill()
	l.server.Restart()
	for i, spy := range spies {
		sent += spy.Transcript()
		spies[i] = l.server.Connect(spy.User)
	}
	for _, spy := range spies {
		sent += spy.Transcript() + l.server.HTTP("GET", "/api/replays/"+spy.Room.GameID, spy.Token, nil).Body
	}
	return sent
}

func (l *leakTable) check(secrets []string, sent string) {
	data, err := store.Visit(l.server.Data)
	if err != nil {
		l.Fatal(err)
	}
	defer data.Close()
	record, err := data.Record(l.outsider.Room.GameID)
	if err != nil {
		l.Fatal(err)
	}
	for _, secret := range append(secrets, "SECRET", "traceback", "spill", asJSON(record.Header.Seed)) {
		if at := strings.Index(sent, secret); at >= 0 {
			l.Errorf("%s was sent in …%s…", secret, sent[max(0, at-200):min(len(sent), at+200)])
		}
	}
	if !strings.Contains(sent, asJSON(private(l.outsider))) {
		l.Error("the record lacks even the outsider's own view")
	}
}
