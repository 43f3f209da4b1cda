package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// listen shows, in an element, what the pages of custom widgets post to the table.
func listen(tab *browser.Tab) {
	browser.Eval[bool](tab, `addEventListener("message", ({ data: { told } }) => told &&
		document.documentElement.append(Object.assign(document.createElement("output"), { textContent: told }))), true`)
}

func TestTheManualsCustomWidgetIsPlayedAndReplayed(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/layout.md")
	if err != nil {
		t.Fatal(err)
	}
	_, page, _ := strings.Cut(string(manual), "```html")
	page, _, _ = strings.Cut(page, "```")
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{
		"test/assets/wheel.html": page + `<script>moonhall.watch(({ language }) =>
			parent.postMessage({ told: [wheel.style.rotate, bets.innerText, language].join("/") }, "*"))</script>`,
		"test/game.lua": `return { title = "Wheel", players = 2, layout = { scene = "felt", widgets = {
			{ type = "custom", page = "wheel.html", label = "Wheel", path = "public.angle", asks = { "bet" }, aspect = 1.5 },
		} }, play = function(room)
			room.public.angle = 30
			room:log("Bet on " .. room.players[1]:ask({ name = "bet", timeout = false, choices = { "r", "b" }, labels = { "Red", "Black" } }))
			room.public.angle = 200
			return { winners = { room.players[1] } }
		end }`,
	}), nil)
	tab := enter(browser.Start(t).Tab(hall.URL), "Ann")
	listen(tab)
	tab.Press("Play bots")
	tab.Await("output", "30deg/RedBlack/en")
	equal(t, "the dock having buttons for the choices", tab.Has(".dock .choices", ""), false)

	// The two buttons stand in the middle, at the bottom.
	tab.Point(".custom iframe", "")
	frame := boxOf(tab, ".custom iframe")
	tab.ClickAt(frame.Left+frame.Width/2+20, frame.Bottom-10)
	tab.Await(".log p", "Bet on b")
	tab.Await("output", "200deg//en")

	browser.Eval[bool](tab, `document.querySelectorAll("output").forEach((told) => told.remove()), true`)
	tab.Press("To the hall")
	tab.Press("Profile")
	tab.Press("Replay")
	tab.Await("output", "30deg//en")
	tab.Press("Last step")
	tab.Await("output", "200deg//en")
}

