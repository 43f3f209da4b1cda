package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const timedRules = `return { players = 2, play = function(room)
  local p, public = room.players[1], room.public
  local clock = require("moonhall.clocks").new(room, 14)
  public.left, public.ends_at = clock.left, clock.ends_at
  room:on("wave", { label = "Wave" }, function() room:log("A wave.") end)
  room:on("resign", { label = "Resign" }, function() room:finish({ winners = { room.players[2] } }) end)
  p:ask({ name = "ready", choices = { "Go" }, timeout = false })
  public.turn = p
  room:log("{who} builds a {piece}.", { who = p, piece = p:ask({ name = "build", choices = { "town" }, timeout = 0.3 }) })
  for n = 1, 5 do room:log("Line " .. n) end
  p:ask({ name = "again", choices = { "On" }, timeout = false })
  clock:ask(p, { name = "think", choices = { "Move" } })
end, layout = { widgets = { { type = "seats", arrange = "row", turn = "public.turn", each = {
  { type = "counter", label = "Clock", icon = "clock", path = "public.left.$seat", ends_at = "public.ends_at.$seat" },
} } } } }`

func TestATableSaysWhatBecameOfThePlayersTime(t *testing.T) {
	t.Parallel()
	const said, ownClock = "Your time ran out", `.seat[data-seat="1"] .counter`
	games := halltest.Games(t, map[string]string{"test/game.lua": timedRules, "test/help.md": strings.Repeat("Build a town.\n\n", 60)})
	server := halltest.Start(t, "serve", games)
	tab := onPhone(browser.Start(t), server.URL, "Ann")
	tab.Press("Play bots")
	tab.Press("Go")
	tab.Press("How to play")
	tab.Await("dialog .timed-out", said)
	look(tab, "timeout-over-help")
	tab.Reload()
	tab.Await(".dock .timed-out", said)
	look(tab, "timeout")
	tab.Press("On")
	tab.AwaitGone(".timed-out", "")

	tab.Await(ownClock, "0:12")
	tab.Expect("WebSocket connection to")
	tab.Press("Wave") // a step, so that the time is stored
	tab.Await(".latest", "A wave.")
	server.Kill()
	tab.Await(".connection", "Reconnecting")
	server.Restart()
	tab.AwaitGone(".connection", "Reconnecting")
	tab.AwaitGone("moonhall-countdown", "–:––")
	const agree = `Math.abs([...document.querySelectorAll("moonhall-countdown")].map((clock) => clock.getAttribute("deadline")).reduce((a, b) => a - b)) < 500`
	equal(t, "whether the clocks agree after a restart", browser.Eval[bool](tab, agree), true)
	tab.Press("Wave")
	tab.Await(".latest[data-old=false], .latest:not([data-old])", "A wave.")
	equal(t, "whether they agree after a step", browser.Eval[bool](tab, agree), true)

	tab.Press("Resign")
	tab.Await(".outcome", "")
	if shown := tab.Await(ownClock, ""); strings.Contains(shown, "0:14") || tab.Has("moonhall-countdown", "") {
		t.Errorf("after the end the clock shows %q, and not where it stopped", shown)
	}
	tab.Press("To the hall")
	tab.Press("Profile")
	tab.Press("Replay")
	tab.Press("Next step")
	tab.Press("Next step")
	tab.Await(".latest", "Ann ran out of time. A move was made for you. Ann builds a town.")
}

func TestAServerThatHangsIsReportedBeforeItIsGivenUp(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `p:ask({ name = "go", choices = { "Go" }, timeout = 600 })`))
	tab.Await(".ask", "")
	browser.Eval[bool](tab, `window.send = WebSocket.prototype.send, WebSocket.prototype.send = function (text) { window.resume = () => send.call(this, text); }, true`)
	tab.Await(".connection", "The server is not answering")
	tab.Await(".ask moonhall-countdown", "–:––")
	browser.Eval[bool](tab, `WebSocket.prototype.send = send, resume(), true`)
	tab.AwaitGone(".connection p", "")
	tab.AwaitGone("moonhall-countdown", "–:––")
}
