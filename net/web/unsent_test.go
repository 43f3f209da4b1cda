package web_test

import (
	"math"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

// timeOut gives the table the step of a timeout, with the next ask if there is one.
func timeOut(tab *browser.Tab, next string) {
	browser.Eval[bool](tab, `tell({ type: "step", now: 600, timed_out: true, asks: [`+next+`] }), true`)
}

func TestATimeoutSaysWhatWasNotSent(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.tiles" }`, `public.tiles = { { x = 0, y = 0 } }
		ask("lay", { choices = { { x = 1, y = 0, label = "East" } }, next = function()
		  return { choices = { { x = 1, y = 0, label = "Lane up" }, { x = 1, y = 0, turn = 90, label = "Lane across" } } } end })`))
	tab.Show(tallPhone, false)
	tab.Tap("[data-spot]", "")
	first := tab.Await(".hints b", "Lane")
	tab.Click(".ask button", "Turn")
	tab.AwaitGone(".hints b", first)
	turned := tab.Await(".hints b", "Lane")
	browser.Eval[bool](tab, standIn)
	timeOut(tab, `{ id: "a", seat: 1, name: "title", text: { max: 40 }, remaining_ms: 1 }`)
	tab.Await(".timed-out", "Your time ran out before you sent: "+turned)

	tab.Type(".ask input", "a sad cat")
	timeOut(tab, `{ id: "b", seat: 1, name: "move", remaining_ms: 1, staged: true, choices: [{ key: "Tank", next: { choices: [{ key: "North" }] } }] }`)
	tab.Await(".timed-out", "a sad cat")

	tab.Press("Tank")
	timeOut(tab, `{ id: "c", seat: 1, name: "race", remaining_ms: 600000, text: { max: 40 } }`)
	tab.Await(".timed-out", "before you sent: Tank")
	tab.InspectTable("unsent", false)

	// This one closes before its time, as a race that is lost does.
	tab.Type(".ask input", "too slow")
	timeOut(tab, "")
	tab.Await(".timed-out", "Your time ran out, and the game went on.")
}

func TestAChangeThatComesTooLateIsSaidToBeLost(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `p:control(room.players[2])
		room:ask_all(room.players, { name = "orders", timeout = 600, text = { max = 9 } }, { revise = true })`))
	tab.Type(".ask input", "North\r")
	tab.Await(".tabs [aria-pressed=true]", "Bot 1")
	tab.Click(".dock .tabs button", "Ann")
	tab.Press("Change")
	tab.Type(".ask input", "South")
	browser.Eval[bool](tab, standIn)
	browser.Eval[bool](tab, `tell({ type: "step", now: 600, asks: [] }), true`)
	tab.Await(".timed-out", "your earlier answer stands")
}

func TestTheDockKeepsItsButtonsTogetherAndAwaitsNobodyInAPause(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats", turn = "public.turn" }`, `local fields = {}
		for i, good in ipairs({ "timber", "clay", "wool", "grain", "stone" }) do fields[i] = { key = good, number = { min = 0, max = 3 } } end
		ask("discard", { fields = fields })
		ask("offer", { prompt = "Bot 1 offers 2 grain for 1 clay.", choices = { "Accept" }, pass = { label = "Decline" } })
		room:on("go", {}, function() public.turn = room.players[2] end)`))
	tab.Show(tallPhone, false)
	tab.Await(".ask", "Confirm")
	button, form := boxOf(tab, ".ask .primary"), boxOf(tab, ".ask .bundle")
	if math.Abs(button.Left+button.Width-form.Left-form.Width) > 2 {
		t.Errorf("Confirm is at %+v, under a form at %+v", button, form)
	}
	tab.Press("Confirm")
	tab.Await(".ask", "Accept")
	yes, no := boxOf(tab, ".ask .choices button"), boxOf(tab, ".ask .moves button")
	if gap := no.Left - (yes.Left + yes.Width); math.Abs(yes.Bottom-no.Bottom) > 1 || gap < 0 || gap > 20 {
		t.Errorf("Accept is at %+v, and Decline at %+v", yes, no)
	}
	tab.Press("Decline")
	tab.Await(".idle", "Please wait…")
	tab.Press("Go")
	tab.Await(".idle", "Waiting for the others…")
}
