package tests

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

func rulesFor(players, body string) string {
	return `local moonhall = require("moonhall")
local function think() while moonhall.budget() > 0.01 do for _ = 1, 1000 do end end return 1 end
local function work() local n = 0 for i = 1, 9e6 do n = n + i end end
local wait = { name = "wait", choices = { 1 }, timeout = false }
return { players = ` + players + `, play = function(room) local a, b = unpack(room.players)
` + body + "\nend }"
}

var neighbourGames = map[string]string{
	"quick/game.lua":  rulesFor("1", `while true do a:ask(wait) end`),
	"thinks/game.lua": rulesFor("2", `while true do b:ask({ name = "n", choices = { 1 }, bot = think }) end`),
	"steps/game.lua":  rulesFor("1", `while true do work(); room:delay(0.05) end`),
	"wakes/game.lua":  rulesFor("1", `for _ = 1, 3 do work(); room:delay(0) end a:ask(wait)`),
	"woken/game.lua":  rulesFor("2", `for _ = 1, 100 do b:ask({ name = "n", choices = { 1 }, bot = think }); a:ask(wait) end a:ask(wait)`),
}

func startNeighbours(b *testing.B, flags ...string) *halltest.Process {
	return halltest.Start(b, append([]string{"serve", halltest.Games(b, neighbourGames), "--no-rate-limits", "--bot-pause", "0s", "--sleep-after", "1ms"}, flags...)...)
}

func playAlone(server *halltest.Process, game string, bots int) *halltest.Client {
	c := server.Guest("player")
	c.OK("create", object{"game": game})
	for range bots {
		c.OK("add_bot", nil)
	}
	c.OK("start", nil)
	return c
}

// sleepAndWake leaves a game for long enough that it sleeps, and times the way back to its view.
func sleepAndWake(c *halltest.Client) time.Duration {
	roomID := c.Room.ID
	stepAway(c)
	time.Sleep(50 * time.Millisecond)
	began := time.Now()
	c.OK("join", object{"room_id": roomID})
	c.Until("the view", func() bool { return c.View != nil })
	return time.Since(began)
}

// BenchmarkMoveBesideBusyRooms gives the 99th percentile of a move's time through a
// socket, first alone and then beside four rooms at their limits.
func BenchmarkMoveBesideBusyRooms(b *testing.B) {
	server := startNeighbours(b)
	var quick []*halltest.Client
	for range 20 {
		quick = append(quick, playAlone(server, "quick", 0))
	}
	p99 := func() float64 {
		times := make([]time.Duration, 2000)
		for i := range times {
			c := quick[i%len(quick)]
			c.Ask()
			time.Sleep(2 * time.Millisecond)
			began := time.Now()
			c.Answer(1)
			times[i] = time.Since(began)
		}
		slices.Sort(times)
		return times[len(times)*99/100].Seconds() * 1000
	}
	alone := p99()
	playAlone(server, "thinks", 1)
	playAlone(server, "thinks", 1)
	playAlone(server, "steps", 0)
	waker, stop, stopped := playAlone(server, "wakes", 0), make(chan struct{}), make(chan struct{})
	waker.Ask()
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stop:
				return
			default:
				sleepAndWake(waker)
			}
		}
	}()
	var beside float64
	for b.Loop() {
		beside = max(beside, p99())
	}
	close(stop)
	<-stopped
	b.ReportMetric(alone, "p99-ms-alone")
	b.ReportMetric(beside, "p99-ms-beside")
}

// BenchmarkWakeAfterLongThoughts wakes a game in which a bot has used its whole
// allowance 100 times. That is twice the default, so as to last over a second.
func BenchmarkWakeAfterLongThoughts(b *testing.B) {
	server := startNeighbours(b, "--bot-instructions", "60000000")
	c, began := playAlone(server, "woken", 1), time.Now()
	for range 100 {
		c.Answer(1)
	}
	c.Ask()
	thought := time.Since(began) / 100
	var wakes []time.Duration
	for b.Loop() {
		wakes = append(wakes, sleepAndWake(c))
	}
	b.ReportMetric(thought.Seconds()*1000, "ms/thought")
	b.ReportMetric(slices.Max(wakes).Seconds()*1000, "ms/slowest-wake")
}

// startAgainstBot begins another game for a user, who then looks at it.
func startAgainstBot(c *halltest.Client, game string, level int) (roomID any) {
	stepAway(c)
	roomID = c.OK("create", object{"game": game})["room_id"]
	c.OK("add_bot", object{"level": level})
	c.OK("start", nil)
	c.Until("the first step", func() bool { return c.View != nil })
	return roomID
}

func stepAway(c *halltest.Client) {
	if c.View != nil {
		c.OK("away", nil)
		c.Until("the hall", func() bool { return c.View == nil })
	}
}

// BenchmarkBotBesideAHundredGames gives the slowest of five answers of the level-3
// chess bot, first alone and then beside one user's 100 games against it. That user
// also looks at a game whose bot never stops thinking.
func BenchmarkBotBesideAHundredGames(b *testing.B) {
	games := halltest.Games(b, neighbourGames)
	if err := os.CopyFS(filepath.Join(games, "chess"), os.DirFS(filepath.Join(halltest.Root(), "examples", "chess"))); err != nil {
		b.Fatal(err)
	}
	server := halltest.Start(b, "serve", games, "--no-rate-limits", "--bot-pause", "0s", "--stand-in-after", "1s", "--max-seats-per-user", "101")
	open := func(c *halltest.Client) {
		startAgainstBot(c, "chess", 3)
		c.Answer([]string{"e2", "e4"})
	}
	slowest := func() (seconds float64) {
		for range 5 {
			c := server.Guest("player")
			open(c)
			began := time.Now()
			c.Ask()
			seconds = max(seconds, time.Since(began).Seconds())
			c.OK("leave", nil)
		}
		return seconds
	}
	alone, greedy := slowest(), server.Guest("greedy")
	for range 100 {
		open(greedy)
	}
	startAgainstBot(greedy, "thinks", 2)
	var beside float64
	for b.Loop() {
		beside = max(beside, slowest())
	}
	b.ReportMetric(alone, "s-alone")
	b.ReportMetric(beside, "s-beside")
}
