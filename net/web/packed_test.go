package web_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/pack"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

var packedEngine = sync.OnceValues(func() (pack.Engine, error) {
	folder := filepath.Join(halltest.Root(), "bin", "test")
	build := exec.Command("go", "run", "./net/pack/build", folder)
	build.Dir, build.Stderr = halltest.Root(), os.Stderr
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return pack.Engine{}, err
	}
	if err := build.Run(); err != nil {
		return pack.Engine{}, err
	}
	return pack.ReadEngine(os.DirFS(folder))
})

// packedSite is a plain file server with a packed game deep inside it.
type packedSite struct {
	*httptest.Server
	t         testing.TB
	root, url string
}

func servePacked(t testing.TB, folder string) packedSite {
	if test, isTest := t.(*testing.T); isTest {
		needFull(test)
	}
	root := t.TempDir()
	site := packedSite{Server: httptest.NewServer(http.FileServer(http.Dir(root))), t: t, root: root}
	t.Cleanup(site.Close)
	site.url = site.URL + "/html/12%2034/"
	site.put(folder)
	return site
}

func (s packedSite) put(folder string) (site pack.Site) {
	b, err := bundle.FromFolder(folder)
	if err != nil {
		s.t.Fatal(err)
	}
	rules, err := game.Load(b, game.DefaultLimits())
	if err == nil {
		err = bundle.Dir(folder).Use(b.ID, func(files fs.FS) (err error) {
			site, err = pack.Make(rules, files, packedEngine)
			return err
		})
	}
	if err == nil {
		err = site.Write(filepath.Join(s.root, "html", "12 34"))
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return site
}

func example(name string) string { return filepath.Join(halltest.Root(), "examples", name) }

func oneGame(t testing.TB, files map[string]string) string {
	folder := filepath.Join(t.TempDir(), "toy")
	for name, content := range files {
		halltest.Write(t, filepath.Join(folder, name), content)
	}
	return folder
}

func awaitKept(t testing.TB, tab *browser.Tab) {
	halltest.Eventually(t, "the site is kept", func() bool { return browser.Eval[bool](tab, `navigator.serviceWorker.controller !== null`) })
}

// reopen closes a tab, and opens the site in another.
func (s packedSite) reopen(b *browser.Browser, tab *browser.Tab) *browser.Tab {
	tab.Go("about:blank")
	tab = b.Tab("about:blank")
	tab.Expect("fetching the script") // offline, the look for an update
	tab.Show(browser.Phone, false)
	tab.Go(s.url)
	return tab
}

// offline visits a packed example once, stops its server, and opens it again.
func offline(t *testing.T, name string) (s sitting, reopen func() sitting) {
	site := servePacked(t, example(name))
	t.Parallel()
	b := browser.Start(t)
	s = sitting{Tab: b.Tab(site.url), t: t, game: name, browser: b}
	awaitKept(t, s.Tab)
	site.Close()
	reopen = func() sitting {
		s.Tab = site.reopen(b, s.Tab)
		return s
	}
	s = reopen()
	s.Type("[autocomplete=nickname]", "Ada")
	return s, reopen
}

func TestLongPackedChessIsPassedToAMateWithNoCurtain(t *testing.T) {
	s, reopen := offline(t, "chess")
	look(s.Tab, "packed-title")
	s.Press("How to play")
	s.Await(".help", "mate")
	s.Click("dialog > button", "")
	s.Press("Pass and play")
	addLocal(s.Tab, "Bo")
	s.Press("Start")
	for turn, move := range []string{"f2 f3", "e7 e5", "g2 g4", "d8 h4"} {
		s.Await(".ask .whose", []string{"Ada", "Bo"}[turn%2])
		if turn == 2 { // only a move that has been shown is saved for sure
			s = reopen()
			s.Await(".ask .whose", "Ada")
		}
		from, to, _ := strings.Cut(move, " ")
		s.Tap(named(from), "")
		s.Tap(named(to)+"[data-spot=aimed]", "")
	}
	s.Await(".outcome", "Bo wins")
	look(s.Tab, "packed-chess-over")

	browser.Eval[bool](s.Tab, `(HTMLAnchorElement.prototype.click = function () { fetch(this.href).then((r) => r.text()).then((text) => (window.saved = text)); }, true)`)
	s.Press("Download this game")
	file := filepath.Join(t.TempDir(), "game.json")
	halltest.Eventually(t, "the download", func() bool { return browser.Eval[bool](s.Tab, `"saved" in window`) })
	halltest.Write(t, file, browser.Eval[string](s.Tab, "saved"))
	if replay, err := halltest.Run(t, "replay", file); err != nil || !strings.Contains(replay, `finished {"reason":"checkmate","winners":[2]}`) {
		t.Errorf("the download replays as %s: %v", replay, err)
	}
}

func TestLongPackedDuelToTheEnd(t *testing.T) {
	s, reopen := offline(t, "duel")
	setOption(s.Tab, "life", "4")
	setOption(s.Tab, "response_time", "1")
	s.Press("Play bots")
	s.answer(func(string) { s.Click(confirmButton, "") })
	s.Await("[data-ask=play]", "")
	before := s.Read(".ask", "dataset.id")
	s = reopen()
	equal(t, "the ask in a new tab", s.Read(".ask", "dataset.id"), before)
	look(s.Tab, "packed-duel")
	s.playOn(func(ask string) {
		if ask != "respond" { // its second runs out
			s.Press("End turn")
		}
	})
	s.Await(".outcome", "Ada falls.")
}

func TestLongPackedPatchesToTheEnd(t *testing.T) {
	s, reopen := offline(t, "patches")
	s.Press("Play alone")
	lay := func(string) {
		s.Tap(patchInBasket, "")
		s.Tap(confirmButton+":enabled", "")
	}
	s.answer(lay)
	s.Await(".cell[data-filled]", "")
	s = reopen()
	s.Await(".cell[data-filled]", "")
	s.playOn(lay)
	s.Await(".scores", "")
}

func TestLongPackedSecretsStayBehindTheCurtain(t *testing.T) {
	site := servePacked(t, oneGame(t, map[string]string{"game.lua": whispers}))
	t.Parallel()
	tab := browser.Start(t).Tab(site.url)
	tab.Type("[autocomplete=nickname]", "Ada")
	tab.Press("Pass and play")
	passWhispers(t, tab)
}

// edition has an answer that can be undone, and ends in a custom widget.
func edition(name string) map[string]string {
	return map[string]string{
		"lang/zh.json":             `{"` + name + ` rules": "规则` + name + `"}`,
		"assets/" + name + ".html": `<button>Spin</button><script>moonhall.watch(({ value, choices }) => value && choices[0] && moonhall.choose(choices[0]))</script>`,
		"game.lua": `return { title = "` + name + `", players = 1,
			layout = { widgets = { { type = "custom", page = "` + name + `.html", path = "public.ready", asks = { "spin" } } } },
			play = function(room)
				local p = room.players[1]
				p:ask({ name = "a", choices = { "First" }, undo = true })
				p:ask({ name = "b", choices = { "Second" } })
				room.public.ready = true
				p:ask({ name = "spin", choices = { "red" }, timeout = false })
				return { reason = "` + name + ` rules" }
			end }`,
	}
}

func TestLongPackedGameOutlastsAnUpdateAndASecondTab(t *testing.T) {
	site := servePacked(t, oneGame(t, edition("Old")))
	t.Parallel()
	b := browser.StartWhole(t)
	first := b.Tab(site.url)
	first.Press("Play alone")
	awaitKept(t, first)
	equal(t, "why it cannot be installed", strings.Join(first.WhyNotInstallable(), " "), "")
	first.Press("First")
	first.Await("button", "Second")

	tab := b.Tab(site.url)
	tab.Press("Undo")
	tab.Press("First")
	tab.Await("button", "Second")
	first.Await(".notice", "open in another tab") // as soon as its clock is to be saved
	first.Go("about:blank")

	kept := func() string { return browser.Eval[string](tab, `caches.keys().then(String)`) }
	before := kept()
	if err := os.RemoveAll(filepath.Join(site.root, "html", "12 34", "games")); err != nil {
		t.Fatal(err)
	}
	site.put(oneGame(t, edition("New")))
	tab.Reload()
	halltest.Eventually(t, "the update is kept", func() bool { return !strings.Contains(kept(), before) })
	site.Close()
	site.url += "?lang=zh"
	tab = site.reopen(b, tab)
	tab.Press("Second")
	tab.Await(".outcome", "规则Old")
	tab.Click(".heading .button.small", "")
	tab.Await(".summary h1", "New")
}

func TestLongPackedGameInAFrameOfAnotherOrigin(t *testing.T) {
	site := servePacked(t, oneGame(t, edition("Old")))
	t.Parallel()
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><link rel="icon" href="data:,"><iframe width="800" height="600" src="` + site.url + `index.html?v=1"></iframe>
			<script>onmessage = ({ data }) => document.body.append(data)</script>`))
	}))
	defer store.Close()
	// The outer page cannot reach into the frame, so a script in it does the playing.
	index := filepath.Join(site.root, "html", "12 34", "index.html")
	page, _ := os.ReadFile(index)
	halltest.Write(t, index, string(page)+`<script>setInterval(() => {
		[...document.querySelectorAll("button")].find((b) => /^(Play alone|First|Second)$/.test(b.textContent))?.click();
		if (document.querySelector(".outcome")) parent.postMessage(document.querySelector(".outcome").textContent, "*");
	}, 600)</script>`)
	browser.Start(t).Tab(store.URL).Await("body", "Old rules")
}

func TestLongPackedTitleFitsALowFrame(t *testing.T) {
	site := servePacked(t, example("chess"))
	t.Parallel()
	tab := browser.Start(t).Tab(site.url)
	tab.Show(browser.Size{Width: 640, Height: 360}, false)
	tab.Await(".summary", "Play bots")
	tab.Photograph("packed-low")
	if !browser.Eval[bool](tab, `document.documentElement.scrollHeight <= innerHeight`) {
		t.Error("the document must scroll, which a frame may forbid")
	}
	if !browser.Eval[bool](tab, `document.querySelector(".summary .moves").getBoundingClientRect().bottom <= innerHeight`) {
		t.Error("the buttons are out of sight")
	}
}

// BenchmarkPacked gives a pack's size, the time from opening it to its table on a slow phone that has it,
// and the slowest answer of chess's level-2 bot, with the longest that the page's own thread was busy meanwhile.
func BenchmarkPacked(b *testing.B) {
	site, chromium := servePacked(b, example("chess")), browser.StartWhole(b)
	var zipped bytes.Buffer
	if err := site.put(example("chess")).Zip(&zipped); err != nil {
		b.Fatal(err)
	}
	tab := chromium.Tab(site.url)
	tab.Press("Play bots")
	awaitKept(b, tab)
	browser.Eval[bool](tab, `(window.longest = 0, new PerformanceObserver((all) => (longest = Math.max(longest, ...all.getEntries().map((e) => e.duration)))).observe({ type: "longtask" }), true)`)
	var slowest time.Duration
	for _, move := range []string{"a2 a3", "h2 h3", "a1 a2", "h1 h2", "a2 a1", "h2 h1"} {
		from, to, _ := strings.Cut(move, " ")
		asked := tab.Read(".ask", "dataset.id")
		tab.Click(named(from), "")
		tab.Click(named(to)+"[data-spot=aimed]", "")
		began := time.Now()
		tab.Await(`.ask:not([data-id="`+asked+`"])`, "")
		slowest = max(slowest, time.Since(began))
	}
	busy := browser.Eval[float64](tab, "longest")
	tab.Throttle()
	var starts time.Duration
	for b.Loop() {
		tab.Go("about:blank")
		began := time.Now()
		tab.Go(site.url)
		tab.Await(".ask", "")
		starts += time.Since(began)
	}
	for unit, value := range map[string]float64{
		"MB": float64(zipped.Len()) / 1e6, "s/start": starts.Seconds() / float64(b.N), "s/bot": slowest.Seconds(), "ms/task": busy, "ns/op": 0,
	} {
		b.ReportMetric(value, unit)
	}
}
