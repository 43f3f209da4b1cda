package terminal

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/server"
)

func TestEveryShapeIsAnsweredFromTheKeyboard(t *testing.T) {
	cases := []struct{ spec, keys, want string }{
		{`choices = { true, false }`, "right enter", `false`},
		{`choices = { { name = "Bolt" }, { name = "Mend" } }`, "left enter", `{"name":"Mend"}`},
		{`choices = { "Qh", "Td" }, hidden = true`, "end enter", `"Td"`},
		{`choices = { "a" }, optional = true`, "down enter", `"passed"`},
		{`choices = { 5, 5, 8 }, pick = { min = 2, max = 2 }`, "end space enter home space right space enter", `[8,5]`},
		{`choices = { 1 }, pick = { min = 0 }`, "space down space enter", `[]`},
		{`number = { min = 10, max = 99, step = 5 }`, "12 enter 25 up enter", `30`},
		{`number = { min = -1, max = 1, step = 0.1 }`, "0.2 up enter", `0.3`},
		{`number = { min = 1, max = 10, step = 4 }`, "end up enter", `9`},
		{`number = { min = 1, max = 9 }, optional = true`, "ctrl+p", `"passed"`},
		{`choices = { "a" }, pass = { label = "Stop", confirm = "Sure?" }`, "down enter enter up enter", `"a"`},
		{`number = { min = 1, max = 9 }, pass = { confirm = "Sure?" }`, "ctrl+p esc 7 enter", `7`},
		{`number = { min = 1, max = 9 }, pass = { confirm = "Sure?" }`, "ctrl+p down enter", `"passed"`},
		{`number = { min = 1, max = 9, confirm_from = 9 }, confirm = "Sure?"`, "end enter enter 8 enter", `8`},
		{`text = { max = 4 }`, "虎 space and enter", `"虎 an"`},
		{`cell = { width = 30, height = 30 }`, "c12 left up enter", `{"x":2,"y":11}`},
		{`cell = { width = 3, height = 3, only = { { x = 1, y = 1 }, { x = 3, y = 2 } } }`, "up right enter space space enter", `{"x":3,"y":2}`},
		{`cell = { width = 1e6, height = 1e6 }`, "a999999 down down enter", `{"x":1,"y":1000000}`},
		{`fields = { { key = "a", text = {} }, { key = "b", number = { min = 1, max = 9 }, default = 4 }, { key = "c", choices = { false } } }`,
			"hi enter enter up up enter 7 esc end enter", `{"a":"hi","b":4,"c":false}`},
		{`one_of = { { key = "fold" }, { key = "raise", number = { min = 2, max = 9 } } }`, "right enter esc left enter", `{"key":"fold"}`},
		{`one_of = { { key = "move", fields = { { key = "to", cell = { width = 2, height = 2 } } } } }`,
			"enter b2 enter enter", `{"key":"move","value":{"to":{"x":2,"y":2}}}`},
	}
	rules := "return { players = 1, play = function(room)\n"
	for i, c := range cases {
		rules += fmt.Sprintf(`do local value, how = room.players[1]:ask({ name = "ask %d", %s })
			if value == nil then value = how end room.public.answer = value end `, i, c.spec)
	}
	p := atTable(t, serveGame(t, rules+"end }"), "Ann")[0]
	for i, c := range cases {
		p.see(fmt.Sprintf("Ask %d", i))
		id := p.asks.panels[0].ask.ID
		p.press(strings.Fields(c.keys)...)
		p.until(c.spec+" to close", func() bool { return len(p.asks.panels) == 0 || p.asks.panels[0].ask.ID != id })
		if got, _ := json.Marshal(p.state.Public()["answer"]); string(got) != c.want {
			t.Errorf("%s with %s gave %s, not %s", c.spec, c.keys, got, c.want)
		}
	}
}

func TestARoomShowsItsRulesVersion(t *testing.T) {
	p := atTable(t, serveGame(t, `return { players = 1, play = function(room) room:wait("ever") end }`), "Ann")[0]
	p.see("─ rules " + p.state.Games[0].Version + " ─")
}

