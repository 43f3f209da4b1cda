package terminal

import "testing"

func TestAnAnswerIsChangedUntilAllHaveAnswered(t *testing.T) {
	t.Parallel()
	players := atTable(t, serveGame(t, `return { players = 2, layout = { widgets = { { type = "seats", answered = { "orders" } } } }, play = function(room)
	  local orders = room:ask_all(room.players, { name = "orders", choices = { "Tank", "Scout" }, next = function() return { choices = { "North", "South" } } end }, { revise = true })
	  return { reason = "sent " .. table.concat(orders[room.players[1]], " ") }
	end }`), "Ann", "Bob")
	ann, bob := players[0], players[1]
	ann.choose("Tank", "North")
	ann.see("Sent: Tank → North")
	bob.see("✓ 1 Ann")
	ann.choose("Change: Orders", "Scout", "South")
	ann.see("Sent: Scout → South")
	ann.choose("Change: Orders")
	bob.choose("Tank", "North")
	ann.see("Sent Scout South")
	if len(ann.dialogs) > 0 {
		t.Errorf("the change is still open:\n%s", ann.text())
	}
}
