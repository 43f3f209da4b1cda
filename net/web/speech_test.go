package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestASpeechIsShownByItsLengthAndOnlyInItsPhase(t *testing.T) {
	tab := playRules(t, `return { players = 4, play = function(room)
	  local p = room.players[1]
	  room.public.phase = "Speeches"
	  p:ask({ name = "ready", choices = { "Go" }, timeout = false })
	  for n = 1, 3 do room:send("speech", { words = n .. (" I smell a wolf."):rep(17) }) end
	  p:ask({ name = "listen", choices = { "On" }, timeout = false })
	end, layout = {
	  widgets = { { type = "banner", text = "{public.phase}" }, { type = "seats" } },
	  show = { speech = { seconds = 5, widgets = { { type = "text", text = "{event.words}" } } } },
	} }`)
	tab.Show(tallPhone, false)
	tab.Await("[data-ask=ready]", "")
	browser.Eval[bool](tab, `window.waits = [], window.setTimeout = ((set) => (work, millis) => (waits.push({ work, millis }), set(work, millis)))(setTimeout), true`)
	tab.Press("Go")
	tab.Await(".moment", "1 I smell")
	look(tab, "speech")
	equal(t, "whether 270 letters get 12 s", browser.Eval[bool](tab, `waits.filter(({ millis }) => millis > 12000 && millis < 17000).map(({ work }) => work()).length === 1`), true)
	tab.Await(".moment", "2 I smell")

	browser.Eval[bool](tab, standIn)
	equal(t, "what is shown in the next phase", browser.Eval[string](tab, `(async () => {
		tell({ type: "step", now: 999, patch: [{ op: "replace", path: "/public/phase", value: "Vote" }], events: [{ name: "speech", data: { words: "Vote now." } }] });
		while (document.querySelector(".banner").textContent !== "Vote") await new Promise(requestAnimationFrame);
		return document.querySelector(".moment").textContent;
	})()`), "Vote now.")
}

func TestBubblesKeepOffTheControlsAndTheOtherSeats(t *testing.T) {
	tab := playRules(t, `return { players = 4, play = function(room)
	  local p = room.players[1]
	  room.public.hand = { "Ah", "Kd", "Qs", "Jc", "Th", "9d" }
	  p:ask({ name = "ready", choices = { "Go" }, timeout = false })
	  for n = 2, 4 do room:log(room.players[n].name .. " has a good deal to say about all of these cards.") end
	  p:ask({ name = "card", choices = room.public.hand, timeout = false })
	end, layout = { widgets = {
	  { type = "cards", path = "public.hand", asks = { "card" } }, { type = "seats", arrange = "row" },
	  { type = "row", fold = "Prices", widgets = { { type = "text", text = "A road costs 2" } } },
	} } }`)
	tab.Show(tallPhone, false)
	// Bubbles pass, so they are kept.
	browser.Eval[bool](tab, `window.setTimeout = ((set) => (work, millis) => set(work, millis > 4000 ? 1e6 : millis))(setTimeout), true`)
	tab.Press("Go")
	tab.Await("[data-ask=card]", "")
	look(tab, "bubbles")
	for _, size := range []browser.Size{tallPhone, browser.Landscape, browser.Desktop} {
		tab.Show(size, false)
		shown := browser.Eval[[]string](tab, `[...document.querySelectorAll(".bubble")].filter((bubble) => getComputedStyle(bubble).visibility === "visible").map((bubble) =>
			[...document.querySelectorAll(".table button, .plate")].filter((control) => {
				if (control === bubble.parentElement) return false;
				const [a, b] = [bubble, control].map((element) => element.getBoundingClientRect());
				return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
			}).map((control) => control.ariaLabel ?? control.textContent).join())`)
		equal(t, "whether any bubble is shown", len(shown) > 0, true)
		for _, covered := range shown {
			equal(t, "what a bubble covers", covered, "")
		}
	}
}
