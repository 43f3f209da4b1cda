package game_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire/lang"
)

// inCapitals reads a frame as a client does whose language is English in capitals.
func inCapitals(t *testing.T, frame []byte, texts ...string) string {
	t.Helper()
	catalog, step := lang.Catalog{}, map[string]any{}
	for _, text := range texts {
		catalog[text] = strings.NewReplacer("{WHO}", "{who}", "{N}", "{n}", "{N|", "{n|").Replace(strings.ToUpper(text))
	}
	if err := json.Unmarshal(frame, &step); err != nil {
		t.Fatalf("%v: %q", err, frame)
	}
	lang.Translator{Code: "en", Catalogs: []lang.Catalog{catalog}}.Step(step)
	read, _ := json.Marshal(step)
	return string(read)
}

func holds(t *testing.T, whole string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(whole, part) {
			t.Errorf("no %s in\n%s", part, whole)
		}
	}
}

func TestATextIsSentFinishedAndCanBeTranslatedAnywhere(t *testing.T) {
	const takes = "{who} takes {n} {n|card|cards}"
	tb := begin(t, `local text = moonhall.text
		room.public["a\"]"] = { 1, { name = text("bolt") } }
		room:log("`+takes+`", { who = a, n = 1 })
		b:log("`+takes+`", { who = { text("bolt"), "bolt" }, n = 2 })
		a:ask({ name = "x", prompt = text("{n} up", { n = 2 }), choices = { text("bolt"), b }, labels = { "go", "him" },
			validate = function(v) return v ~= b, text("not {who}", { who = b }) end })
		room.public["a\"]"][2].name = text("{n} up", { n = 3 })
		return { reason = text("{n} up", { n = 4 }) }`)
	texts := []string{takes, "bolt", "{n} up", "go", "him"}
	holds(t, tb.frames[1][0], `"log":["Player 1 takes 1 card"]`, `"prompt":"2 up"`, `{"name":"bolt"}`)
	holds(t, inCapitals(t, tb.Game.Snapshot(1, 0), texts...), `Player 1 TAKES 1 CARD"`, `"prompt":"2 UP"`, `{"name":"BOLT"}`, `"value":"BOLT"`, `"GO"`, `"HIM"`)
	holds(t, inCapitals(t, tb.Game.Snapshot(2, 0), texts...), `BOLT, bolt TAKES 2 CARDS`)
	if watched := tb.frames[game.Watcher][0]; strings.Contains(watched, `"n":2`) {
		t.Errorf("a watcher gets the values of a seat's texts: %s", watched)
	}
	refusal := tb.play(`{"seat":1,"value":2}`)
	holds(t, refusal.Message+string(refusal.TextsAt("message")), `not Player 2[{"at":["message"],"template":"not {who}","args":{"who":"Player 2"}}]`)
	tb.must(`{"seat":1,"value":1}`)
	holds(t, inCapitals(t, tb.Game.Frame(game.Watcher), texts...), `"value":"3 UP"`, `"reason":"4 UP"`)
	holds(t, string(tb.Game.Result())+string(tb.Game.Public()), `{"reason":"4 up","winners":[]}{"a\"]":[1,{"name":"3 up"}]}`)
	tb.checkReplay()
}

func TestWhatAPlayerCallsThemselvesOrTypesIsNeverTranslated(t *testing.T) {
	tb := lay(t, load(t, playing(`local said = a:ask({ name = "say", text = {} })
		room:log(said) room:log(a.name) room:log(said, {}) room:log("go")
		room:log(b.name .. " has {n}", { n = 1 })
		room:log("{who} up", { who = b, n = 1 })
		room.public.said = moonhall.text(said)
		b:ask({ name = "vote", prompt = said, choices = { 1, 2 }, labels = { said, "go" } })`)),
		playtest.Scenario{Names: []string{"go", "{who}", "C"}}, game.DefaultLimits())
	tb.Start()
	tb.must(`{"seat":1,"value":"go"}`)
	holds(t, inCapitals(t, tb.Game.Snapshot(2, 0), "go", "{who} up"),
		`"log":["go","go","go","GO","{who} has 1","{who} UP"]`, `"said":"go"`, `"prompt":"go"`, `{"key":1,"label":"go"},{"key":2,"label":"GO"}`)
	tb.checkReplay()
}

