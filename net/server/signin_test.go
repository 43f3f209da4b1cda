package server_test

import (
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/net/site"
	"github.com/moonhall/moonhall/wire"
)

const finishPath = "/api/oidc/finish"

// signInScene is a server with a provider.
type signInScene struct {
	*halltest.Embedded
	provider *halltest.Provider
	settings server.Settings
}

func newSignInScene(t *testing.T) *signInScene {
	t.Parallel()
	s := &signInScene{provider: halltest.StartProvider(t)}
	s.Embedded = halltest.Embed(t, halltest.Games(t, map[string]string{"secretive/game.lua": secretive}), func(_ *engine.Config, settings *server.Settings) {
		settings.OIDC, settings.Prefix, settings.Origins = s.provider.Settings(), "/play", []string{"https://app.example"}
		s.settings = *settings
	})
	return s
}

// with serves the same users under other settings, as after a restart.
func (s *signInScene) with(adjust func(*server.Settings)) halltest.Hall {
	settings := s.settings
	adjust(&settings)
	handler := server.New(s.Engine, settings)
	listener := httptest.NewServer(handler)
	s.T.Cleanup(listener.Close)
	s.T.Cleanup(handler.Close)
	return halltest.Hall{T: s.T, URL: listener.URL + settings.PathPrefix()}
}

func (s *signInScene) withWays(ways ...string) halltest.Hall {
	return s.with(func(settings *server.Settings) { settings.SignIn = ways })
}

func (s *signInScene) visit(subject string) object {
	return s.provider.Visit(s.Hall, "", nil, subject, nil)
}

func (s *signInScene) expect(what string, r halltest.Response, status int, part string) {
	s.T.Helper()
	if r.Status != status || !strings.Contains(r.Body, part) {
		s.T.Errorf("%s: %d %s, not %d with %s", what, r.Status, r.Body, status, part)
	}
}

func TestASubjectIsAlwaysTheSameAccount(t *testing.T) {
	s := newSignInScene(t)
	owner := s.SignUp("/api/register", object{"name": "Ann", "password": "correct horse"})
	ann := s.provider.SignIn(s.Hall, "Ann")
	if ann.ID == owner.ID || ann.Name != "Ann 2" {
		t.Errorf("a name gave %+v the account %+v", ann, owner)
	}
	s.Connect(ann).OK("create", object{"game": "secretive"})
	s.HTTP("POST", "/api/rename", ann.Token, object{"name": "Annie"})
	if again := s.provider.SignIn(s.Hall, "Ann"); again.ID != ann.ID || again.Name != "Annie" {
		t.Errorf("%+v came back as %+v", ann, again)
	}
	s.expect("the ways in", s.HTTP("GET", "/api/me/sign-in", ann.Token, nil), 200, `{"oidc":true,"password":false}`)
	s.expect("an empty password", s.HTTP("POST", "/api/login", "", object{"name": "Annie", "password": ""}), 401, "wrong name")
	s.expect("parting from the only way in", s.HTTP("POST", "/api/oidc/unlink", ann.Token, nil), 409, "no way left")

	if err := s.Engine.Ban(ann.ID, true, wire.Moderation{}); err != nil {
		t.Fatal(err)
	}
	s.expect("a banned user", s.HTTP("POST", finishPath, "", s.visit("Ann")), 403, "banned")
	s.expect("deleting with no password", s.HTTP("POST", "/api/delete", ann.Token, nil), 200, "")
	if s.provider.SignIn(s.Hall, "Ann").ID == ann.ID {
		t.Error("a deleted user came back")
	}

	for want, claims := range map[string]object{
		"bo":                    {"preferred_username": "bo"},
		"Cy":                    {"preferred_username": "cy@example.com", "given_name": "Cy"},
		strings.Repeat("长", 32): {"name": strings.Repeat("长", 40)},
		"Full s":                {"name": 7, "sub": "s"},
		"Player":                {"name": "\u202e", "sub": "not the one of userinfo"},
	} {
		named := func(token *halltest.IDToken) { token.Claims["sub"] = want; maps.Copy(token.Claims, claims) }
		if user := s.SignUp(finishPath, s.provider.Visit(s.Hall, "", nil, "s", named)); user.Name != want {
			t.Errorf("%v gave the name %q, not %q", claims, user.Name, want)
		}
	}
	s.provider.Public.Store(true)
	s.provider.SignIn(s.with(func(settings *server.Settings) { settings.OIDC.ClientSecret = "" }), "Di")
}

