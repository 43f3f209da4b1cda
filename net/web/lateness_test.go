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
  p:ask({ name = "think", choices = { 1 }, timeout = false })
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

	ann.Await(".latest", "Ann ran out of time.")
	ann.Press("On")
	ann.Await("[data-ask=think]", "")
	equal(t, "whether the timeout is told after a move", ann.Has(".latest", "ran out"), false)
}

func TestTheHelpSaysThatATimeoutHasEndedTheGame(t *testing.T) {
	tab := playRules(t, `return { players = 2, play = function(room)
	  room.players[1]:ask({ name = "ready", choices = { "Go" }, timeout = false })
	  room.players[1]:ask({ name = "move", choices = { 1 }, timeout = 0.05 })
	  return { winners = { room.players[2] } }
	end }`, "help.md", "Be quick.")
	tab.Press("Go")
	tab.Press("How to play")
	tab.Await("dialog .your-turn", "The game is over.")
	equal(t, "the notice", tab.Await("dialog .timed-out", ""), "Your time ran out.")
	tab.Press("Back to the game")
	tab.AwaitGone("dialog", "")
}
