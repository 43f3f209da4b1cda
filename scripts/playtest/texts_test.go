package playtest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestCheckListsMissingAndUnusedTexts(t *testing.T) {
	folder := fstest.MapFS{
		"game.lua": {Data: []byte(`return { title = "Toss", players = 1, layout = { widgets = { { type = "text", text = "Side {public.side}" } } }, play = function(room)
			local p, SIDES = room.players[1], { "Heads" }
			room.public.side = require("moonhall").text(SIDES[1])
			p:ask({ name = "call", prompt = "Call it", choices = { 1 }, validate = function() return true, "too late" end })
			if p.seat > 1 then room:log("{who} cheats", { who = p }) room:log(p.name .. " is out") end
		end }`)},
		"help.md":      {Data: []byte("Call it.")},
		"lang/zh.json": {Data: []byte("\uFEFF{\r\n\"Toss\": \"抛\",\r\n\"Gone\": \"无\",\r\n\"{who} cheats\": \"{whom}\",\r\n\"Call it\": \"\"\r\n}\r\n")},
		"lang/de.json": {Data: []byte("{\n\"Toss\": \"W\xfcrf\"}")},
	}
	found := playtest.Check("toss", folder, game.DefaultLimits())
	var got strings.Builder
	for _, warning := range found.Warnings {
		fmt.Fprintf(&got, "%.70s\n", warning)
	}
	const want = `lang/zh.json:3: "Gone" is unused
lang/zh.json:4: the translation of "{who} cheats" has {whom}, which th
game.lua:1: "Side {public.side}" is missing from lang/zh.json
game.lua:2: "Heads" is missing from lang/zh.json
game.lua:4: "Call it" is missing from lang/zh.json
game.lua:4: "too late" is missing from lang/zh.json
help.md:1: help.zh.md is missing
game.lua:5: a text that is put together cannot be translated; use a te
`
	if got.String() != want {
		t.Errorf("the warnings are:\n%s", &got)
	}
	if mistakes := fmt.Sprint(found.Mistakes); !strings.Contains(mistakes, "lang/de.json:2: this is not UTF-8") {
		t.Errorf("the mistakes are %s", mistakes)
	}
	file, toDo := found.Texts.File(bundle.LoadWords(folder, nil).Languages["zh"].Entries)
	if toDo != 4 || !strings.HasPrefix(string(file), "{\n  \"Toss\": \"抛\",\n  \"Gone\": \"无\",") || !strings.HasSuffix(string(file), "\"too late\": \"\"\n}\n") {
		t.Errorf("the file, with %d to do, is:\n%s", toDo, file)
	}
}

func TestCheckFindsPlainWordsInTemplates(t *testing.T) {
	folder := fstest.MapFS{
		"game.lua": {Data: []byte(`local moonhall = require("moonhall")
		return { players = 1, play = function(room)
			room:log("{good}", { good = "wood" })
			room.public.card = moonhall.text("{card}", { card = moonhall.csv("data/cards.csv")[1].name })
			room:log("{goods}", { goods = { 2, "ore" } })
			for _, fine in ipairs({ room.players[1], room.players[1].name, 3, "e4", "Qh", moonhall.text("ore"), moonhall.words("data/words.txt"):at(1) }) do
				room:log("{fine}", { fine = fine })
			end
		end }`)},
		"data/cards.csv": {Data: []byte("Name\nMill\n")},
		"data/words.txt": {Data: []byte("apple\n")},
	}
	if found := playtest.Check("goods", folder, game.DefaultLimits()); len(found.Warnings)+len(found.Mistakes) > 0 {
		t.Errorf("a game in one language has %v and %v", found.Warnings, found.Mistakes)
	}
	folder["lang/zh.json"] = &fstest.MapFile{Data: []byte(`{"wood": "木", "ore": "矿"}`)}
	var got strings.Builder
	for _, warning := range playtest.Check("goods", folder, game.DefaultLimits()).Warnings {
		fmt.Fprintln(&got, warning)
	}
	const want = `game.lua:3: {good} is the plain string "wood", which is never translated; pass it as moonhall.text("wood")
game.lua:4: {card} is the plain string "Mill", which is never translated; pass it as moonhall.text("Mill")
game.lua:5: {goods} is the plain string "ore", which is never translated; pass it as moonhall.text("ore")
`
	if got.String() != want {
		t.Errorf("the warnings are:\n%s", &got)
	}
}
