package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const lateRules = `return { players = 2, play = function(room)
  local p = room.players[1]
  p:ask({ name = "ready", choices = { "Go" }, timeout = false })
  p:ask({ name = "secret", choices = { 1 }, timeout = 0.05 })
  room:log("Dawn.")
  room:race({ p }, { name = "guess", choices = { 1 }, public = true, timeout = 0.05 })
  p:ask({ name = "again", choices = { "On" }, timeout = false })
end }`

func TestOthersReadOfATimeoutUnlessTheAskWasSecret(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"test/game.lua": lateRules}), nil)
	ann := onPhone(b, server.URL, "Ann")
	ann.Press("Play bots")
	ann.Await("[data-ask=ready]", "")
	watcher := onPhone(b, browser.Eval[string](ann, "location.href"), "Bo")
	watcher.Press("Watch")
	watcher.Await(".idle", "You are watching.")
	ann.Press("Go")
	equal(t, "what the watcher reads", watcher.Await(".latest", "ran out"), "Dawn. Ann ran out of time.")
}