func TestTypedTextStaysAsItIsWhateverTheRulesDoToIt(t *testing.T) {
	for _, asked := range []string{`a:ask({ name = "say", text = {} })`, `(function(s) return a:ask({ name = "say", text = s }) end)({})`} {
		files := bundle.New("test", map[string][]byte{"data/words.txt": []byte("go\nstop\n"), game.MainFile: []byte(playing(`local said = ` + asked + `
			for _, words in ipairs({ said:match("%S+"), said:sub(2, 3), said:gsub(" ", "") .. "", said:upper():lower():sub(2, 3),
				string.char(said:byte(2, 3)), loadstring("return '" .. said:sub(2, 3) .. "'")() }) do
				room:log(words)
			end
			room:log("go") room:log(moonhall.read("data/words.txt"):match("%a+"))
			room.public.said = moonhall.text(said:sub(2, 3))
			return { reason = said:sub(2, 3) }`))})
		rules, err := game.Load(files, game.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		tb := lay(t, rules, playtest.Scenario{}, game.DefaultLimits())
		tb.Start()
		tb.must(`{"seat":1,"value":" go "}`)
		holds(t, inCapitals(t, tb.Game.Snapshot(2, 0), "go"), `"log":["go","go","go","go","go","go","GO","GO"]`, `"said":"go"`, `"reason":"go"`)
		tb.checkReplay()
	}
}

func TestAGameWithNoTypedTextTranslatesWhatItPutsTogetherButNoName(t *testing.T) {
	tb := lay(t, load(t, playing(`room:log(("red"):sub(1, 3) .. " wins") room:log(a.name:lower():sub(1, 2)) room:log("go") room:wait("ever")`)),
		playtest.Scenario{Names: []string{"Gordon", "B", "C"}}, game.DefaultLimits())
	tb.Start()
	holds(t, inCapitals(t, tb.Game.Snapshot(2, 0), "go", "red wins"), `"log":["RED WINS","go","GO"]`)
}

func TestNoNameDecidesWhetherATemplateFails(t *testing.T) {
	for _, name := range []string{"A", "{", "{who}"} {
		tb := lay(t, load(t, playing(`room:log(a.name .. " has {n}", { n = 1 })
			room:log("{who} wins", { whom = a })`)), playtest.Scenario{Names: []string{name, "B", "C"}}, game.DefaultLimits())
		tb.Start()
		tb.wantFailure(3, "the text needs who")
		tb.checkReplay()
	}
}

func TestANameIsNeverTakenForAnIcon(t *testing.T) {
	tb := lay(t, load(t, playing(`room.public.best, room.public.cost = a.name, 2 .. " :wood:" room:log(a.name .. " won") room:wait("ever")`)),
		playtest.Scenario{Names: []string{":wood:", "B", "C"}}, game.DefaultLimits())
	tb.Start()
	frame := tb.frames[2][0]
	holds(t, frame, `{"at":["view","public","best"],"template":"{words}"`, `{"at":["log",0],"template":"{words}"`)
	if strings.Contains(frame, `"cost"]`) {
		t.Error(frame)
	}
}

func TestTypedTextInAViewIsNeverTakenForAnIcon(t *testing.T) {
	tb := begin(t, `local said = a:ask({ name = "say", text = { max = 20 } })
		room.public.said, room.public.loud, room.public.cost, room.public.time = said, "Hear: " .. said:lower(), "2 :wood:", 12 .. ":30:00"
		room:wait("ever")`)
	tb.must(`{"seat":1,"value":":WOOD:"}`)
	frame := string(tb.Game.Snapshot(2, 0))
	holds(t, frame, `"args":{"words":":WOOD:"}`, `"args":{"words":"Hear: :wood:"}`)
	if marked := strings.Count(frame, `"template"`); marked != 2 {
		t.Errorf("%d strings are marked in %s", marked, frame)
	}
}

func TestAPrivateViewWithATextIsJSON(t *testing.T) {
	tb := begin(t, `a.private.card = { name = moonhall.text("{n} up", { n = 2 }) } room:wait("ever")`)
	if got := string(tb.Game.Private(1)); got != `{"card":{"name":"2 up"}}` {
		t.Errorf("%q", got)
	}
}

func TestAFrameWithNoTemplateHasNothingMore(t *testing.T) {
	tb := begin(t, `room:log("hello") a:ask({ name = "x", prompt = "Whom?", choices = { b, c } })`)
	if frame := tb.frames[1][0]; strings.Contains(frame, "texts") {
		t.Error(frame)
	}
}

func TestMistakesInTexts(t *testing.T) {
	for body, want := range map[string]string{
		`room:log("{who} wins", { whom = a })`:                                           "the text needs who to be a string, a number, a player, a moonhall.text or a list of those, not nil",
		`room:log("{x}", { x = { name = "bolt" } })`:                                     "the text needs x to be",
		`room:log("a", "b")`:                                                             "log takes a string, and perhaps a table of its values",
		`room:log("a" .. moonhall.text("b"))`:                                            "attempt to concatenate a text",
		`moonhall.text("{x}", { x = ("é"):sub(1, 1) })`:                                  "is not UTF-8",
		`local x = "" while true do x = moonhall.text("{x}", { x = x }) end`:             "nested more than 16 deep",
		`local x = "xx" while true do x = moonhall.text(("{x}"):rep(99), { x = x }) end`: "more than a step can send",
	} {
		begin(t, body).wantFailure(2, want)
	}
}

func TestRuntimeOneHasNoTexts(t *testing.T) {
	g := game.New(load(t, playing(`room.public.has = moonhall.text ~= nil room.public.takes = pcall(room.log, room, "{n}", { n = 1 })`)),
		game.Header{Runtime: 1, Options: []byte("{}"), Seats: make([]game.Seat, 3)}, game.Config{Limits: game.DefaultLimits()})
	defer g.Close()
	g.Step(game.Input{Kind: game.Start})
	holds(t, string(g.Public()), `{"has":false,"takes":false}`)
}