func TestAForgedReplayedOrExpiredSignInIsRefused(t *testing.T) {
	s := newSignInScene(t)
	refused := func(what string, body object, why string) {
		t.Helper()
		s.expect(what, s.HTTP("POST", finishPath, "", body), 401, why)
	}
	otherKey, _ := rsa.GenerateKey(rand.Reader, 1024)
	claim := func(key string, value any) func(*halltest.IDToken) {
		return func(token *halltest.IDToken) { token.Claims[key] = value }
	}
	for cause, alter := range map[string]func(*halltest.IDToken){
		"failed to verify signature": func(token *halltest.IDToken) { token.Key = otherKey },
		"signature algorithm":        func(token *halltest.IDToken) { token.Key, token.Header["alg"] = nil, "none" },
		"a different provider":       claim("iss", "https://other.example"),
		"expected audience":          claim("aud", "another client"),
		"issued to another client":   claim("azp", "another client"),
		"token is expired":           claim("exp", time.Now().Unix()-1),
		"nonce of another sign-in":   claim("nonce", "an older one"),
		"needs a subject":            claim("sub", ""),
	} {
		refused(cause, s.provider.Visit(s.Hall, "", nil, "Eve", alter), "did not confirm")
		if !strings.Contains(s.Log.String(), cause) {
			t.Errorf("the log does not say %q:\n%s", cause, s.Log)
		}
	}

	mine, theirs := s.visit("Eve"), s.visit("Eve")
	mixed := func(key string, value any) object {
		body := maps.Clone(mine)
		body[key] = value
		return body
	}
	refused("another state", mixed("state", theirs["state"]), "not begun in this browser")
	refused("no state", mixed("state", ""), "not begun in this browser")
	refused("a browser with no ticket", mixed("ticket", ""), "not begun in this browser")
	refused("a browser with its own ticket", mixed("ticket", theirs["ticket"]), "not begun in this browser")
	refused("a changed ticket", mixed("ticket", "AAAA"+mine["ticket"].(string)[4:]), "not begun in this browser")
	refused("a stolen code, which PKCE stops", mixed("code", theirs["code"]), "did not confirm")
	refused("a player who says no", mixed("error", "access_denied"), "cancelled")
	hasty := s.with(func(settings *server.Settings) { settings.SignInTimeout = time.Nanosecond })
	refused("a late return", s.provider.Visit(hasty, "", nil, "Eve", nil), "took too long")
	s.expect("who got in", s.HTTP("GET", "/api/users?name=Eve", s.Guest("Ann").Token, nil), 200, `"users":[]`)

	for lax, why := range map[bool]string{false: "did not confirm", true: "already over"} {
		s.provider.Lax.Store(lax)
		body := s.visit("Bo")
		s.SignUp(finishPath, body)
		refused(fmt.Sprint("a code used twice, lax: ", lax), body, why)
	}
	for address, status := range map[string]int{"https://app.example/back": 200, "https://other.example/back": 400, "/oidc/callback": 400} {
		s.expect(address, s.HTTP("POST", "/api/oidc/start", "", object{"redirect_uri": address}), status, "redirect_uri")
	}
	if strings.Contains(s.Log.String(), "SECRET") {
		t.Errorf("a code or the secret was logged:\n%s", s.Log)
	}
}

