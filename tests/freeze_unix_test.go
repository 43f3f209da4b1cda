//go:build unix

package tests

import (
	"syscall"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

const timedTurn = `return { players = 2, daily = true, play = function(room)
	local _, how = room.players[1]:ask({ name = "go", choices = { 1 }, timeout = 3, default = false })
	return { winners = { room.players[how == "answered" and 1 or 2] } }
end }`

// freeze stops a server with SIGSTOP, and returns once it has noticed.
func freeze(t *testing.T, server *halltest.Process) (length time.Duration) {
	length = 4 * time.Second
	if *full {
		length = 10 * time.Second
	}
	signal := func(which syscall.Signal) {
		if err := syscall.Kill(server.PID(), which); err != nil {
			t.Fatal(err)
		}
	}
	signal(syscall.SIGSTOP)
	time.Sleep(length)
	signal(syscall.SIGCONT)
	server.AwaitLog("did not run")
	return length
}

func TestASocketOutlastsAFreezeLongerThanItsTimeout(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"timed/game.lua": timedTurn}), "--ping-every", "200ms", "--silence-timeout", "3s")
	c := server.Guest("Ann")
	freeze(t, server)
	c.OK("ping", nil)
}

func TestAStoppedProcessIsAnOutage(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"timed/game.lua": timedTurn}),
		"--no-rate-limits", "--sleep-after", "1ms", "--offline-after", "3s")
	daily, host, returns, stays := server.Guest("Daily"), server.Guest("Host"), server.Guest("Returns"), server.Guest("Stays")
	rivals := []*halltest.Client{
		server.Guest("Rival A"), server.Guest("Rival B"), server.Guest("Rival C"),
	}
	rivals[0].OK("join", object{"room_id": daily.OK("create", object{"game": "timed", "turn_seconds": 3600})["room_id"]})
	daily.Ask()
	daily.OK("away", nil)
	rivals[0].OK("away", nil)
	dailyTimeLeft := func() time.Duration {
		var left *int64
		halltest.Eventually(t, "the daily turn is stored", func() bool {
			left = server.MyGames(daily.User).Games[0].RemainingMS
			return left != nil
		})
		return time.Duration(*left) * time.Millisecond
	}
	began, before := time.Now(), dailyTimeLeft()
	waitingRoom := host.OK("create", object{"game": "timed"})["room_id"]
	halltest.Seat(object{"game": "timed"}, returns, rivals[1])
	halltest.Seat(object{"game": "timed"}, stays, rivals[2])
	host.Close()
	returns.Close()
	halltest.Eventually(t, "both are offline", func() bool {
		mine := server.MyGames(host.User).Games
		return !mine[0].Seats[0].Online && !server.MyGames(returns.User).Games[0].Seats[0].Online
	})

	length := freeze(t, server)
	if charged, ran := before-dailyTimeLeft(), time.Since(began)-length; charged > ran+time.Second {
		t.Errorf("a daily game was charged %v, while the server ran for %v", charged, ran)
	}
	for _, c := range []*halltest.Client{server.Resume(returns.User), stays} {
		c.Answer(1)
		c.Until("the result", func() bool { return c.Result != nil })
		if winners := c.Result["winners"].([]any); winners[0] != 1.0 {
			t.Errorf("%s has lost on time", c.Name)
		}
	}
	if mine := server.MyGames(host.User).Games; len(mine) != 1 || mine[0].RoomID != waitingRoom {
		t.Errorf("the host of a waiting room now has %+v", mine)
	}
}
