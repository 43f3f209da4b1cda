package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestAnAnswerIsChangedUntilAllHaveAnswered(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats", answered = { "orders" } }`, `local other = room.players[2]
		p:control(other)
		local orders = room:ask_all(room.players, { name = "orders", timeout = 600, choices = { "Tank", "Scout" },
		  next = function() return { choices = { "North", "South" } } end }, { revise = true })
		room:log("orders: " .. table.concat(orders[p], " "))`))
	tab.Await(".seat[data-seat='4'] .answered", "")
	equal(t, "whether the player is marked too soon", browser.Eval[bool](tab, `Boolean(document.querySelector(".seat[data-seat='1'] .answered"))`), false)
	tab.Press("Tank")
	tab.Press("North")
	tab.Await(".seat[data-seat='1'] .answered", "")
	tab.Click(".dock .tabs button", "Ann")
	tab.Await(".sent-answer", "Sent: Tank › North")
	look(tab, "revise-sent")
	tab.Press("Change")
	tab.Press("Scout")
	look(tab, "revise-changing")
	tab.Press("Cancel")
	tab.Await(".sent-answer", "Sent: Tank › North")
	tab.Press("Change")
	tab.Press("Scout")
	tab.Press("South")
	tab.Await(".sent-answer", "Sent: Scout › South")
	tab.Click(".dock .tabs button", "Bot 1")
	tab.Press("Tank")
	tab.Press("North")
	got(t, tab, "orders", "Scout South")
	tab.AwaitGone(".answered, .sent-answer", "")
}
