package data_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func load(t testing.TB, body string, files map[string]string) *game.Rules {
	t.Helper()
	folder := fstest.MapFS{game.MainFile: {Data: []byte("local moonhall = require('moonhall')\nreturn { players = 1, play = function(room) " + body + " end }")}}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	b, err := bundle.Load("test", folder)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := game.Load(b, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// evaluate gives the JSON of an expression, or its error.
func evaluate(t *testing.T, expression string, files map[string]string) string {
	t.Helper()
	outcome := playtest.Run(load(t, "return { got = "+expression+" }", files), playtest.Scenario{}, game.DefaultLimits(), nil)
	if outcome.Error != nil {
		return *outcome.Error
	}
	return strings.TrimSuffix(strings.TrimPrefix(string(outcome.Result), `{"got":`), `,"winners":[]}`)
}

func sheet(t *testing.T, content string) string {
	return evaluate(t, `moonhall.csv("data/cards.csv")`, map[string]string{"data/cards.csv": content})
}

func TestASheetGivesTheSameRowsHoweverItIsSaved(t *testing.T) {
	const want = `[{"gold_cost":1.5,"name":"Axe, old","note":"007"},{"gold_cost":-2,"name":"Tür"}]`
	for _, content := range []string{
		"name,gold cost,note\n\"Axe, old\",1.5,007\nTür,-2,\n",
		"\uFEFFName,Gold  Cost,NOTE\r\n\"Axe, old\",1.5,007\r\n\r\n,,\r\nTür,-2,",
		"Name;Gold cost;Note\rAxe, old;1,5;007\rTür;-2;\r",
		"sep=;\nName;Gold cost;Note;;\nAxe, old;1,5;007;;\nTür;-2;;;\n",
		"\n\nName\tGold cost\tNote\nAxe, old\t1.5\t007\nTür\t-2\t\n",
		",Name, Gold cost, Note\n, \"Axe, old\", 1.5 , 007\n,Tür , -2, \n",
	} {
		if got := sheet(t, content); got != want {
			t.Errorf("%q gives %s", content, got)
		}
	}
}

func TestOnlyPlainNumbersAreNumbers(t *testing.T) {
	got := sheet(t, "a\n−2\n1.5E+03\n+3\n0\n.5\n50%\n1e5\n\"1,5\"\n12345678901234567\n2 3\n")
	if want := `[{"a":-2},{"a":1500},{"a":3},{"a":0},{"a":0.5},{"a":"50%"},{"a":"1e5"},{"a":"1,5"},{"a":"12345678901234567"},{"a":"2 3"}]`; got != want {
		t.Error(got)
	}
}

func TestASheetThatCouldBeMisreadNamesItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"My cards\nname,cost\naxe,1\n":       `cards.csv:2: "cost" is in column 2, which the header on line 1 does not name. Delete any title`,
		"Cards, new;\nname;cost\naxe;1\n":    `cards.csv:2: "cost" is in column 2`,
		"name,cost\n\naxe,1,5\n":             `cards.csv:3: "5" is in column 3`,
		"name,cost,note\naxe,1\n":            "cards.csv:2: the row has 2 cells, but the header on line 1 has 3",
		"name,cost,Cost\naxe,1,2\n":          `cards.csv:1: the header has the column "cost" twice`,
		"name,cost\naxe,1\n\"bow,2\ncap,3\n": `cards.csv:3: a " is out of place`,
		"name;cost\naxe;1.500\n":             "cards.csv:2: 1.500 could be two numbers; write 1500 or 1,500",
		"\n":                                 "cards.csv is empty",
	} {
		if got := sheet(t, content); !strings.Contains(got, want) || !strings.HasPrefix(got, "game.lua:2: data/") {
			t.Errorf("%q gives %s", content, got)
		}
	}
}

func TestATitleThatFillsEveryColumnIsNoHeader(t *testing.T) {
	for content, titled := range map[string]bool{
		"Units,Draft,Ann\nName,Attack,Move\nGuard,6,2\n":             true,
		"Cards;2027-01-04\n\nName;Cost\nAxe;1,5\nBow;\nCap;2\n":      true,
		"The new cards,Ann,\nName,Cost,\nAxe,1,\n":                   true,
		"卡牌,草稿,小安\n名,攻,防\n斧,1,2\n":                                   true,
		"Name,Gold cost\nPeasant,free\nAxe,1\nBow,2\n":               false,
		"Name,Cost,Damage\nFireball,X,Y\nBolt,1,3\n":                 false,
		"Name,Attack,Move\nWall,none,none\nGuard,6,2\n":              false,
		"Name,Level 1,Level 2,Cost\nWall,none,few,3\nGuard,6,2,1\n":  false,
		"Question 1,Answer\nWho?,Ann\nHow many?,3\nWhere?,At home\n": false,
	} {
		got := sheet(t, content)
		if titled && !strings.Contains(got, "cards.csv:1: this looks like a title") || !titled && !strings.HasPrefix(got, "[{") {
			t.Errorf("%q gives %s", content, got)
		}
	}
}

