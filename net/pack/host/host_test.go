package host_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/pack/host"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// counting has each seat add 1 or 2 in turn, three times each.
func counting(reason string) map[string]string {
	return map[string]string{"lang/zh.json": fmt.Sprintf(`{%q: "结束"}`, reason), "game.lua": `return { players = { min = 1, max = 3 },
		check_seats = function(seats) return #seats < 3, "Three is a crowd" end,
		play = function(room)
			room.public.sum = 0
			for _ = 1, 3 do for _, p in ipairs(room.players) do
				local n = p:ask({ name = "add", choices = { 1, 2 }, timeout = 30, default = 2, bot = function() return 1 end })
				room.public.sum = room.public.sum + n
			end end
			return { reason = "` + reason + `" }
		end }`}
}

// browser keeps each state that its storage has been in.
type browser struct {
	mutex   sync.Mutex
	values  map[string][]byte
	history []map[string][]byte
}

func (b *browser) Save(changes map[string][]byte) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.values = maps.Clone(b.values)
	for key, value := range changes {
		b.values[key] = slices.Clone(value)
	}
	maps.DeleteFunc(b.values, func(_ string, value []byte) bool { return value == nil })
	b.history = append(b.history, b.values)
}

type tab struct {
	*host.Host
	*host.Session
	client.State
	t       *testing.T
	mutex   sync.Mutex
	refusal string
}

func zipOf(files map[string]string) []byte {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	files[host.HelpFile] = "{}"
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(files[name]))
	}
	_, _ = archive.SetComment("count"), archive.Close()
	return zipped.Bytes()
}

func (b *browser) visit(t *testing.T, files map[string]string) *tab {
	t.Helper()
	opened, err := host.Open(zipOf(files), b, b.values, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	tab := &tab{Host: opened, t: t}
	tab.connect()
	return tab
}

func (tab *tab) connect() {
	tab.Session = tab.Connect("en", func(text []byte) {
		tab.mutex.Lock()
		defer tab.mutex.Unlock()
		var message client.Message
		if json.Unmarshal(text, &message) != nil || tab.Apply(&message) != nil {
			tab.t.Errorf("cannot take in %s", text)
		}
		if message.Type == "error" {
			tab.refusal = message.Message
		}
	})
	synctest.Wait()
}

// try returns the refusal, if there is one.
func (tab *tab) try(message string) string {
	tab.refusal = ""
	tab.Receive([]byte(message))
	synctest.Wait()
	return tab.refusal
}

func (tab *tab) send(messages ...string) {
	tab.t.Helper()
	for _, message := range messages {
		if refusal := tab.try(message); refusal != "" {
			tab.t.Fatalf("%s: %s", message, refusal)
		}
	}
}

func (tab *tab) startWithABot() {
	tab.Rename("Ann", func(error) {})
	tab.send(`{"type":"create","game":"count"}`, `{"type":"add_bot"}`, `{"type":"start"}`)
}

// addOne also waits for the bot.
func (tab *tab) addOne() {
	tab.t.Helper()
	tab.mutex.Lock() // a bot's timer may bring the next step
	asks := slices.Clone(tab.Asks)
	tab.mutex.Unlock()
	if len(asks) > 0 {
		tab.send(fmt.Sprintf(`{"type":"answer","ask":%q,"value":1}`, asks[0].ID))
	}
	time.Sleep(3 * time.Second)
	synctest.Wait()
}

func (tab *tab) finish() {
	tab.t.Helper()
	for range 5 {
		tab.addOne()
	}
	if tab.Room.State != client.Finished || tab.Public()["sum"] != 6.0 {
		tab.t.Fatalf("the game is %s, with %v", tab.Room.State, tab.Public())
	}
}

func TestATabClosedAtAnyPointLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := &browser{values: map[string][]byte{}}
		tab := first.visit(t, counting("Done"))
		tab.startWithABot()
		tab.finish()
		tab.Close()
		games := 0
		for _, values := range first.history {
			tab := (&browser{values: values}).visit(t, counting("Done"))
			if tab.Room != nil && tab.Room.State != client.Waiting {
				tab.finish()
				games++
			}
			tab.Close()
		}
		if games < 8 {
			t.Errorf("only %d of the saves had a game", games)
		}
	})
}

