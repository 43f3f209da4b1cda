package web_test

import "testing"

// A browser takes a quick drag for a fling, even where nothing scrolls, and then uses up the next tap to stop it.
func TestATapCountsRightAfterAQuickDrag(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.spots" }, { type = "grid", path = "public.cells" }`, `public.spots = {}
		for x = 1, 5 do public.spots[x] = { id = "s" .. x, x = x, y = x, color = "tan" } end
		public.cells = { { 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0 } }
		p:ask({ name = "lay", timeout = false, place = { width = 5, height = 2, piece = { "#" } } })
		ask("spot", { choices = { "s3" } })`))
	tab.Await(".ghost", "")
	tab.Show(tallPhone, false)
	tab.Flick(middleOf(tab, `.cell[data-x="1"][data-y="1"]`), middleOf(tab, `.cell[data-x="5"][data-y="1"]`))
	tab.Tap(confirmButton, "")
	tab.Await(item("s3")+"[data-spot]", "")

	tab.Tap(".zoom button", "")
	tab.Await(".map > svg[data-zoomed]", "")
	tab.Flick(middleOf(tab, item("s4")), middleOf(tab, item("s2")))
	tab.Tap(item("s3"), "")
	got(t, tab, "spot", "s3")
}