func TestFilesAndLetters(t *testing.T) {
	files := map[string]string{
		"data/map.tmj": "\uFEFF{\"width\": 2, \"layers\": [{\"data\": [0, 7]}], \"none\": {}}", "data/bad.json": "{\n\"a\": 1,\n}",
		"data/words.txt": "# a list\r\nTür\r\n\r\n moon \r\nMOON\r\nStraße\r\nmo\r\n", "data/~$cards.csv": "\x00",
		"packs/relics-1.2/init.lua": `return require("packs.relics-1.2.cards")`, "packs/relics-1.2/cards.lua": "return 5",
	}
	const words = `(function(w) return %s end)(moonhall.words("data/words.txt"))`
	for expression, want := range map[string]string{
		`moonhall.json("data/map.tmj")`:  `{"layers":[{"data":[0,7]}],"none":{},"width":2}`,
		`moonhall.json("data/bad.json")`: "game.lua:2: data/bad.json:3: this is not JSON: invalid character '}' looking for beginning of object key string",
		`(function() moonhall.json("data/map.tmj").width = 9 return moonhall.json("data/map.tmj").width end)()`: "2",
		`moonhall.list("data")`:                          `["bad.json","map.tmj","words.txt"]`,
		`require("packs." .. moonhall.list("packs")[1])`: "5",

		fmt.Sprintf(words, `{ w:size(), w:at(1), w:at(2), w:at(4), w:at(5) or false, w:at(1.5) or false }`):     `[4,"mo","moon","Tür",false,false]`,
		fmt.Sprintf(words, `{ w:has("TÜR"), w:has("tu\204\136r"), w:has("STRASSE"), w:has("moo"), w:has("") }`): "[true,true,true,false,false]",
		fmt.Sprintf(words, `{ w:starts("MOO"), w:starts("moon"), w:starts("moons"), w:starts("z") }`):           "[true,true,false,false]",
		fmt.Sprintf(words, `w.has("moon")`): "game.lua:2: call words:has(...) with a colon, not words.has(...)",

		`{ moonhall.upper("flöte"), moonhall.upper("straße"), moonhall.lower("ΟΔΟΣ"), moonhall.lower("ДОМ") }`: `["FLÖTE","STRASSE","οδος","дом"]`,
		`{ #moonhall.letters("tu\204\136r"), moonhall.letters("月🇩🇪a"), moonhall.letters("") }`:                 `[3,["月","🇩🇪","a"],[]]`,
	} {
		if got := evaluate(t, expression, files); got != want {
			t.Errorf("%s gives\n%s, not\n%s", expression, got, want)
		}
	}
}

func TestWorkOnFilesAndLettersIsCharged(t *testing.T) {
	files := map[string]string{"data/a.csv": "a\n" + strings.Repeat("1\n", 999)}
	limits := game.DefaultLimits()
	limits.StepInstructions = 100_000
	for _, call := range []string{`moonhall.csv("data/a.csv")`, `moonhall.letters(long)`, `moonhall.upper(long)`, `moonhall.words("data/a.csv"):has(long)`} {
		outcome := playtest.Run(load(t, `local long = ("é"):rep(999) for _ = 1, 200 do `+call+` end`, files), playtest.Scenario{}, limits, nil)
		if outcome.Error == nil || !strings.Contains(*outcome.Error, "step-instructions") {
			t.Errorf("%s ran 200 times", call)
		}
	}
}

func TestACellIsTranslatedInAGameWithTypedText(t *testing.T) {
	rules := load(t, `room:log(moonhall.csv("data/a.csv")[1].name) room.players[1]:ask({ name = "say", text = {} })`, map[string]string{"data/a.csv": "name\nAxe\n"})
	g := game.New(rules, game.Header{Options: []byte("{}"), Seats: []game.Seat{{Name: "Axel"}}}, game.Config{Limits: game.DefaultLimits()})
	defer g.Close()
	g.Step(game.Input{Kind: game.Start})
	if frame := string(g.Frame(1)); !strings.Contains(frame, `"log":["Axe"]`) || strings.Contains(frame, "texts") {
		t.Error(frame)
	}
}

// BenchmarkRoomsWithADictionary gives the heap with one room, and what 99 more add.
func BenchmarkRoomsWithADictionary(b *testing.B) {
	var dictionary strings.Builder
	for n := range 274_000 {
		fmt.Fprintf(&dictionary, "w%x\n", n*2654435761)
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc+stats.StackInuse) / 1e6
	}
	for b.Loop() {
		before := heap()
		rules := load(b, `local words = moonhall.words("data/words.txt") assert(words:has(words:at(9))) room:wait("ever")`, map[string]string{"data/words.txt": dictionary.String()})
		var one float64
		var games []*game.Game
		for room := range 100 {
			g := game.New(rules, game.Header{Options: []byte("{}"), Seats: make([]game.Seat, 1)}, game.Config{Limits: game.DefaultLimits()})
			g.Step(game.Input{Kind: game.Start})
			if g.Failure() != nil {
				b.Fatal(g.Failure())
			}
			games = append(games, g)
			if room == 0 {
				one = heap()
			}
		}
		b.ReportMetric(one-before, "MB/first-room")
		b.ReportMetric(heap()-one, "MB/99-more")
		for _, g := range games {
			g.Close()
		}
	}
}
