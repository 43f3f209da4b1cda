package web_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
)

// venue is a server, or two nodes: the page uses the edge, and everyone else the other.
type venue struct {
	edge, other *halltest.Process
	root        halltest.User
}

// inEachVenue runs a test on one server with SQLite, and under -full in a cluster too.
func inEachVenue(t *testing.T, test func(*testing.T, *browser.Browser, venue)) {
	t.Parallel()
	run := func(t *testing.T, nodes int, data string, flags ...string) {
		b := browser.Start(t)
		var started []*halltest.Process
		for range nodes {
			node := halltest.Start(t, append([]string{"serve", "--data", data, "--no-rate-limits"}, flags...)...)
			halltest.Eventually(t, "it serves", func() bool { return node.HTTP("GET", "/healthz", "", nil).Status == 200 })
			started = append(started, node)
		}
		v := venue{edge: started[nodes-1], other: started[0]}
		v.root = v.other.SignUp("/api/register", halltest.Object{"name": "Root", "password": "long enough"})
		if output, err := halltest.Run(t, "admin", "grant", "Root", "--data", data); err != nil {
			t.Fatal(output)
		}
		test(t, b, v)
	}
	t.Run("alone", func(t *testing.T) { run(t, 1, filepath.Join(t.TempDir(), "moonhall.db")) })
	if *full {
		t.Run("cluster", func(t *testing.T) {
			run(t, 2, services.StartPostgres(t).NewURL(t), "--nats", services.StartNATS(t).URL(), "--lease=2m")
		})
	}
}

func (v venue) guest(name string) halltest.User {
	return v.other.SignUp("/api/guest", halltest.Object{"name": name})
}

func (v venue) operate(t *testing.T, path string, body halltest.Object) halltest.Object {
	t.Helper()
	response := v.other.HTTP("POST", "/api/admin/"+path, v.root.Token, body)
	equal(t, path, response.Status, 200)
	return response.JSON
}

// daily begins a game, and returns its host, who moves first.
func (v venue) daily(game string, host, guest halltest.User) visitor {
	c := v.other.Connect(host)
	id := c.OK("create", halltest.Object{"game": game, "turn_seconds": 86400})["room_id"].(string)
	c.OK("away", nil)
	c.Close()
	visitor{v.other.Hall, guest, id}.drop(func(c *halltest.Client) { c.AwaitState("playing") })
	return visitor{v.other.Hall, host, id}
}

// phoneOf opens the page in a browser that keeps a user's token.
func (v venue) phoneOf(b *browser.Browser, user halltest.User) *browser.Tab {
	tab := b.Stranger(v.edge.URL + "/")
	tab.Show(tallPhone, false)
	tab.Await(".entrance", "")
	browser.Eval[bool](tab, fmt.Sprintf(`localStorage.setItem("moonhall:token:/", %q), true`, user.Token))
	tab.Reload()
	tab.Await(".me", user.Name)
	return tab
}

func TestTheHallSaysWhatABanOrAKickCosts(t *testing.T) {
	inEachVenue(t, func(t *testing.T, b *browser.Browser, v venue) {
		ada, bo, cy := v.guest("Ada"), v.guest("Bo"), v.guest("Cy")
		v.daily("chess", bo, ada)
		withCy := v.daily("gomoku", cy, ada)
		root := v.phoneOf(b, v.root)
		root.Press("Admin")
		root.Press("Users")
		root.Press("Ban Ada")
		root.Await(".forfeits li", "with Bo · 1 day a turn")
		root.Await(".forfeits li", "with Cy")
		look(root, "ban-forfeits")
		root.Press("Cancel")
		root.Click(".tabs button", "Rooms")
		root.Press("Kick… Cy")
		root.Await(".forfeits li:only-child", "with Ada")
		root.Type("[name=user]", "Ada")
		root.Await(".forfeits li:only-child", "with Cy")
		look(root, "kick-forfeits")
		root.Press("Cancel")

		for i := range 3 {
			v.operate(t, "announce", halltest.Object{"text": fmt.Sprint("News ", i)})
		}
		v.operate(t, "users/"+ada.ID+"/kick", halltest.Object{"room_id": withCy.roomID})
		v.operate(t, "users/"+ada.ID+"/ban", halltest.Object{"reason": "an engine"})
		halltest.Eventually(t, "the ban has cost her the game", func() bool { return v.other.MyGames(bo).Games[0].State == "finished" })
		v.operate(t, "users/"+ada.ID+"/unban", nil)
		tab := v.phoneOf(b, ada)
		tab.Await(".bulletins > :nth-child(1)", "Root removed you from")
		tab.Await(".bulletins > :nth-child(2)", "forfeited your seat in a game of “Chess”: an engine")
		tab.Await(".bulletins > :nth-child(3)", "2 more after this")
		look(tab, "ban-notice")

		t.Log("the game that began first has ended last")
		tab.Press("Profile")
		tab.Await(".rows li:first-child", "Chess")
		tab.Click(".rows li:first-child a", "Replay")
		tab.Press("Last step")
		tab.Await(".outcome", "was removed by an operator")
	})
}

