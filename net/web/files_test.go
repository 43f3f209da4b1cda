package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

const coinToss = `-- SECRET
return { players = 2, play = function(room)
  local call = room.players[1]:ask({ name = "call", prompt = "Heads or tails?", choices = { "heads", "tails" } })
  return { winners = { room.players[1] }, reason = "it was " .. call }
end }`

func get(handler http.Handler, path string, header http.Header) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest("GET", path, nil), httptest.NewRecorder()
	request.Header = header
	handler.ServeHTTP(response, request)
	return response
}

func TestOnlyAssetsAndClientAreServed(t *testing.T) {
	games := halltest.Games(t, map[string]string{
		"coin/game.lua": coinToss, "coin/notes/plan.txt": "SECRET", "coin/assets/a b/coin.svg": "<svg/>", "coin/client/index.html": "<p>",
		"coin/assets/rules.lua": "SECRET", "coin/assets/RULES.LUA": "SECRET", "coin/client/game.lua~": "SECRET",
		"coin/client/.env": "SECRET", "coin/client/node_modules/x.js": "SECRET", "elsewhere/assets/x.txt": "SECRET",
		"coin/packs/gold/assets/a b/gold.svg": "<g/>", "coin/packs/gold/assets/a b/coin.svg": "hidden by the game's own",
		"coin/packs/gold/assets/plan.txt": "SECRET", "coin/packs/gold/secret.svg": "SECRET", "coin/data/words.txt": "SECRET",
		"linked/game.lua": coinToss, "linked/notes/index.html": "SECRET",
	})
	for link, target := range map[string]string{
		"coin/assets/link.txt": "../game.lua", "coin/assets/notes": "../notes", "coin/assets/out.txt": "../../elsewhere/assets/x.txt",
		"linked/client": "notes",
	} {
		if err := os.Symlink(target, filepath.Join(games, link)); err != nil {
			t.Fatal(err)
		}
	}
	halltest.Write(t, filepath.Join(games, "coin/client/a/b.html"), "\uFEFF<!-- x -->\r\n<!DOCTYPE html><p>")
	hall := halltest.Embed(t, games, nil)

	for path, want := range map[string]string{
		"coin/assets/a%20b/coin.svg": "<svg/>", "coin/client/": "<p>", "coin/client": "<p>",
		"coin/assets/a%20b/gold.svg": "<g/>", "coin/page.json": `{"own":true}`, "linked/page.json": `{"own":false}`,
	} {
		equal(t, path, strings.TrimSpace(hall.HTTP("GET", "/games/"+path, "", nil).Body), want)
	}
	for _, path := range []string{
		"coin/game.lua", "coin/notes/plan.txt", "coin/assets/", "coin/assets/a%20b", "coin/assets/rules.lua", "coin/assets/RULES.LUA",
		"coin/client/game.lua~", "coin/client/.env", "coin/client/node_modules/x.js", "coin/assets/link.txt", "coin/assets/notes/plan.txt",
		"coin/assets/out.txt", "coin/assets/../notes/plan.txt", "coin/assets/%2e%2e/notes/plan.txt", "coin/assets/..%2fnotes%2fplan.txt",
		"elsewhere/assets/x.txt", "coin%2f..%2felsewhere/assets/x.txt", "linked/client/",
		"coin/assets/plan.txt", "coin/assets/..%2fsecret.svg", "coin/data/words.txt",
	} {
		if response := hall.HTTP("GET", "/games/"+path, "", nil); response.Status != http.StatusNotFound || strings.Contains(response.Body, "SECRET") {
			t.Errorf("%s: %d %s", path, response.Status, response.Body)
		}
	}

	opening := http.Header{"Accept": {"text/html"}}
	sandboxed := path.Join("/games/coin/client/a", get(hall.Server, "/games/coin/client/a/b.html", opening).Header().Get("Location"))
	equal(t, "a page that is opened", get(hall.Server, sandboxed, opening).Body.String(),
		"<!-- x -->\r\n<!DOCTYPE html>"+`<script src="../../../../page/sandbox.js"></script><p>`)

	const asset = "/games/coin/assets/a%20b/coin.svg"
	cached := http.Header{"If-None-Match": {get(hall.Server, asset, nil).Header().Get("ETag")}}
	equal(t, "the status of an unchanged asset", get(hall.Server, asset, cached).Code, http.StatusNotModified)
	halltest.Write(t, filepath.Join(games, "coin/assets/a b/coin.svg"), "<svg></svg>")
	equal(t, "an edited asset", get(hall.Server, asset, cached).Body.String(), "<svg></svg>")
}

func TestContentSecurityPolicies(t *testing.T) {
	server := halltest.Embed(t, "", nil).Server
	policy := func(path string) string { return get(server, path, nil).Header().Get("Content-Security-Policy") }
	if page := policy("/"); !strings.HasPrefix(page, "default-src 'none'; script-src 'self';") || strings.Contains(page, "unsafe") {
		t.Errorf("the page's policy is %q", page)
	}
	if asset := policy("/games/gomoku/assets/cover.svg"); !strings.HasSuffix(asset, "sandbox") {
		t.Errorf("an asset's policy is %q", asset)
	}
}