func TestABrokenCustomWidgetLeavesTheAskItsControls(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = { widgets = { { type = "custom", page = "a.html", asks = { "bet" } } } }, play = function(room)
		room:log("Bet on " .. room.players[1]:ask({ name = "bet", timeout = false, choices = { "Red", "Black" } }))
		return {}
	end }`, "assets/a.html", `<script>moonhall.watch(() => misspelt())</script>`)
	tab.Expect("misspelt")
	tab.Await(".custom .problem", "could not be drawn")
	tab.Click(".dock button", "Black")
	tab.Await(".log p", "Bet on Black")
}

func TestAnAskThatOpensUnderTheFingerInACustomWidgetIsNotAnswered(t *testing.T) {
	tab := playRules(t, script(`{ type = "custom", page = "pad.html", asks = { "bet" }, aspect = 2 }`, `
		room:on("go", {}, function() room:wake("turn") end)
		room:wait("turn")
		room:delay(0.1)
		ask("bet", { choices = { "First tap", "Second tap" } })`),
		"assets/pad.html", `<body><script>
		let offered = [], taps = 0;
		const tell = (told) => parent.postMessage({ told }, "*");
		moonhall.watch(({ choices }) => tell("offered " + (offered = choices).length));
		onclick = () => { moonhall.choose(offered[taps++]); tell("tapped " + taps) };
	</script>`)
	listen(tab)
	tab.Show(tallPhone, false)
	tab.ClickUnseen(".custom iframe", "", func() {
		tab.Press("Go")
		tab.Await("output", "offered 2")
	})
	tab.Await("output", "tapped 1")
	unchanged(t, tab, "Bet")
	tab.Click(".custom iframe", "")
	got(t, tab, "bet", "Second tap")
}

// waysOut each ask for the address in `url`.
var waysOut = map[string]string{
	"fetch":      `fetch(url, { mode: "no-cors" }).catch(() => {})`,
	"socket":     `new WebSocket(url.replace("http", "ws"))`,
	"beacon":     `navigator.sendBeacon(url)`,
	"image":      `new Image().src = url`,
	"script":     `add("script", { src: url })`,
	"style":      `add("link", { rel: "stylesheet", href: url })`,
	"frame":      `add("iframe", { src: url })`,
	"form":       `add("form", { action: url, method: "post" }).submit()`,
	"navigation": `location.href = url`,
	"refresh":    `add("meta", { httpEquiv: "refresh", content: "0;url=" + url })`,
}

func TestACustomWidgetHasNoNetworkAndNoToken(t *testing.T) {
	t.Parallel()
	var reached sync.Map
	var hall *halltest.Embedded
	var attempts strings.Builder
	for _, way := range slices.Sorted(maps.Keys(waysOut)) {
		fmt.Fprintf(&attempts, "%s(url) { %s },\n", way, waysOut[way])
	}
	script := `<body><script>
		const add = (tag, props) => document.body.appendChild(Object.assign(document.createElement(tag), props));
		const ways = {` + attempts.String() + `};
		const gives = (read) => { try { return read() } catch { return "refused" } };
	</script>`
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/out/"):
			reached.Store(r.URL.Path, true)
		case r.URL.Path == "/free":
			w.Header().Set("Content-Type", "text/html")
			for way := range waysOut {
				fmt.Fprintf(w, `<iframe src="/free/%[1]s" name="%[1]s"></iframe>`, way)
			}
		case strings.HasPrefix(r.URL.Path, "/free/"):
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, script, `<script>ways[name](origin + "/out/free/" + name)</script>`)
		default:
			hall.Server.ServeHTTP(w, r)
		}
	})
	own, other := httptest.NewUnstartedServer(handler), httptest.NewUnstartedServer(handler)
	t.Cleanup(own.Close)
	t.Cleanup(other.Close)

	// Each try has a widget of its own, as one that navigates ends its page.
	var tries []string
	var widgets, values strings.Builder
	for _, server := range []*httptest.Server{own, other} {
		for way := range waysOut {
			tries = append(tries, fmt.Sprintf("http://%s/out/boxed/%s", server.Listener.Addr(), way))
			fmt.Fprintf(&widgets, `{ type = "custom", page = "try.html", path = "public.tries.%d" },`, len(tries))
			fmt.Fprintf(&values, "%q,", tries[len(tries)-1])
		}
	}
	hall = halltest.Embed(t, halltest.Games(t, map[string]string{
		"test/assets/try.html": script + `<script>moonhall.watch(({ value: url }) => {
			const held = [() => localStorage.length, () => document.cookie, () => parent.document.title, () => top.location.href, () => (top.location = url), () => (parent.location = url)].map(gives);
			const opened = gives(() => open(url));
			parent.postMessage({ told: url + " " + held + " " + opened }, "*");
			gives(() => ways[url.split("/").at(-1)](url));
		})</script>`,
		"test/game.lua": `return { players = 2, layout = { widgets = { { type = "row", widgets = {` + widgets.String() + `} } } }, play = function(room)
			room.public.tries = {` + values.String() + `}
			room.players[1]:ask({ name = "wait", timeout = false, choices = { "Done" } })
		end }`,
	}), nil)
	own.Start()
	other.Start()

	chromium := browser.Start(t)
	tab := enter(chromium.Tab(own.URL), "Ann")
	for _, complaint := range []string{"Content Security Policy", "sandbox"} {
		tab.Expect(complaint)
	}
	listen(tab)
	tab.Press("Play bots")
	for _, url := range tries {
		tab.Await("output", url+" refused,refused,refused,refused,refused,refused null")
	}

	// Outside the sandbox all of them arrive, though they set out later.
	chromium.Tab(other.URL + "/free").Expect("/out/free/")
	for way := range waysOut {
		halltest.Eventually(t, way+" outside the sandbox", func() bool {
			_, found := reached.Load("/out/free/" + way)
			return found
		})
	}
	for way := range waysOut {
		if _, found := reached.Load("/out/boxed/" + way); found {
			t.Errorf("a custom widget reached a server by %s", way)
		}
	}
}