func TestAProviderIsLinkedToAGuestOrAnAccount(t *testing.T) {
	s := newSignInScene(t)
	link := func(user halltest.User, password, subject string) halltest.Response {
		return s.HTTP("POST", finishPath, "", s.provider.Visit(s.Hall, user.Token, object{"link": true, "password": password}, subject, nil))
	}
	guest := s.Guest("Ann")
	roomID := guest.OK("create", object{"game": "secretive"})["room_id"]
	if s.SignUp(finishPath, s.provider.Visit(s.Hall, guest.Token, nil, "x", nil)).ID == guest.ID {
		t.Error("a guest was linked without asking for it")
	}
	s.expect("a guest", link(guest.User, "", "a"), 200, fmt.Sprintf(`"token":%q,"user":{"id":%q,"name":"Ann","guest":false`, guest.Token, guest.ID))
	if games := s.MyGames(s.provider.SignIn(s.Hall, "a")).Games; len(games) != 1 || games[0].RoomID != roomID {
		t.Errorf("on another device they have %+v", games)
	}

	bo := s.SignUp("/api/register", object{"name": "Bo", "password": "correct horse"})
	start := object{"redirect_uri": s.URL + "/oidc/callback", "link": true}
	s.expect("no token", s.HTTP("POST", "/api/oidc/start", "", start), 401, "token")
	s.expect("a token without its password", s.HTTP("POST", "/api/oidc/start", bo.Token, start), 403, "wrong_password")
	s.expect("another's subject", link(bo, "correct horse", "a"), 409, "another user")
	s.expect("an account", link(bo, "correct horse", "b"), 200, bo.ID)
	if s.provider.SignIn(s.Hall, "b").ID != bo.ID {
		t.Error("the link does not sign in")
	}
	s.expect("unlinking without the password", s.HTTP("POST", "/api/oidc/unlink", bo.Token, nil), 403, "wrong_password")
	s.expect("unlinking where passwords are off", s.withWays("oidc").HTTP("POST", "/api/oidc/unlink", bo.Token, object{"password": "correct horse"}), 409, "no way left")
	s.expect("unlinking", s.HTTP("POST", "/api/oidc/unlink", bo.Token, object{"password": "correct horse"}), 200, "")
	if s.provider.SignIn(s.Hall, "b").ID == bo.ID {
		t.Error("the link outlasts its removal")
	}

	cy := s.SignUp("/api/guest", object{"name": "Cy"})
	body := s.provider.Visit(s.Hall, cy.Token, object{"link": true}, "c", nil)
	s.HTTP("POST", "/api/logout", cy.Token, nil)
	s.expect("a user who signed out meanwhile", s.HTTP("POST", finishPath, "", body), 401, "revoked")
}

func TestASignInReturnsThroughAProxy(t *testing.T) {
	s := newSignInScene(t)
	inner, _ := url.Parse(s.with(func(settings *server.Settings) {
		settings.Prefix, settings.TrustedProxies = "", []server.Network{{Prefix: netip.MustParsePrefix("127.0.0.1/32")}}
	}).URL)
	proxy := httptest.NewServer(http.StripPrefix("/games", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(inner)
		r.SetXForwarded()
	}}))
	defer proxy.Close()
	s.provider.SignIn(halltest.Hall{T: t, URL: proxy.URL + "/games"}, "Ann")
	page, err := http.Get(proxy.URL + "/games/oidc/callback?code=a%2Fb&state=c&session_state=d")
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if got := page.Request.URL.String(); page.StatusCode != 200 || got != proxy.URL+"/games/#/oidc/code=a%2Fb&state=c" {
		t.Errorf("the callback led to %s, with %d", got, page.StatusCode)
	}
}

func TestAProviderThatIsDownStopsOnlyItsOwnSignIns(t *testing.T) {
	s := newSignInScene(t)
	ann, halfway := s.provider.SignIn(s.Hall, "Ann"), s.visit("Bo")
	s.provider.Down.Store(true)
	s.expect("halfway", s.HTTP("POST", finishPath, "", halfway), 503, "not answering")
	restarted := s.with(func(*server.Settings) {})
	for _, hall := range []halltest.Hall{s.Hall, restarted} {
		s.expect("beginning", hall.HTTP("POST", "/api/oidc/start", "", object{"redirect_uri": hall.URL + "/oidc/callback"}), 503, "not answering")
	}
	restarted.Connect(ann).OK("create", object{"game": "secretive"})
	s.provider.Down.Store(false)
	restarted.SignUp(finishPath, halfway)
}

