package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestAPhoneTellsWhatHasHappened(t *testing.T) {
	tab := playRules(t, `return { players = 4, play = function(room)
	  local p, bot = room.players[1], room.players[2]
	  room:log("Before.")
	  p:ask({ name = "first", choices = { "Go" }, timeout = false })
	  for n = 2, 4 do room:log(room.players[n].name .. " suspects Ann.") end
	  room:send("cast", { by = bot, card = { name = "Bolt", text = "Deal 3." } })
	  room:send("bet", { by = room.players[3], chips = 40 })
	  p:ask({ name = "second", choices = { "On" }, timeout = false })
	  p:ask({ name = "third", choices = { "Off" }, timeout = false })
	  room:send("cast", { by = bot })
	  return { winners = { bot } }
	end, layout = {
	  widgets = { { type = "seats" }, { type = "row", fold = "Prices", widgets = { { type = "text", text = "A road costs 2" } } } },
	  sounds = { cast = "magic" },
	  show = {
	    cast = { seconds = 10, widgets = { { type = "text", text = "{event.by:name} casts" }, { type = "cards", size = "large", path = "event.card" } } },
	    bet = { seat = "event.by", seconds = 10, widgets = { { type = "counter", label = "Bet", path = "event.chips" } } },
	  },
	} }`)
	tab.Show(browser.SmallPhone, false)
	tab.Press("Prices")
	tab.Await(".reading", "A road costs 2")
	tab.Press("Close")
	// What is shown passes, so it is noted as it comes.
	browser.Eval[bool](tab, `window.notes = 0, OscillatorNode.prototype.start = ((start) => function (at) { notes++, start.call(this, at); })(OscillatorNode.prototype.start),
		window.passed = new Set(), new MutationObserver(() => document.querySelectorAll(".bubble, .moment").forEach((element) =>
			passed.add((element.closest(".seat")?.ariaLabel ?? "Table") + ": " + element.querySelector("p, bdi, .counter").textContent))).observe(document.body, { childList: true, subtree: true }), true`)
	tab.Press("Go")
	tab.Await("[data-ask=second]", "")
	equal(t, "what passed", browser.Eval[string](tab, `[...passed].sort().join("|")`), "Bot 1: suspects Ann.|Bot 2: Bet40|Bot 3: suspects Ann.|Table: Bot 1 casts")
	equal(t, "the latest lines", strings.TrimSpace(tab.Await(".latest", "")), "Bot 1 suspects Ann. Bot 2 suspects Ann. Bot 3 suspects Ann.")
	equal(t, "whether the cast was heard", browser.Eval[bool](tab, "notes > 0"), true)
	tab.InspectTable("narration", true)

	tab.Show(browser.SmallPhone, false)
	tab.Press("Turn sound off")
	tab.Press("On")
	tab.Await(".latest[data-old]", "Bot 3")
	tab.AwaitGone(".moment", "")
	browser.Eval[bool](tab, standIn)
	browser.Eval[bool](tab, `notes = 0, tell({ type: "step", now: 999, log: ["One.", "Two."], events: [{ name: "cast", data: {} }] }),
		tell({ type: "chat", from: "Bot 3", user_id: "u", seat: 4, channel: "all", text: "It was not me", line_id: "z", at: Date.now() }), true`)
	tab.Press("Log, 2 unread")
	tab.Await(".log", "Before.")
	tab.Press("Chat, 1 unread")
	tab.Await(".said", "It was not me")
	tab.Press("Close the chat")
	equal(t, "whether anything is unread", tab.Has(".unread", ""), false)
	equal(t, "whether the chat came at its seat, and the mute held", browser.Eval[bool](tab, `passed.has("Bot 3: It was not me") && notes === 0`), true)
}

func TestAShownEventKeepsOffTheSeatsAndATapOnItChoosesNothing(t *testing.T) {
	tab := playRules(t, `return { players = 12, play = function(room)
	  local p = room.players[1]
	  p:ask({ name = "ready", choices = { "Go" }, timeout = false })
	  room:send("speech", {})
	  p:ask({ name = "vote", choices = room.players, timeout = false })
	  room:send("speech", {})
	  p:ask({ name = "more", choices = { "On" }, timeout = false })
	end, layout = {
	  widgets = { { type = "seats", asks = { "vote" } } },
	  show = { speech = { seconds = 10, widgets = { { type = "text", style = "title", text = "I smell a wolf" } } } },
	} }`)
	tab.Show(browser.Phone, false)
	tab.Press("Go")
	tab.Await("[data-ask=vote]", "")
	equal(t, "whether a seat is hidden", browser.Eval[bool](tab, `[...document.querySelectorAll(".seat")].some((seat) => {
		const [a, b] = [seat, document.querySelector(".moment")].map((element) => element.getBoundingClientRect());
		return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	})`), false)
	browser.Eval[bool](tab, `document.querySelector(".showing").style.cssText = "top: 0 !important", true`)
	tab.Tap(".moment", "")
	tab.AwaitGone(".moment", "")
	tab.Tap(".seat .target", "Bot 2")
	tab.Await("[data-ask=more]", "")
}

