package halltest

import (
	"strings"
	"testing"
)

// SecretsGame is for ShareADevice, as secrets/game.lua. Each seat has a secret and one ask, and the first two a channel.
const SecretsGame = `return { players = { min = 2, max = 4 }, daily = true, play = function(room)
	for _, p in ipairs(room.players) do p.private.card = "SECRET of " .. p.name end
	room:channel("plot", { read = { room.players[1], room.players[2] } })
	for _, p in ipairs(room.players) do p:ask({ name = "go", choices = { 1 }, timeout = false }) end
	return { winners = { room.players[#room.players] } }
end }`

// ShareADevice takes two people on one device, and a third on their own, through SecretsGame and into its
// rematch. They connect to the halls in turn. restart stops a server without warning, and returns the hall that all come back to.
func ShareADevice(t *testing.T, restart func() Hall, halls ...Hall) {
	ann, bo := halls[0].Guest("Ann"), halls[len(halls)-1].Guest("Bo")
	ann.OK("create", Object{"game": "secrets", "turn_seconds": 3600})
	ann.Refused("conflict", "add_local", Object{"name": "Cy"})
	ann.OK("leave", nil)
	ann.OK("create", Object{"game": "secrets", "seat_count": 3})
	bo.OK("join", Object{"room_id": ann.Room.ID})
	bo.Refused("forbidden", "add_local", Object{"name": "Cy"})
	ann.Refused("invalid", "add_local", Object{"name": " "})
	ann.OK("add_local", Object{"name": "ann"})
	ann.Refused("full", "add_local", Object{"name": "Di"})
	if local := ann.Room.Seats[2]; local.Name != "ann (2)" || local.Bot || local.Shares != 1 || !local.Online {
		t.Fatalf("the local seat is %+v", local)
	}
	bo.OK("ready", nil)
	ann.OK("start", nil)

	passTo := func(seat int, secret string) {
		t.Helper()
		ann.Until("the device is to be passed", func() bool { return ann.Device != nil && ann.Device.PassTo == seat })
		if strings.Contains(ann.Transcript(), secret) {
			t.Fatalf("the device got %q too early", secret)
		}
		ann.OK("pass_to", Object{"seat": seat})
		if !strings.Contains(ann.Transcript(), secret) {
			t.Fatalf("the device did not get %q", secret)
		}
		ann.Answer(1)
	}
	passTo(1, "SECRET of Ann")
	ann.Refused("invalid", "pass_to", Object{"seat": 2})
	bo.AwaitState("playing")
	bo.OK("chat", Object{"channel": "plot", "text": "SECRET plan"})
	bo.OK("chat", Object{"text": "hello"})
	ann.Until("the open chat", func() bool { return strings.Contains(ann.Transcript(), "hello") })
	if ann.Room.Rated || strings.Contains(ann.Transcript(), "SECRET plan") {
		t.Fatal("a shared device was rated, or heard a closed channel")
	}

	hall := restart()
	ann, bo = hall.Resume(ann.User), hall.Resume(bo.User)
	bo.Answer(1)
	passTo(3, "SECRET of ann (2)")
	if strings.Contains(ann.Transcript(), "SECRET of Ann") || strings.Contains(ann.Transcript(), "SECRET plan") {
		t.Fatal("a secret came back to a device that anyone may hold")
	}
	ann.AwaitState("finished")
	bo.AwaitState("finished")
	ann.OK("rematch", nil)
	bo.OK("rematch", nil)
	bo.AwaitState("playing")
	if local := bo.Room.Seats[1]; local.Shares != 3 {
		t.Fatalf("in the rematch, the local seat is %+v", local)
	}
	ann.OK("leave", nil)
	bo.Until("both have left", func() bool { return bo.Room.Seats[1].Left && bo.Room.Seats[2].Left })
}
