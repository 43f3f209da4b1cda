package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestASiteAndItsProviderAreSetWithoutGo(t *testing.T) {
	provider := halltest.StartProvider(t)
	provider.Down.Store(true)
	t.Setenv("MOONHALL_OIDC_CLIENT_SECRET", halltest.ClientSecret)
	games := halltest.Games(t, map[string]string{"duel/game.lua": `return { players = 2, author = "Ann", version = "1.2", license = "MIT", play = function() end }`})
	server := halltest.Start(t, "serve", games, "--site", halltest.Games(t, map[string]string{"site.toml": `name = "Harbour"`}), "--sign-in", "guest,oidc",
		"--oidc-issuer", provider.URL, "--config", configFile(t, `oidc_client_id = "`+halltest.ClientID+`"`))
	for path, want := range map[string]string{
		"/api/site":  `{"name":"Harbour","pages":[],"sign_in":["guest","oidc"],"provider":"127.0.0.1"}`,
		"/api/games": `"author":"Ann","release":"1.2","license":"MIT"`,
		"/":          `content="` + server.URL + `/page/icon"`,
	} {
		if got := server.HTTP("GET", path, "", nil).Body; !strings.Contains(got, want) {
			t.Errorf("%s lacks %s: %s", path, want, got)
		}
	}
	provider.Down.Store(false)
	ann := provider.SignIn(server.Hall, "Ann")
	command(t, true, "Ann", "admin", "grant", "Ann", "--data", server.Data)
	if r := server.HTTP("GET", "/api/admin/stats", ann.Token, nil); r.Status != 200 {
		t.Error(r.Body)
	}

	for _, none := range [][]string{{"--sign-in", "none"}, {"--sign-in", ""}, {"--config", configFile(t, "sign_in = []")}} {
		t.Setenv("MOONHALL_OIDC_CLIENT_SECRET", "")
		if r := halltest.Start(t, append([]string{"serve", games}, none...)...).HTTP("POST", "/api/guest", "", object{"name": "Bo"}); r.Status != 403 {
			t.Errorf("with %q a guest gets %s", none, r.Body)
		}
	}
}

func TestBadSettingsOfSigningInAreNamed(t *testing.T) {
	t.Parallel()
	for flags, cause := range map[string]string{
		"--sign-in guests":                     `not "guests"`,
		"--sign-in none,guest":                 "none alone",
		"--sign-in oidc":                       "needs --oidc-issuer",
		"--oidc-client-id hall":                "need --oidc-issuer",
		"--oidc-issuer https://id.example.com": "needs --oidc-client-id",
		"--oidc-issuer http://id.example.com":  "http only on this machine",
		"--site missing":                       "--site: missing: no such file",
	} {
		command(t, false, cause, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", filepath.Join(t.TempDir(), "unused.db")}, strings.Fields(flags)...)...)
	}
}

func TestBadCreditsAreNamed(t *testing.T) {
	t.Parallel()
	for credit, cause := range map[string]string{`version = 1.10`: "a string", `license = ("x"):rep(101)`: "101 characters in license, but the most is 100"} {
		command(t, false, cause, "check", halltest.Games(t, map[string]string{"game.lua": "return { players = 2, play = function() end, " + credit + " }"}))
	}
}
