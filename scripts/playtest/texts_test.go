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
