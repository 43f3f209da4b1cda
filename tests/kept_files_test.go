package tests

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAGameKeepsTheFilesThatItBeganWith(t *testing.T) {
	games := halltest.Games(t, map[string]string{
		"g/game.lua":          `return { players = 1, play = function(room) room:wait("never") end }`,
		"g/client/index.html": "first page", "g/assets/empty.txt": "", "g/assets/rules.lua": "SECRET", "g/assets/.env": "SECRET",
	})
	large := strings.Repeat("0123456789abcdef", 40_000) // several pieces
	halltest.Write(t, games+"/g/assets/deep/large.txt", large)
	server := halltest.Start(t, "serve", games, "--no-rate-limits")
	get := func(folder, path string) halltest.Response {
		return server.HTTP("GET", "/games/"+folder+"/"+path, "", nil)
	}
	first := server.Table(1, object{"game": "g"})[0]

	halltest.Write(t, games+"/g/client/index.html", "second page")
	player := server.Guest("player")
	halltest.Eventually(t, "a new game gets the edit", func() bool {
		player.Request("leave", nil)
		halltest.Seat(object{"game": "g"}, player)
		return get(player.Room.Folder, "client/").Body == "second page"
	})
	server.Kill()
	if err := os.RemoveAll(games + "/g"); err != nil {
		t.Fatal(err)
	}
	server.Restart()

	folder := server.Resume(first.User).Room.Folder
	for path, want := range map[string]string{"client/": "first page", "assets/deep/large.txt": large, "assets/empty.txt": "", "page.json": `{"own":true}` + "\n"} {
		if got := get(folder, path); got.Status != 200 || got.Body != want {
			t.Errorf("%s: %d %.40q", path, got.Status, got.Body)
		}
	}
	for _, path := range []string{"assets/rules.lua", "assets/.env", "assets/..%2fgame.lua"} {
		if got := get(folder, path); got.Status != 404 {
			t.Errorf("%s: %d", path, got.Status)
		}
	}
	request, _ := http.NewRequest("GET", server.URL+"/games/"+folder+"/assets/deep/large.txt", nil)
	request.Header.Set("Range", "bytes=262140-262149")
	if got := server.Do(request).Body; got != large[262140:262150] {
		t.Errorf("a range across two pieces is %q", got)
	}
}
