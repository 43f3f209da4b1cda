package terminal

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/net/site"
)

func TestASitesNameAndPagesGreetThePlayer(t *testing.T) {
	own, err := site.Load(halltest.Games(t, map[string]string{"site.toml": `name = "Harbour"`, "terms.md": "# Our terms"}))
	if err != nil {
		t.Fatal(err)
	}
	games := halltest.Games(t, map[string]string{"duel/game.lua": `return { players = 2, play = function() end }`})
	hall := halltest.Embed(t, games, func(_ *engine.Config, settings *server.Settings) { settings.Site = own })
	sit(t, hall.URL, Config{}).see("Welcome to Harbour", "Our terms: "+hall.URL+"/pages/terms")
}

func TestOnlyTheWaysThatAreOnAreOffered(t *testing.T) {
	games := halltest.Games(t, map[string]string{"duel/game.lua": `return { players = 2, play = function() end }`})
	shown := map[string]string{"guest": "Play as a guest", "password": "Log in", "none": "Open it in a browser"}
	for way := range shown {
		hall := halltest.Embed(t, games, func(_ *engine.Config, settings *server.Settings) { settings.SignIn = []string{way} })
		player := sit(t, hall.URL, Config{})
		player.until("the site", func() bool { return player.site.SignIn != nil })
		for other, text := range shown {
			if strings.Contains(player.text(), text) != (other == way) {
				t.Errorf("with %s:\n%s", way, player.text())
			}
		}
	}
}

func TestLoggingOutAsksFirstWherePasswordsAreOff(t *testing.T) {
	games := halltest.Games(t, map[string]string{"duel/game.lua": `return { players = 2, play = function() end }`})
	hall := halltest.Embed(t, games, func(_ *engine.Config, settings *server.Settings) { settings.SignIn = []string{"guest"} })
	ann, err := hall.Engine.Register("Ann", "correct horse", nil)
	if err != nil {
		t.Fatal(err)
	}
	player := sit(t, hall.URL, Config{})
	player.resume(ann.Token)
	player.see("Quick match")
	player.until("the site", func() bool { return player.site.SignIn != nil })
	player.press("esc")
	player.choose("Log out")
	player.see("Passwords are turned off here")
	player.choose("Log out")
	player.see("Play as a guest")
}