func TestAJumpInAReplayAndARematchBringNoOldNews(t *testing.T) {
	tab := playRules(t, `return { players = 2, play = function(room)
	  room:log("Begun.")
	  room:ask_all(room.players, { name = "ready", choices = { "Go" }, timeout = false })
	  for n = 1, 3 do room:send("cast", {}); room:log("Cast " .. n); room:delay(0) end
	end, layout = { show = { cast = { seconds = 10, widgets = { { type = "text", text = "A spell" } } } } } }`)
	tab.Show(browser.Phone, false)
	tab.Press("Go")
	tab.Await(".opener .unread", "3")
	tab.Press("Rematch")
	tab.Await("[data-ask=ready]", "")
	equal(t, "whether the last game's lines are unread", tab.Has(".unread", ""), false)

	tab.Press("To the hall")
	tab.Press("Profile")
	tab.Press("Replay")
	tab.Press("Last step")
	tab.Await(".outcome", "")
	equal(t, "whether a jump shows the events that it passed", tab.Has(".moment", ""), false)
	tab.Press("First step")
	tab.Press("Next step")
	tab.Await(".moment", "A spell")
	tab.Press("To the hall")
	tab.Await(".tile", "")
}

func TestQuickStepsArePacedButAnAskIsNotHeldBack(t *testing.T) {
	tab := playRules(t, script(`{ type = "text", text = "Step {public.n}" }`, `public.n = 0`))
	tab.Await(".words", "Step 0")
	browser.Eval[bool](tab, standIn)
	const steps = `(async (steps) => {
		for (const [n, asks] of steps) {
			tell({ type: "step", now: n, log: ["Line " + n], patch: [{ op: "replace", path: "/public/n", value: n }], asks });
			await new Promise((drawn) => setTimeout(drawn));
		}
		return document.querySelector(".words").textContent + (document.querySelector(".ask") ? ", asked" : "");
	})`
	if shown := browser.Eval[string](tab, steps+`([[1], [2], [3], [4]])`); shown == "Step 4" {
		t.Error("four steps at once are not paced")
	}
	tab.Await(".words", "Step 4")
	equal(t, "the table just after an ask", browser.Eval[string](tab,
		steps+`([[5], [6], [7, [{ id: "a", seat: 1, name: "go", remaining_ms: 5000, choices: [{ key: 1 }] }]]])`), "Step 7, asked")
}

func TestALongHandBringsItsPlayableCardIntoViewAndCardsOpenLarge(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }, { type = "cards", label = "Hand", size = "large", path = "public.hand", asks = { "act" } },
		{ type = "cards", label = "Relics", size = "small", path = "public.relics" }`,
		`public.hand, public.relics = {}, { { name = "Thunderstorm", text = "Strikes twice in one place." } }
		for n = 1, 11 do public.hand[n] = { name = "Dud " .. n, text = ("Nothing at all. "):rep(12) } end
		public.hand[12] = { name = "Counter", text = "Stop a spell." }
		room:log("act: " .. p:ask({ name = "act", choices = { public.hand[12] }, timeout = false }).name)
		ask("act", { one_of = { { key = "end" } } })`))
	tab.Await(".ask", "")
	tab.InspectTable("long-hand", true)
	tab.Show(browser.SmallPhone, false)
	tab.Await("[data-crowded]", "")
	for opener, text := range map[string]string{"Thunderstorm": "Strikes twice", "Read Counter": "Stop a spell."} {
		tab.Tap(".peek", opener)
		tab.Await(".enlarged .rules", text)
		equal(t, "whether the text is large", browser.Eval[bool](tab, `parseFloat(getComputedStyle(document.querySelector(".enlarged .rules")).fontSize) >= 16`), true)
		tab.Press("Close")
	}
	tab.Tap(".target", "Counter")
	got(t, tab, "act", "Counter")
	tab.Await("[data-key=end]", "")
	equal(t, "whether a hand with nothing to play is dimmed", browser.Eval[bool](tab, `getComputedStyle(document.querySelector(".large .face")).filter !== "none"`), true)
}

func TestALostConnectionIsNotSpokenOfOnceItIsBack(t *testing.T) {
	s := sit(t, "gomoku")
	s.startWithBots("")
	s.Await(".ask", "")
	s.Expect("WebSocket connection to")
	s.server.Kill()
	s.Await(".connection", "Reconnecting")
	s.Click(cell(1, 1), "")
	s.Await(".problem", "no connection")
	s.server.Restart()
	s.AwaitGone(".connection", "Reconnecting")
	s.AwaitGone(".problem", "no connection")
}
