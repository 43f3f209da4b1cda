package bots_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
	"github.com/moonhall/moonhall/net/load/bots"
	"github.com/moonhall/moonhall/net/server"
)

func unlimited(_ *engine.Config, s *server.Settings) { s.NoRateLimits = true }

func open(t *testing.T, url string, count int, config bots.Config) *load.Rooms {
	t.Helper()
	config.Server, _ = client.At(url)
	rooms, err := load.Open(t.Context(), count, config.Open, nil)
	if err != nil {
		t.Fatal(err)
	}
	return rooms
}

func play(t *testing.T, rooms *load.Rooms, moves int) load.Report {
	return rooms.Run(t.Context(), load.Plan{Duration: halltest.Patience, Timeout: halltest.Patience, Moves: moves})
}

// firstRowWins is a game of nine moves.
func firstRowWins(_ client.Ask, move int) any { return client.Cell{X: 1 + move/2, Y: 1 + move%2} }

func TestFixedGamesFollowOneAnotherAcrossRuns(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	rooms := open(t, hall.URL, 3, bots.Config{Game: "gomoku", Players: 2, Choose: firstRowWins})
	for range 2 {
		if report := play(t, rooms, 20); report.Moves != 60 || len(report.Counts) != 1 || report.Counts["games"] != 6 || report.ErrorCount() != 0 {
			t.Error(report)
		}
	}
	rooms.Close()
	// A room that is left in mid-game stays until the game's ending is stored.
	halltest.Eventually(t, "no room is left behind", func() bool { return hall.Engine.Stats().Rooms == 0 })
}

func TestSecretsRefusalsAndFailuresAreCounted(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"bids/game.lua": `return { players = 3, play = function(room)
	  room.public.bids = room:ask_all(room.players, {
	    name = "bid", number = { min = 1, max = 9 }, validate = function(n) return n > 6, "too low" end })
	  room:delay(0.01)
	  error("broken")
	end }`}), unlimited)
	rooms := open(t, hall.URL, 1, bots.Config{Game: "bids", Players: 3})
	defer rooms.Close()
	report := play(t, rooms, 7)
	if report.Moves != 7 || report.Counts["secret_moves"] != 5 || report.Counts["illegal_guesses"] == 0 || report.Errors["game_failed"] != 6 {
		t.Error(report)
	}
}

func TestPlayGoesOnAfterARestart(t *testing.T) {
	process := halltest.Start(t, "serve")
	rooms := open(t, process.URL, 2, bots.Config{Game: "gomoku", Players: 2, Choose: firstRowWins})
	defer rooms.Close()
	play(t, rooms, 3)
	process.Kill()
	process.Restart()
	if report := play(t, rooms, 10); report.Moves != 20 || report.Errors["reconnect"] != 4 || report.Counts["games"] != 2 {
		t.Error(report)
	}
}

func TestCommand(t *testing.T) {
	hall := halltest.Embed(t, "", unlimited)
	output, err := exec.Command(halltest.Binary(t), "load", hall.URL, "--game", "holdem", "--players", "3", "--rooms", "2",
		"--options", `{"hands":2}`, "--duration", "1s", "--interval", "20ms", "--json").Output()
	var report load.Report
	if err != nil || json.Unmarshal(output, &report) != nil || report.Moves == 0 || report.Moves > 100 || report.Latency.Max <= 0 {
		t.Errorf("%v: %s", err, output)
	}

	limited := halltest.Embed(t, "", func(_ *engine.Config, s *server.Settings) { s.SignupRate = server.Rate{Count: 3, Period: time.Hour} })
	for want, args := range map[string][]string{
		"--no-rate-limits": {limited.URL}, `no game "nogame"`: {hall.URL, "--game", "nogame"},
		"for 2 players, not 3": {hall.URL, "--game", "gomoku", "--players", "3"}, "--duration must": {hall.URL, "--duration", "0s"},
	} {
		if output, err := halltest.Run(t, append([]string{"load"}, args...)...); err == nil || !strings.Contains(output, want) {
			t.Errorf("%v should fail with %q, but gave %s", args, want, output)
		}
	}
}