func TestSeveralSeatsAndActions(t *testing.T) {
	players := atTable(t, serveGame(t, `return { players = 2, play = function(room)
	  local ann, bob = room.players[1], room.players[2]
	  ann.private.secret, bob.private.secret = "apple", "banana"
	  room:on("bid", { label = "Bid", number = { min = 1, max = 9 } }, function(p, n)
	    if n < 5 then return false, "too low" end
	    room:log(p.name .. " bids " .. n)
	  end)
	  ann:control(bob)
	  local words = room:ask_all(room.players, { name = "word", text = {}, timeout = 600 })
	  return { reason = words[ann] .. " " .. words[bob] }
	end }`), "Ann", "Bob")
	ann := players[0]
	ann.see("1 of 2, for Ann", "apple", "Your move  10:00")
	ann.press("one", "tab", "two", "esc")
	ann.choose("Bid")
	ann.press("enter")
	ann.see("Too low")
	ann.press("7", "enter")
	ann.see("Ann bids 7", "2 of 2, for Bob", "banana", "› two")
	ann.press("enter")
	ann.see("for Ann", "apple", "› one")
	ann.press("enter")
	players[1].see("A draw. One two")
}

func TestADraftNeverChangesChannelByItself(t *testing.T) {
	players := atTable(t, serveGame(t, `return { players = 2, play = function(room)
	  local wolf, villager = room.players[1], room.players[2]
	  room:channel("wolves", { read = { wolf } })
	  villager:ask({ name = "wake", choices = { "Dawn" } })
	  room:channel("wolves", { read = { wolf }, write = {} })
	  wolf:ask({ name = "vote", choices = { "Bob" } })
	end }`), "Ann", "Bob")
	wolf, villager := players[0], players[1]
	wolf.see("ctrl+t channel")
	wolf.press("ctrl+t", "tonight", "enter")
	wolf.see("#wolves <Ann> tonight")
	wolf.press("eat Bob")
	villager.choose("Dawn")
	wolf.see("Vote", "#wolves (closed)")
	wolf.press("enter")
	wolf.see("You cannot write to that channel", "#wolves (closed) › eat Bob")
	wolf.press("ctrl+u", "tab", "good morning", "enter") // the list has no use for words
	villager.see("<Ann> good morning")
	if strings.Contains(villager.text(), "eat Bob") || len(wolf.asks.panels) != 1 {
		t.Error(villager.text())
	}
}

func TestTheLogScrollsAndIsNotDoubledByAReturn(t *testing.T) {
	p := atTable(t, serveGame(t, `return { players = 1, play = function(room)
	  for n = 1, 40 do room:log("Line " .. n .. ".") end
	  room:send("rolled", { die = 6 })
	  room.players[1]:ask({ name = "go", choices = { "Go" } })
	end }`), "Ann")[0]
	p.see("Line 40.", "Rolled · die: 6")
	p.press("hello", "enter")
	p.see("<Ann> hello")
	p.link.Reconnect()
	p.until("the new view", func() bool { return !strings.Contains(p.text(), "Rolled") })
	p.see("<Ann> hello")
	if len(p.chat.feed.entries) != 41 {
		t.Errorf("the feed has %d entries", len(p.chat.feed.entries))
	}
	p.press("pgup", "pgup", "pgup", "pgup", "pgup")
	p.see("Line 1.", "25 more")
}

// attack retitles the window, clears the screen, hides text, makes a link and turns
// text round, in both the 7-bit and the 8-bit form.
const attack = "\x1b]0;x\a\x1b[2J\x1b[8m\x1b]8;;http://x\x1b\\\u009b2J\r\n\b\u202eEND"

var ownStyle = regexp.MustCompile("\x1b\\[(?:(?:[0-47]|[349][0-7]|[34]8;5;\\d+);?)*m")

func checkHarmless(t *testing.T, p *player) {
	t.Helper()
	rest := ownStyle.ReplaceAllString(p.render()+p.View().WindowTitle, "")
	if at := strings.IndexFunc(rest, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) }); at >= 0 {
		t.Fatalf("the screen has %.40q", rest[at:])
	}
}