func TestAMisspeltIssuerIsNotBlamedOnTheProvider(t *testing.T) {
	s := newSignInScene(t)
	slashed := s.with(func(settings *server.Settings) { settings.OIDC.Issuer += "/" })
	s.expect("a slash too many", slashed.HTTP("POST", "/api/oidc/start", "", object{"redirect_uri": slashed.URL + "/oidc/callback"}), 503, "not set up correctly")
}

func TestTheSitesNameIsReserved(t *testing.T) {
	s := newSignInScene(t)
	own, err := site.Load(halltest.Games(t, map[string]string{"site.toml": `name = "Two Owls"`}))
	if err != nil {
		t.Fatal(err)
	}
	hall := s.with(func(settings *server.Settings) { settings.Site = own })
	ann := s.provider.SignIn(hall, "Two Owls")
	if ann.Name != "Player" {
		t.Errorf("the provider's user is %q", ann.Name)
	}
	for path, token := range map[string]string{"/api/guest": "", "/api/rename": ann.Token} {
		s.expect(path, hall.HTTP("POST", path, token, object{"name": "two 0wls"}), 409, "pass for the staff")
	}
}

func TestWaysOfSigningInAreTurnedOff(t *testing.T) {
	s := newSignInScene(t)
	admin := s.provider.SignIn(s.Hall, "Bo")
	if err := s.Engine.Store().SetAdmin(admin.ID, true); err != nil {
		t.Fatal(err)
	}
	routes := map[string][]string{
		"guest":    {"guest"},
		"password": {"register", "login", "password", "reset", "admin/users/" + admin.ID + "/reset"},
		"oidc":     {"oidc/start", "oidc/finish", "oidc/unlink"},
	}
	for _, on := range []string{"guest", "password", "oidc", "none"} {
		hall := s.withWays(on)
		s.expect(on, hall.HTTP("GET", "/api/site", "", nil), 200, strings.Replace(`"sign_in":["`+on+`"]`, `"none"`, "", 1))
		for way, paths := range routes {
			for _, path := range paths {
				if r := hall.HTTP("POST", "/api/"+path, admin.Token, nil); (r.Status == 403 && r.JSON["code"] == "sign_in_off") != (way != on) {
					t.Errorf("with %s on, %s says %d %s", on, path, r.Status, r.Body)
				}
			}
		}
		hall.Connect(admin).OK("ping", nil)
	}
}

func TestAGuestFromBeforeCanOnlyBecomeAnAccountOrGo(t *testing.T) {
	s := newSignInScene(t)
	ann, hall := s.Guest("Ann"), s.withWays("password", "oidc")
	ann.OK("create", object{"game": "secretive"})
	page, _ := roomToken(s.Hall, ann)
	for _, token := range []string{ann.Token, page.Token} {
		socket := hall.Open()
		socket.Refused("sign_in_off", "hello", object{"token": token})
		if code := socket.AwaitClose(); code != wire.CloseBadToken {
			t.Errorf("the socket closed with %d", code)
		}
	}
	var admitted []string
	for _, route := range s.Server.Routes() {
		method, path, _ := strings.Cut(route, " ")
		isOpen := path == "" || hall.HTTP(method, path, "", object{"text": "hello"}).Status != 401
		if !isOpen && !strings.Contains(path, "/service/") && hall.HTTP(method, path, ann.Token, object{"text": "which logout refuses"}).JSON["code"] != "sign_in_off" {
			admitted = append(admitted, route)
		}
	}
	if got := strings.Join(admitted, ", "); got != "GET /api/me, GET /api/me/export, POST /api/delete, POST /api/logout" {
		t.Error("a guest may use ", got)
	}

	hall.SignUp(finishPath, s.provider.Visit(hall, ann.Token, object{"link": true}, "a", nil))
	hall.Connect(ann.User).OK("add_local", object{"name": "Her sister"})
	bo := s.SignUp("/api/guest", object{"name": "Bo"})
	s.expect("registering", hall.HTTP("POST", "/api/register", bo.Token, object{"name": "Bo", "password": "correct horse"}), 200, bo.ID)
	hall.Connect(bo).OK("ping", nil)
}
