package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// feature is a command on a game that is made at a usual size, and at ten times that.
type feature struct {
	name, unit string
	usual      int
	// files are the game's, by path. In them and in the command's flags, SIZE stands for the size.
	files   func(size int) map[string]string
	command string
}

var features = []feature{
	{"place", "cells", 200, rulesOnly(placeRules), "sim --games 20"},
	{"csv", "rows", 500, withCards(csvRules), "sim --games 40"},
	{"words", "words", 27_000, withWords, "sim --games 40"},
	{"shot", "cards with faces", 10, withCards(marketRules), "shot --games 1 --size desktop --out shots"},
	{"pack", "pictures of 20 kB", 50, withPictures, "pack --zip --out site.zip"},
	{"train", "cards to choose from", 20, withCards(marketRules), "train --games 200"},
	{"train", "games", 200, func(int) map[string]string { return withCards(marketRules)(20) }, "train --games SIZE"},
}

// measureFeatures shows whether a command's cost grows faster than its job.
func measureFeatures(c contender, record recorder) {
	for _, f := range features {
		measureGrowth(record, "ms of CPU for "+f.name, f.unit, f.usual, func(size int) (millis float64) {
			withScratch(func(scratch string) {
				sized := strings.NewReplacer("SIZE", strconv.Itoa(size))
				for path, content := range f.files(size) {
					path = filepath.Join(scratch, "made", path)
					check(os.MkdirAll(filepath.Dir(path), 0o755))
					check(os.WriteFile(path, []byte(sized.Replace(content)), 0o644))
				}
				orphans := cpuOfOrphans(func() { millis = c.cpuMillis(scratch, append(strings.Fields(sized.Replace(f.command)), "made")...) })
				millis += orphans.Seconds() * 1000
			})
			return millis
		})
	}
}

func measureGrowth(record recorder, figure, unit string, usual int, measure func(size int) float64) {
	recordGrowth(record, figure, unit, usual, measure(usual), measure(10*usual))
}

func recordGrowth(record recorder, figure, unit string, usual int, small, large float64) {
	record(fmt.Sprintf("%s, %d %s", figure, usual, unit), small)
	record(fmt.Sprintf("%s, %d %s", figure, 10*usual, unit), large)
	record(fmt.Sprintf("%s: times as much for ten times the %s", figure, unit), large/small)
}

// cpuMillis runs a command in a folder. Its time includes that of the processes that it waits for.
func (c contender) cpuMillis(folder string, arguments ...string) float64 {
	command := exec.Command(must(filepath.Abs(c.binary)), arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		check(fmt.Errorf("%v: %w\n%s", arguments, err, output))
	}
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds() * 1000
}

func rulesOnly(rules string) func(int) map[string]string {
	return func(int) map[string]string { return map[string]string{"game.lua": rules} }
}

func madeUpWords(count int) []string {
	random, words := rand.New(rand.NewPCG(1, 2)), make([]string, count)
	letters := []rune("aábcdeéfghiklmnoöprstuvz")
	for i := range words {
		word := make([]rune, 4+random.IntN(8))
		for j := range word {
			word[j] = letters[random.IntN(len(letters))]
		}
		words[i] = string(word)
	}
	return words
}

func withWords(size int) map[string]string {
	return map[string]string{"game.lua": wordRules, "data/words.txt": strings.Join(madeUpWords(size), "\r\n")}
}

func withCards(rules string) func(int) map[string]string {
	return func(size int) map[string]string {
		var sheet strings.Builder
		sheet.WriteString("\ufeffId,Name,Gold cost,Points,Rules text\r\n")
		for i, name := range madeUpWords(size) {
			fmt.Fprintf(&sheet, "%d,%s,%d,%d,\"Take %d, then \"\"%s\"\"\"\r\n", i+1, name, i%7, i%5, i%3, name)
		}
		return map[string]string{"game.lua": rules, "data/cards.csv": sheet.String()}
	}
}

func withPictures(size int) map[string]string {
	files, random := withCards(marketRules)(20), rand.New(rand.NewPCG(3, 4))
	for n := range size {
		var line strings.Builder
		for line.Len() < 20_000 {
			fmt.Fprintf(&line, "%d,%d ", random.IntN(1000), random.IntN(1000))
		}
		files[fmt.Sprintf("assets/art/%d.svg", n)] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000"><polyline points="` + line.String() + `"/></svg>`
	}
	return files
}

// The players lay twelve pieces on a sheet with holes.
const placeRules = `return { players = 2, play = function(room)
  local width, height, taken = 20, SIZE / 20, {}
  for move = 1, 12 do
    local free = {}
    for y = 1, height do
      for x = 1, width do
        if not taken[y * width + x] and (x * 7 + y * 3) % 11 ~= 0 then free[#free + 1] = { x = x, y = y } end
      end
    end
    local place = { width = width, height = height, piece = { ".##", "##.", ".#." }, free = free, turns = true, flips = true }
    for _, cell in ipairs(room.players[move % 2 + 1]:ask({ name = "lay", place = place }).cells) do taken[cell.y * width + cell.x] = true end
  end
  return { winners = { room.players[math.random(2)] } }
end }`

// The players pick from hands that are dealt from the whole sheet.
const csvRules = `local moonhall = require("moonhall")
return { players = 2, play = function(room)
  local deck = moonhall.csv("data/cards.csv")
  room:shuffle(deck)
  for move = 1, 20 do
    local hand = { table.remove(deck), table.remove(deck), table.remove(deck) }
    room.public.last = room.players[move % 2 + 1]:ask({ name = "pick", choices = hand })
  end
  return { winners = { room.players[math.random(2)] } }
end }`

// Each move draws 50 words, and looks up each and its beginning.
const wordRules = `local moonhall = require("moonhall")
local words = moonhall.words("data/words.txt")
return { players = 2, play = function(room)
  for move = 1, 20 do
    for _ = 1, 50 do
      local word = words:at(math.random(words:size()))
      assert(words:has(moonhall.upper(word)) and words:starts(moonhall.letters(word)[1]))
    end
    room.players[move % 2 + 1]:ask({ name = "say", choices = { 1, 2 } })
  end
  return { winners = { room.players[math.random(2)] } }
end }`

// All the sheet's cards lie on the table, and the players take six.
const marketRules = `local moonhall = require("moonhall")
return {
  players = 2,
  layout = {
    faces = { card = { w = 60, h = 60, color = "tan", layers = {
      { shape = "circle", color = "white", w = 30, h = 30 }, { text = "{it.gold_cost}", w = 30, h = 30 },
      { shape = "star", color = "yellow", x = 30, w = 30, h = 30 }, { text = "{it.points}", x = 15, y = 30, w = 30, h = 30 },
      { text = "{it.rules_text}", y = 50, h = 10, detail = true },
    } } },
    widgets = { { type = "cards", path = "public.market", face = "card", size = "small" } },
  },
  play = function(room)
    local market, points = moonhall.csv("data/cards.csv"), { 0, 0 }
    room:shuffle(market)
    room.public.market = market
    for move = 1, 6 do
      local seat = move % 2 + 1
      local card = room.players[seat]:ask({ name = "take", choices = market })
      for i, other in ipairs(market) do
        if other.id == card.id then table.remove(market, i) break end
      end
      points[seat] = points[seat] + card.points
    end
    return { winners = { room.players[points[1] >= points[2] and 1 or 2] } }
  end,
}`
