package terminal

import (
	"regexp"
	"testing"
	"time"
)

func TestATimeoutAStalledServerAndAStoppedClockAreShown(t *testing.T) {
	p := atTable(t, serveGame(t, `return { players = 1, play = function(room)
	  local p = room.players[1]
	  room:log("Built a " .. p:ask({ name = "build", choices = { "town" }, timeout = 0.05 }))
	  room.public.left, room.public.ends_at = 600, room:now() + 300
	  p:ask({ name = "resign", choices = { "yes" }, timeout = false })
	end, layout = { widgets = { { type = "counter", label = "Clock", icon = "clock", path = "public.left", ends_at = "public.ends_at" } } } }`), "Ann")[0]
	p.see("Your time ran out, and the game went on.", "A move was made for you.", "Built a town")

	p.pulse.heardAt = time.Now().Add(-quietInPlay - time.Second)
	p.pulse.check(p.session)
	p.pulse.pingedAt = p.pulse.pingedAt.Add(-stallAfter - time.Second)
	p.see("The server is not answering")
	p.until("the ping's answer", func() bool { return !p.pulse.stalled() })

	p.press("enter")
	p.see("Game over")
	p.until("the clock to stand near 5:00", func() bool { return regexp.MustCompile(`Clock (5:00|4:\d\d)`).MatchString(p.text()) })
}