func TestTheHallKeepsWhatWasMissedAndWhatIsBeingDone(t *testing.T) {
	inEachVenue(t, func(t *testing.T, b *browser.Browser, v venue) {
		ada := v.other.SignUp("/api/register", halltest.Object{"name": "Ada", "password": "long enough"})
		bo := v.daily("chess", v.guest("Bo"), ada)
		tab := v.phoneOf(b, ada)
		tab.Type(".chat input", "Good evening\r")
		tab.Await(".said", "Good evening")
		tab.Click(".yours a", "with Bo")
		tab.Await(".seat", "Bo")
		tab.Go("about:blank")
		bo.drop(func(c *halltest.Client) {
			c.Until("Ada to have gone", func() bool { return !c.Room.Seats[1].Online })
			c.Answer([]string{"e2", "e4"})
			c.OK("act", halltest.Object{"name": "offer_draw"})
		})
		tab.Go(v.edge.URL + "/")
		tab.Await(".said", "Good evening")
		tab.Reload()
		tab.Await(".yours .offer", "Draw offered")
		look(tab, "draw-offered")
		tab.Click("[data-game=gomoku] button", "Quick match")
		tab.Await(".queue", "")
		tab.Click(".yours a", "with Bo")
		tab.Await(".toast", "you no longer wait for a game of Gomoku")
		tab.Await(".missed", "Moves: 1. e4")
		tab.Await(".missed", "offers a draw")
		tab.Await(`body[style*="--below-recap"] .toast`, "")
		equal(t, "whether the notice covers the recap", overlaps(tab, ".toast", ".missed"), false)
		look(tab, "chess-missed")
		tab.Press("To the hall")
		tab.Await(".said", "Good evening")
		bo.drop(func(c *halltest.Client) {
			c.OK("act", halltest.Object{"name": "resign"})
			c.AwaitState("finished")
			c.OK("rematch", nil)
		})
		tab.Await(".yours .offer", "Rematch offered")

		t.Log("a daily match leaves a form alone")
		tab.Click("[data-game=gomoku] button", "Daily")
		tab.Press("Find players")
		tab.Await(".queued", "")
		tab.Click("[data-game=chess] button", "Daily")
		tab.Press("Invite friends")
		tab.Type("[name=name]", "Half a na")
		cy := v.other.Guest("Cy")
		cy.OK("queue", halltest.Object{"game": "gomoku", "turn_seconds": 2 * 86400})
		halltest.Eventually(t, "the list has the match", func() bool {
			return browser.Eval[bool](tab, `document.querySelector(".yours").textContent.includes("with Cy")`)
		})
		equal(t, "the name", tab.Read("[name=name]", "value"), "Half a na")
		look(tab, "match-beside-form")
		tab.Press("Create room")
		tab.Await(".lineup", "")
		tab.Await(".toast", "Your daily game of Gomoku has begun")
		equal(t, "an invitation is listed", len(cy.OK("rooms", halltest.Object{"game": "chess", "state": "waiting"})["rooms"].([]any)), 0)
		v.operate(t, "rooms/"+roomOf(tab)+"/close", nil)
		tab.Await(".said", "Good evening")
	})
}

func TestAGuestOutlastsAResetLinkAndSigningOutNeedsNoServer(t *testing.T) {
	inEachVenue(t, func(t *testing.T, b *browser.Browser, v venue) {
		ada, gus := v.other.SignUp("/api/register", halltest.Object{"name": "Ada", "password": "forgotten"}), v.guest("Gus")
		v.daily("gomoku", v.guest("Bo"), gus)
		tab := v.phoneOf(b, gus)
		tab.BeforeEachLoad(`delete window.PushManager; navigator.standalone = true`) // as on an iPhone
		tab.Reload()
		tab.Click(".me", "Gus")
		tab.Await("p", "Create an account above first")
		look(tab, "guest-on-iphone")

		tab.Go("about:blank")
		tab.Go(fmt.Sprint(v.edge.URL, "/", v.operate(t, "users/"+ada.ID+"/reset", nil)["path"]))
		tab.Await("[role=note]", "plays as the guest Gus")
		look(tab, "reset-beside-guest")
		tab.Type("[name=password]", "remembered\r")
		tab.Click(".me", "Ada")
		tab.Press("Sign out")
		tab.Await("small", "That guest is still there")
		tab.Await("button", "Carry on as the guest Gus")
		look(tab, "guest-aside")
		tab.Press("Carry on as the guest Gus")
		tab.Await(".yours li", "with Bo")

		tab.Go("about:blank")
		tab = v.phoneOf(b, v.root)
		tab.Expect("WebSocket connection to")
		tab.Expect("ERR_CONNECTION")
		tab.Click(".me", "Root")
		v.edge.Kill()
		tab.Press("Sign out everywhere")
		tab.Await(".toast", "No Moonhall server answers")
		tab.Press("Dismiss")
		tab.Press("Sign out")
		tab.Await(".entrance", "")
		tab.Await(".toast", "signed out on this device")
		equal(t, "a token is kept", browser.Eval[bool](tab, `"moonhall:token:/" in localStorage`), false)
		look(tab, "signed-out-offline")
	})
}