func TestNobodysTextCanCommandTheTerminal(t *testing.T) {
	var quoted strings.Builder
	for _, b := range []byte(attack) {
		fmt.Fprintf(&quoted, "\\%03d", b)
	}
	for _, layout := range []string{"nil", `{ widgets = {
	  { type = "banner", text = X, detail = "{public.phase}" }, { type = "text", text = X .. "{public.turn:name}" },
	  { type = "list", label = X, path = "public.list" }, { type = "counter", label = X, path = "public.phase" },
	  { type = "grid", path = "public.grid", pieces = { { value = 1, text = X }, { value = 2, label = X } } },
	  { type = "cards", label = X, path = "public.cards", size = "large" }, { type = "cards", path = "public.list" } } }`} {
		hall := halltest.Embed(t, halltest.Games(t, map[string]string{"test/game.lua": `local X = "` + quoted.String() + `"
		return { title = X, description = X, players = 1, layout = ` + layout + `,
		  options = { { key = X, label = X, choices = { X }, default = X }, { key = X .. 2, text = {}, default = X } },
		  play = function(room)
		    local p, public = room.players[1], room.public
		    public.phase, public.turn, public.list, public[X], p.private[X] = X, p, { X }, { [X] = { X } }, X
		    public.grid, public.cards = { { 1, 2 }, { X, "\27[8m" } }, { { name = X, text = X } }
		    room:log(X) room:send(X, X) room:channel(X, { read = { p } }) room:on(X, { label = X }, function() end)
		    p:ask({ name = X, prompt = X, data = X, validate = function(value) return value.key ~= X, X end,
		      one_of = { { key = X, choices = { X, { name = X } } }, { key = "end", label = X } } })
		    return { winners = { p }, reason = X }
		  end }`}), nil)
		p := inHall(t, hall.URL, "Ann")
		p.take(tea.WindowSizeMsg{Width: 200, Height: 80})
		press := func(keys ...string) {
			for _, key := range keys {
				p.press(key)
				checkHarmless(t, p)
			}
		}
		// This server refuses such names, but a client cannot count on that.
		seats := []client.Seat{{Seat: 1, Name: attack}}
		p.onMessage(&client.Message{Type: "rooms", Changed: []client.Room{{ID: "1", Name: attack, Game: attack, State: attack}, {ID: "2", Host: 1, Seats: seats}}})
		p.onMessage(&client.Message{Type: "chat", From: attack, Channel: attack, Text: attack})
		p.state.User.Name = attack
		press("down", "enter", "enter", "up", "up", "up", "enter", "esc", "end", "enter")
		p.see("Invite")
		p.state.Room.Seats, p.state.Room.Name, p.state.Room.Code = seats, attack, attack
		press("home", "enter")
		p.see("Your move")
		p.state.Room.Seats = seats
		if err := hall.Engine.Announce(attack, ""); err != nil {
			t.Fatal(err)
		}
		p.post("chat", client.Fields{"text": attack}, nil)
		p.see("<Ann>")
		press("ctrl+t", "esc", "esc", "enter", "enter")
		p.until("the refusal", func() bool { return p.complaint != "" })
		checkHarmless(t, p)
		p.take(tea.PasteMsg{Content: attack})
		press("tab", "esc", "right", "enter")
		p.see("You win!", "END")
		checkHarmless(t, p)
	}
}

// take checks that each screen fits; nothing may panic.
func TestAnyKeysAtAnySize(t *testing.T) {
	url := halltest.Embed(t, "", func(c *engine.Config, s *server.Settings) { c.Timing.BotPause, s.NoRateLimits = 0, true }).URL
	keys := strings.Fields("enter enter enter enter tab esc space up down left right home end pgup ctrl+p ctrl+t ctrl+u 7 界")
	for seed, game := range []string{"Gomoku", "Texas Hold'em", "Werewolf", "Wizards' Duel"} {
		random, p := rand.New(rand.NewPCG(1, uint64(seed))), inHall(t, url, "名前がとても長いプレイヤーの名前です")
		p.choose("Create a room", game, "Create the room", "Start with bots")
		p.until("the game", func() bool { return p.state.View != nil })
		for range 100 {
			p.take(tea.WindowSizeMsg{Width: 20 + random.IntN(110), Height: 8 + random.IntN(35)})
			for p.press(keys[random.IntN(len(keys))]); len(p.events) > 0; {
				p.take(<-p.events)
			}
		}
	}
}
