package web_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

var television = browser.Size{Width: 1920, Height: 1080}

// countWakeLocks stands in for what a headless browser refuses.
const countWakeLocks = `window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release() { locks-- } })`

const drawnStrokes = ".paper > svg > path:not(.wet)"

// press moves a finger round an arc of the canvas, and leaves it down. Lengths are shares of the canvas.
func press(tab *browser.Tab, x, y, radius, turns float64) {
	tab.Point(".paper > svg", "")
	paper := browser.Eval[[3]float64](tab, `(({ x, y, width }) => [x, y, width])(document.querySelector(".paper").getBoundingClientRect())`)
	const steps = 8
	for n, phase := 0.0, browser.Down; n <= steps; n, phase = n+1, browser.Moved {
		sin, cos := math.Sincos(2 * math.Pi * turns * n / steps)
		tab.Touch(phase, [2]float64{paper[0] + paper[2]*(x+radius*cos), paper[1] + paper[2]*(y+radius*sin)})
	}
}

func stroke(tab *browser.Tab, x, y, radius, turns float64) {
	before := count(tab, drawnStrokes)
	press(tab, x, y, radius, turns)
	tab.Touch(browser.Up)
	tab.Await(fmt.Sprintf("%s:nth-of-type(%d)", drawnStrokes, before+1), "")
}