func TestNoTimePassesOutOfView(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := (&browser{values: map[string][]byte{}}).visit(t, counting("Done"))
		tab.startWithABot()
		tab.Close()
		time.Sleep(30 * 24 * time.Hour)
		tab.connect()
		time.Sleep(25 * time.Second)
		synctest.Wait()
		tab.finish()
		tab.Close()
	})
}

func TestAGameFinishesOnItsOwnRulesAndTheRematchOnTheNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &browser{values: map[string][]byte{}}
		tab := b.visit(t, counting("Old"))
		tab.startWithABot()
		tab.addOne()
		tab.Close()

		tab = b.visit(t, counting("New"))
		defer func() { tab.Close() }()
		if texts := tab.Translations("zh").Games["count"]; texts["Old"] == "" || texts["New"] == "" {
			t.Errorf("the translations are %v", texts)
		}
		for _, reason := range []string{"Old", "New"} {
			tab.finish()
			exported, _ := tab.Export()
			recording, err := playtest.ReadRecording(bytes.NewReader(exported))
			if err != nil {
				t.Fatal(err)
			}
			rules, _ := game.Load(recording.Bundle, game.DefaultLimits())
			replayed, err := game.Replay(rules, recording.Record, game.Config{Limits: game.DefaultLimits()})
			if err != nil || !bytes.Contains(replayed.Result(), []byte(reason)) || tab.Result["reason"] != reason {
				t.Fatalf("the game ended with %v, and its export with %v", tab.Result, err)
			}
			replayed.Close()
			tab.send(`{"type":"rematch"}`)
		}
	})
}

func TestSeatsAreCheckedAndALeftGameStaysLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &browser{values: map[string][]byte{}}
		tab := b.visit(t, counting("Done"))
		tab.send(`{"type":"create","game":"count"}`, `{"type":"add_local","name":"Bo"}`, `{"type":"add_bot"}`)
		if refusal := tab.try(`{"type":"start"}`); refusal != "Three is a crowd" {
			t.Errorf("three may start: %q", refusal)
		}
		tab.send(`{"type":"kick","seat":3}`, `{"type":"start"}`, `{"type":"leave"}`)
		tab.Close()
		tab = b.visit(t, counting("Done"))
		defer tab.Close()
		if tab.Room != nil {
			t.Fatalf("the player is back in %+v", tab.Room)
		}
		tab.startWithABot()
		tab.finish()
	})
}

func TestADamagedSaveGivesWayAndANewerOneIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := (&browser{values: map[string][]byte{"state": []byte("{")}}).visit(t, counting("Done"))
		defer tab.Close()
		tab.startWithABot()
		newer := &browser{values: map[string][]byte{"state": []byte(`{"format":2}`)}}
		if _, err := host.Open(zipOf(counting("Done")), newer, newer.values, slog.Default()); err == nil || len(newer.history) > 0 {
			t.Errorf("a newer save gives %v", err)
		}
	})
}

// The fixture is what a browser holds in the middle of a game. Never write it again.
func TestASaveOfFormat1Opens(t *testing.T) {
	b := &browser{values: map[string][]byte{}}
	fixture, err := os.ReadFile("testdata/format-1.json")
	if err != nil || json.Unmarshal(fixture, &b.values) != nil {
		t.Fatal("cannot read the fixture: ", err)
	}
	synctest.Test(t, func(t *testing.T) {
		tab := b.visit(t, counting("New"))
		defer tab.Close()
		if tab.Public()["sum"] != 2.0 || tab.User.Name != "Ann" {
			t.Errorf("%s finds %v", tab.User.Name, tab.Public())
		}
		tab.finish()
	})
}
