package web_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire/lang"
)

var full = flag.Bool("full", false, "also play in Firefox and WebKit, and hold every kind of ask of each example to one screen at every table size, and to axe-core in both themes")

// moment is a seat's snapshot while it is asked.
type moment struct {
	seat int
	step json.RawMessage
}

// fullestAsks plays bot games, and keeps for each kind of ask the moment with most on the table.
func fullestAsks(t *testing.T, rules *game.Rules, players, games, steps int) map[string]moment {
	kept := map[string]moment{}
	for seed := range games {
		scenario := playtest.Scenario{Players: players, Seed: int64(seed + 1), Manual: true, Names: []string{"Ann", "Maximiliana", "林黛玉"}[:min(3, players)]}
		for range players {
			scenario.Levels = append(scenario.Levels, 1)
		}
		table, err := playtest.NewTable(rules, scenario, game.DefaultLimits(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for step := 0; step < steps && table.Game.State() == game.Playing; step++ {
			asks := table.Game.Asks()
			if len(asks) == 0 {
				_ = table.Step(table.Next())
				continue
			}
			snapshot := table.Game.Snapshot(asks[0].Seat, table.Now())
			var sent struct{ Asks, View json.RawMessage }
			if _ = json.Unmarshal(snapshot, &sent); len(sent.Asks) > len("[]") && len(snapshot) > len(kept[asks[0].Name].step) {
				kept[asks[0].Name] = moment{asks[0].Seat, snapshot}
			}
			_ = table.Play(playtest.Move{Seat: asks[0].Seat, Bot: true})
		}
		table.Close()
	}
	return kept
}

// standIn lets the test speak as the server does, and holds back the page's answers.
const standIn = `new Promise((caught) => {
	const { send } = WebSocket.prototype;
	WebSocket.prototype.send = function (text) {
		window.tell = (message) => this.onmessage({ data: JSON.stringify(message) });
		caught(true);
		if (JSON.parse(text).type !== "answer") send.call(this, text);
	};
	document.dispatchEvent(new Event("visibilitychange"));
})`

func seatAt(tab *browser.Tab, rules *game.Rules, players int, name string, at moment) {
	seats := make([]halltest.Object, players)
	for i := range seats {
		seats[i] = halltest.Object{"seat": i + 1, "name": fmt.Sprint("Player ", i+1), "online": true}
		if i < 3 {
			seats[i]["name"] = []string{"Ann", "Maximiliana", "林黛玉"}[i]
		}
	}
	options, _ := rules.CheckOptions(nil)
	room, _ := json.Marshal(halltest.Object{"type": "room", "you": []int{at.seat}, "room": halltest.Object{
		"id": rules.Info.ID + "-" + name, "game": rules.Info.ID, "game_id": name, "title": rules.Info.Title, "name": "", "state": "playing", "host": 1,
		"rated": true, "seats": seats, "seat_count": players, "options": options, "layout": rules.Info.Layout, "version": rules.Info.Version,
	}})
	browser.Eval[bool](tab, fmt.Sprintf(`tell(%s), tell(%s), true`, room, at.step))
	tab.Await(fmt.Sprintf("[data-ask=%q]", name), "")
}

// goDeeper opens a form or begins a move, and says whether that has led to something new to look at.
const goDeeper = `(async () => {
	const dock = () => document.querySelector(".dock").innerHTML.replace(/\d+:\d\d/, ""), before = dock();
	const next = [...document.querySelectorAll(".answer button")].find((button) => button.textContent.endsWith("…")) ??
		document.querySelector(".aiming .primary") ?? document.querySelector("[data-spot=aimed], [data-movable], [data-spot=open]:not([aria-pressed=true])");
	document.querySelector(".table").dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
	next?.dispatchEvent(new PointerEvent("click", { bubbles: true }));
	await new Promise((drawn) => setTimeout(drawn));
	return dock() !== before && !document.querySelector("[aria-busy=true]");
})()`

func TestEachExampleFitsOneScreen(t *testing.T) {
	t.Parallel()
	url := halltest.Embed(t, "", nil).URL
	tab := enter(browser.Start(t).Tab(url), "Ann")
	for _, language := range lang.Codes() {
		tab.Go(url + "/?lang=" + language + "#/")
		tab.Await("html[lang="+language+"] .tile", "")
		fitEachExample(t, tab, language)
	}
}

func fitEachExample(t *testing.T, tab *browser.Tab, language string) {
	browser.Eval[bool](tab, standIn)
	folders, _ := examples.Games.ReadDir(".")
	for _, folder := range folders {
		files, err := bundle.From(bundle.FS(examples.Games), folder.Name())
		if err != nil {
			t.Fatal(err)
		}
		rules, err := game.Load(files, game.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		counts, games, steps := []int{rules.Info.Players.Max}, 1, 40
		if *full {
			counts, games, steps = slices.Compact([]int{rules.Info.Players.Min, counts[0]}), 6, 400
		}
		for _, players := range counts {
			moments := fullestAsks(t, rules, players, games, steps)
			if len(moments) == 0 {
				t.Errorf("%s asks nothing", rules.Info.ID)
			}
			for number, name := range slices.Sorted(maps.Keys(moments)) {
				seatAt(tab, rules, players, name, moments[name])
				for depth := 0; depth == 0 || depth < 4 && browser.Eval[bool](tab, goDeeper); depth++ {
					tab.InspectTable(fmt.Sprintf("%s-%s-%d-%s-%d", language, rules.Info.ID, players, name, depth), *full || number+depth == 0 && language == lang.English)
				}
			}
		}
	}
}