func count(tab *browser.Tab, selector string) int {
	return browser.Eval[int](tab, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func outlines(tab *browser.Tab, selector string) string {
	return browser.Eval[string](tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((path) => path.getAttribute("fill") + path.getAttribute("d")).join()`, selector))
}

func fits(t *testing.T, tab *browser.Tab, screen string) {
	t.Helper()
	for _, flaw := range tab.Flaws() {
		t.Errorf("%s: %s", screen, flaw)
	}
	tab.Photograph(screen)
}

func TestLongADisplayAndFourPhonesPlayDoodle(t *testing.T) {
	needFull(t)
	t.Parallel()
	b, server := browser.Start(t), halltest.Start(t, "serve", "--bot-pause", "1h", "--prefix", "/play")
	tv := enter(b.Tab(server.URL+"/"), "Lounge")
	tv.BeforeEachLoad(countWakeLocks)
	tv.Show(television, false)
	newRoom(tv, "doodle")
	setOption(tv, "draw_seconds", "300")
	setOption(tv, "title_seconds", "300")
	setOption(tv, "reveal_seconds", "0")
	tv.Click("[name=display]", "")
	tv.Press("Create room")
	tv.Await(".lobby .qr path", "")
	code, typed, scanned := tv.Await(".code", ""), "http://"+tv.Await(".address", ""), browser.Eval[string](tv, "location.href")
	tv.Await(".out-of-reach", "dev --share")
	tv.Photograph("tv-empty")

	ann := onPhone(b, scanned, "Ann")
	ann.Await(".welcome", "You are in")
	bo := b.Stranger(typed)
	bo.Show(tallPhone, false)
	bo.Type("[name=code]", "AAAA")
	bo.Photograph("phone-code")
	bo.Type("[name=name]", "Bo\r")
	bo.Await(".problem", "no such room")
	bo.Type("[name=code]", strings.ToLower(code)+"\r")
	bo.Await(".welcome", "You are in")
	cy := onPhone(b, scanned, "Cy")
	tv.Await(".guests", "Cy")
	ann.Press("Add a bot")
	tv.Await(".guests", "Bot")
	tv.Photograph("tv-lobby")
	ann.Photograph("phone-lobby")
	ann.Press("Start")

	tv.Await(".banner", "Draw!")
	di := onPhone(b, scanned, "Di")
	tv.Await("[data-seat='4']", "Di")
	phones := []*browser.Tab{ann, bo, cy, di}
	prompts := map[*browser.Tab]string{}
	for i, phone := range phones {
		prompts[phone] = phone.Await("[aria-label='Your prompt'] .face b", "")
		phone.Click(fmt.Sprintf(".well:nth-child(%d)", i+1), "")
		stroke(phone, 0.5, 0.5, 0.2+0.05*float64(i), 0.9)
	}
	if ann.Has(".seat", "") || tv.Has("nav, .chat, .ask", "") || strings.Contains(tv.Read("body", "textContent"), prompts[ann]) {
		t.Error("the phone shows the table, or the display shows more than that")
	}
	fits(t, tv, "tv-draw")
	fits(t, di, "phone-draw")

	begun := outlines(bo, drawnStrokes)
	bo.Reload()
	bo.Await(drawnStrokes, "")
	equal(t, "the drawing after a reload", outlines(bo, drawnStrokes), begun)
	tv.Reload()
	tv.Await(".display .banner", "Draw!")
	equal(t, "the display's wake locks", browser.Eval[int](tv, "locks"), 1)
	server.Kill()
	for _, tab := range append(phones, tv) {
		tab.Expect("WebSocket connection to")
		tab.Await(".connection", "Reconnecting")
	}
	stroke(bo, 0.4, 0.4, 0.05, 0.5)
	server.Restart()
	for _, tab := range append(phones, tv) {
		tab.AwaitGone(".connection", "Reconnecting")
	}
	equal(t, "Bo's strokes after a restart", count(bo, drawnStrokes), 2)

	artists := map[string]*browser.Tab{}
	for _, phone := range phones {
		if *full || phone == bo || phone == di {
			artists[outlines(phone, drawnStrokes)] = phone
			phone.Press("Done")
		} else {
			phone.Press("Skip")
			phone.Press("Confirm")
		}
	}
	for range len(artists) {
		tv.Await(".banner", "What is this?")
		artist := artists[outlines(tv, ".sketch path")]
		if artist == nil {
			t.Fatal("the display shows a drawing that nobody drew")
		}
		others := slices.DeleteFunc(slices.Clone(phones), func(phone *browser.Tab) bool { return phone == artist })
		fits(t, tv, "tv-title")
		artist.Photograph("phone-artist")
		for i, phone := range others {
			phone.Type("[data-ask=title] input", fmt.Sprintf("<b>Lie</b> %d\r", i))
		}
		tv.Await("[aria-label=Titles]", "<b>lie</b> 2")
		others[0].Await("[data-ask=vote]", "")
		fits(t, tv, "tv-vote")
		fits(t, others[0], "phone-vote")
		for _, phone := range others {
			phone.Click("[aria-label='Your choices'] .target", map[bool]string{true: prompts[artist], false: "lie</b>"}[phone == di || artist == di])
		}
		tv.AwaitGone("[aria-label=Titles]", "")
	}
	tv.Await(".outcome", " win")
	equal(t, "the drawings in the gallery", count(tv, ".face .ink"), len(artists))
	fits(t, tv, "tv-result")
	equal(t, "a score spills out of its seat", browser.Eval[bool](tv, `[...document.querySelectorAll(".seat .details")].some((box) => box.scrollWidth > box.clientWidth + 1)`), false)
	ann.Photograph("phone-result")
	eve := onPhone(b, scanned, "Eve")
	eve.Await(".up-next", "next game")
	tv.Await(".newcomers", "Eve")
	fits(t, tv, "tv-next")
	fits(t, eve, "phone-next")
	ann.Press("Rematch")
	eve.Await(".welcome", "You are in")
	ann.Press("Start")
	di.Await(".invitation", "Draw here")

	di.Press("I cannot see the TV")
	di.AwaitGone("[data-widget^=phone]", "")
	tv.Press("Take this room off the TV")
	tv.Click("dialog .danger", "")
	tv.Await(".tiles", "")
	equal(t, "the wake locks in the hall", browser.Eval[int](tv, "locks"), 0)
	ann.Await("[data-widget^=widgets]", "")
}

func TestALonePlayersCanvasIsSentWhenTimeRunsOut(t *testing.T) {
	t.Parallel()
	games := halltest.Games(t, map[string]string{"pad/game.lua": `return { players = { min = 1, max = 4 },
		play = function(room)
			local p = room.players[1]
			room.public.drawing = p:ask({ name = "slow", sketch = { strokes = 2 }, timeout = false })
			local hasty, how = p:ask({ name = "hasty", sketch = {}, timeout = 4, default = false })
			local first = room.public.drawing[1]
			return { reason = ("%d player, %s %d, then %s with %d"):format(#room.players, first.color, first.width, how, hasty and #hasty or 0) }
		end }`})
	tab := onPhone(browser.Start(t), halltest.Embed(t, games, nil).URL, "Ann")
	tab.Press("Play alone")
	tab.Press("Blue")
	tab.Press("Thick line")
	stroke(tab, 0.5, 0.5, 0.3, 0.5)
	stroke(tab, 0.5, 0.5, 0, 0) // a dot
	tab.Await(".ink-left", "No more lines")
	drawn := outlines(tab, drawnStrokes)
	press(tab, 0.5, 0.5, 0.1, 1)
	tab.Touch(browser.Up)
	tab.Press("Clear the drawing")
	tab.AwaitGone(drawnStrokes, "")
	tab.Press("Undo")
	equal(t, "the drawing after a clearing is undone", outlines(tab, drawnStrokes), drawn)
	tab.Press("Undo")
	equal(t, "the strokes after an undo", count(tab, drawnStrokes), 1)
	drawn = outlines(tab, drawnStrokes)
	tab.Press("Confirm")

	tab.Await("[data-ask=hasty]", "")
	press(tab, 0.5, 0.5, 0.3, 0.5)
	tab.Await(".outcome", "1 player, blue 48, then answered with 1")
	tab.Touch(browser.Up)
	tab.Press("Profile")
	tab.Click("a[href^='#/replay']", "")
	tab.Click(".transport [data-icon=last]", "")
	tab.Await(".sketch path", "")
	equal(t, "the drawing in the replay", outlines(tab, ".sketch path"), drawn)
}

func TestLongAPlayerAddsToADrawingInTheirOwnColour(t *testing.T) {
	needFull(t)
	t.Parallel()
	games := halltest.Games(t, map[string]string{"pad/game.lua": `return { players = 1, play = function(room)
		local p, under = room.players[1], { { color = "red", width = 30, points = { 100, 100, 500, 300, 900, 100 } } }
		local line = p:ask({ name = "add", sketch = { strokes = 1, colors = { "teal" }, under = under }, timeout = false })
		local all = { "black", "white", "red", "blue", "green", "yellow", "purple", "orange", "pink", "teal", "brown", "#123456" }
		local more = p:ask({ name = "more", sketch = { colors = all }, timeout = false })
		return { reason = ("%d %s, then %s"):format(#line, line[1].color, more[1].color) }
	end }`})
	tab := onPhone(browser.Start(t), halltest.Embed(t, games, nil).URL, "Ann")
	tab.Press("Play alone")
	tab.Await(".ink-left", "1 line left")
	stroke(tab, 0.5, 0.5, 0.3, 0.5)
	tab.Press("Clear the drawing")
	tab.AwaitGone(drawnStrokes, "")
	equal(t, "the strokes that a clearing leaves", count(tab, ".paper .under path"), 1)
	stroke(tab, 0.5, 0.5, 0.2, 0.5)
	fits(t, tab, "phone-under")
	tab.Press("Confirm")
	tab.Press("#123456")
	stroke(tab, 0.5, 0.5, 0.2, 0.5)
	fits(t, tab, "phone-colours")
	tab.Press("Confirm")
	tab.Await(".outcome", "1 teal, then #123456")
}

func TestVendoredFilesAreThoseOfThePinnedRelease(t *testing.T) {
	browser.LoadAxe(t) // which skips without node_modules
	for copied, original := range map[string]string{"perfect-freehand.js": "dist/esm/index.mjs", "perfect-freehand.LICENSE": "LICENSE"} {
		original = "node_modules/perfect-freehand/" + original
		if read(t, "net/web/page/vendor/"+copied) != read(t, original) {
			t.Errorf("page/vendor/%s should be a copy of %s", copied, original)
		}
	}
}
