package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAGameWithItsOwnPage(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	games := halltest.Games(t, map[string]string{"coin/game.lua": coinToss, "coin/client/index.html": documented(t, "html")})
	for _, command := range []string{"serve", "dev"} {
		tab := enter(b.Stranger(halltest.Start(t, command, games, "--prefix", "/play").URL), "Ada")
		tab.Press("Play bots")
		tab.Await("body > h1", "Heads or tails?")
		equal(t, "the page's mode and fragment", browser.Eval[string](tab, "document.compatMode + location.hash"), "CSS1Compat")
		back(tab)
		tab.Click(".yours a", "")
		tab.Await("body > h1", "Heads or tails?")
		tab.Leave("document.body.replaceChildren(), location.reload()")
		tab.Await("body > h1", "Heads or tails?") // and not the hall, through which it fetches a token
		tab.Press("tails")
		tab.Await(".outcome", "It was tails.")
		tab.Press("Back to the hall")
		tab.Await("h1", "Choose a game")
	}
}

func TestLongAnOwnPageWithAnOldSDKAndStorageOnASecondPage(t *testing.T) {
	needFull(t)
	t.Parallel()
	files := map[string]string{
		"coin/game.lua":          coinToss,
		"coin/client/index.html": `<link rel="icon" href="data:,"><a href="play.html?fast#top">Begin</a> <a href="../../../">Hall</a>`,
		"coin/client/play.html": strings.Replace(documented(t, "html"), "../../../sdk/", "./sdk/", 1) +
			`<script>localStorage.setItem("volume", 3); localStorage.volume += 1</script>`,
	}
	files["coin/client/play.html"] = strings.Replace(files["coin/client/play.html"], "const client =", "if (!savedToken(hall)) location.assign(hall);\nconst client =", 1)
	modules, _ := filepath.Glob(filepath.Join(halltest.Root(), "tests/testdata/first-sdk/*.js"))
	for _, path := range modules {
		source, _ := os.ReadFile(path)
		files["coin/client/sdk/"+filepath.Base(path)] = string(source)
	}
	tab := enter(browser.Start(t).Tab(halltest.Embed(t, halltest.Games(t, files), nil).URL), "Ada")
	tab.Press("Play bots")
	tab.Await("body > a", "Begin")
	tab.Press("Hall")
	tab.Click(".yours a", "")
	tab.Press("Begin")
	tab.Await("body > h1", "Heads or tails?")
	equal(t, "the address and the item", browser.Eval[string](tab, `location.search + location.hash + localStorage.getItem("volume")`), "?fast#top31")
	tab.Press("heads")
	tab.Await(".outcome", "It was heads.")
}

// storedTokens reads the browser's real storage, past the one that a game's page is given.
const storedTokens = `["localStorage", "sessionStorage"].map((name) => {
	try { return JSON.stringify(window[name]) + JSON.stringify(document.documentElement.appendChild(
		document.createElementNS("http://www.w3.org/1999/xhtml", "iframe")).contentWindow[name]) } catch { return "" } }).join()`

func TestAGamesFilesCannotReachTheHallsTokens(t *testing.T) {
	t.Parallel()
	const svg = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{
		"coin/game.lua": coinToss, "coin/client/index.html": documented(t, "html"), "coin/client/a.html": "<p>", "coin/client/a.svg": svg,
		"coin/client/a.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"/>`, "coin/client/bare": "<html>", "coin/assets/a.html": "<p>", "coin/assets/a.svg": svg,
		"other/game.lua": "return { players = 1, play = function() end }", "other/client/index.html": "<p>",
	}), nil)
	admin := hall.SignUp("/api/register", halltest.Object{"name": "Op", "password": "long enough"})
	if err := hall.Engine.Store().SetAdmin(admin.ID, true); err != nil {
		t.Fatal(err)
	}
	tab := browser.Start(t).Tab(hall.URL + "/#/admin")
	for _, refusal := range []string{"403", "favicon", "sandboxed", "Content Security Policy"} {
		tab.Expect(refusal)
	}
	tab.Type("[name=name]", "Op")
	tab.Type("[name=password]", "long enough\r")
	tab.Await(".me", "Op")
	hallToken := browser.Eval[string](tab, `localStorage.getItem("moonhall:token:/")`)
	equal(t, "whether the hall finds its own token", strings.Contains(browser.Eval[string](tab, storedTokens), hallToken), true)
	tab.Go(hall.URL + "/#/")
	tab.Click("[data-game=coin] button", "Play bots")
	tab.Await("body > h1", "Heads or tails?")

	equal(t, "what the page's token gets", browser.Eval[string](tab, `import(new URL("../../../sdk/index.js", location)).then(({ Api, savedToken }) =>
		Promise.all(["games", "me", "admin/users"].map((path) => new Api("../../../", savedToken("../../../")).get(path).then(() => "ok", ({ code }) => code)))).then(String)`),
		"ok,forbidden,forbidden")
	checkPage := func(what string) {
		if found := browser.Eval[string](tab, "origin + "+storedTokens); !strings.HasPrefix(found, "null") || strings.Contains(found, hallToken) {
			t.Errorf("%s has the origin and the storage %s", what, found)
		}
	}
	checkPage("the game's page")
	kept := strings.TrimSuffix(browser.Eval[string](tab, "location.href"), "client/")
	for _, folder := range []string{kept, hall.URL + "/games/coin/"} {
		for _, file := range []string{"client/a.html", "client/a.svg", "client/a.xhtml", "client/bare", "assets/a.html", "assets/a.svg"} {
			tab.Go(folder + file)
			checkPage(folder + file)
		}
	}

	// Opened directly, the page fetches its token. A link cannot send that to another game.
	for _, address := range []string{"/games/coin/client/", "/?from=game&page=games/coin/client/../../other/client/", "/?from=game&page=games/other/client/b.html"} {
		tab.Go("about:blank")
		tab.Leave(`location.assign("` + hall.URL + address + `")`)
		tab.Await("body > h1", "Heads or tails?")
		checkPage(address)
	}
}
