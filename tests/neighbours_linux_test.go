package tests

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// hoardingBot uses its whole allowance, and builds a table of about 30 MB on the way.
const hoardingBot = `local moonhall = require("moonhall")
local kept
local function think()
  local seen = {}
  for n = 1, 30000 do seen["k" .. n] = { score = n, depth = 1 } end
  while moonhall.budget() > 0.1 do for _ = 1, 1000 do end end
  if %t then kept = seen end
  return 1
end
return { players = 2, play = function(room)
  room.players[2]:ask({ name = "move", choices = { 1 }, bot = think, timeout = false })
  room.players[1]:ask({ name = "move", choices = { 1 }, timeout = false })
end }`

func peakMegabytes(b *testing.B, server *halltest.Process) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.PID()))
	_, rest, found := strings.Cut(string(status), "VmHWM:")
	if !found {
		b.Fatal("the server's peak memory cannot be read")
	}
	kibibytes, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return kibibytes * 1024 / 1e6
}

// BenchmarkMemoryOfThirtyHoardingBots gives the peak of resident memory until each
// bot has moved. The server is killed and started again once all games have begun.
func BenchmarkMemoryOfThirtyHoardingBots(b *testing.B) {
	for _, c := range []struct {
		users int
		keep  bool
	}{{1, false}, {1, true}, {30, false}, {30, true}} {
		b.Run(fmt.Sprintf("users=%d/kept=%t", c.users, c.keep), func(b *testing.B) {
			var peak float64
			for b.Loop() {
				games := halltest.Games(b, map[string]string{"hoards/game.lua": fmt.Sprintf(hoardingBot, c.keep)})
				server := halltest.Start(b, "serve", games, "--no-rate-limits", "--bot-pause", "0s", "--recovery-grace", "0s")
				var players []*halltest.Client
				rooms := map[*halltest.Client][]any{}
				for i := range 30 {
					if i < c.users {
						players = append(players, server.Guest("player"))
					}
					player := players[i%c.users]
					rooms[player] = append(rooms[player], startAgainstBot(player, "hoards", 2))
				}
				peak = max(peak, peakMegabytes(b, server))
				server.Kill()
				server.Restart()
				var back []*halltest.Client
				for _, player := range players {
					back = append(back, server.Resume(player.User))
				}
				for i, player := range back {
					for _, roomID := range rooms[players[i]] {
						stepAway(player)
						player.OK("join", object{"room_id": roomID})
						player.Ask()
					}
				}
				peak = max(peak, peakMegabytes(b, server))
				server.Kill()
			}
			b.ReportMetric(peak, "peak-MB")
		})
	}
}
