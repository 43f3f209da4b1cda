package web_test

import (
	"crypto/ecdh"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

// standInPushService keeps the browser from asking its maker's.
func standInPushService(endpoint string) string {
	key, _ := ecdh.P256().GenerateKey(nil)
	return fmt.Sprintf(`PushManager.prototype.subscribe = async ({ applicationServerKey }) => (window.serverKey = applicationServerKey,
		{ toJSON: () => ({ endpoint: %q, expirationTime: null, keys: { p256dh: %q, auth: "AAAAAAAAAAAAAAAAAAAAAA" } }) })`,
		endpoint, base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes()))
}

func TestLongAPlayerOptsIntoAlertsOnAnInstallablePage(t *testing.T) {
	needFull(t)
	t.Parallel()
	service := "http://" + halltest.FreeAddr(t)
	hall := halltest.Embed(t, "", func(c *engine.Config, s *server.Settings) { c.Push.PushServices, s.Prefix = []string{service}, "/play" })
	ada := hall.SignUp("/api/register", halltest.Object{"name": "Ada", "password": "long enough"})
	awaitSubscriptions := func(want int) {
		t.Helper()
		halltest.Eventually(t, fmt.Sprint("there are subscriptions: ", want), func() bool {
			subscriptions, _ := hall.Engine.Store().Subscriptions(ada.ID)
			return len(subscriptions) == want
		})
	}
	tab := browser.StartWhole(t).Tab(hall.URL + "/")
	tab.BeforeEachLoad(standInPushService(service + "/ada"))
	tab.AnswerNotifications(false)
	tab.Reload()
	equal(t, "why it cannot be installed", fmt.Sprint(tab.WhyNotInstallable()), "[]")
	signIn := func() {
		tab.Press("Sign in")
		tab.Type("[name=name]", "Ada")
		tab.Type("[name=password]", "long enough\r")
		tab.Click(".me", "Ada")
	}
	signIn()
	tab.Await("p", "Your browser blocks notifications")

	tab.AnswerNotifications(true)
	tab.Reload()
	tab.Await("button", "Tell me when it is my turn")
	tab.Inspect("account-alerts")
	awaitSubscriptions(0)
	tab.Press("Tell me when it is my turn")
	tab.Await("button", "Turn alerts off")
	awaitSubscriptions(1)
	equal(t, "the key", browser.Eval[string](tab, "serverKey"), hall.Engine.PushKey())

	shown := func() string {
		return browser.Eval[string](tab, `navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
			.then((all) => all.map(({ title, body }) => title + ": " + body).sort().join(" | "))`)
	}
	for _, step := range [][2]string{
		{`"kind":"turn","remaining_ms":259199000`, "Gomoku: It is your turn. Your time runs out in 3 days."},
		{`"kind":"reminder","remaining_ms":900000`, "Gomoku: It is still your turn. Your time runs out in 15 minutes."},
		{fmt.Sprint(`"kind":"turn","remaining_ms":259199000,"deadline_at":`, time.Now().Add(5*time.Hour).UnixMilli()), "Gomoku: It is your turn. Your time runs out in 5 hours."},
		{`"kind":"reminder","remaining_ms":900000,"deadline_at":1`, "Gomoku: It is still your turn."},
		{`"kind":"end"`, "Gomoku: The game is over."},
		{`"kind":"rematch"`, "Gomoku: You are asked for a rematch."},
		{`"kind":"offer"`, "Gomoku: You are asked for a rematch. | Gomoku: You have an offer to answer."},
	} {
		halltest.Eventually(t, "the notifications are "+step[1], func() bool {
			tab.Push(`{"room_id":"r","game":"gomoku","title":"Gomoku",` + step[0] + `}`)
			return shown() == step[1]
		})
	}

	// DevTools cannot send this event, so the worker's code runs in the page, on the real registration and caches.
	changeSubscription := func(endpoint string) {
		browser.Eval[bool](tab, standInPushService(endpoint)+`; navigator.serviceWorker.ready.then(async (registration) => {
			const listeners = {}, self = { registration, addEventListener: (type, listener) => (listeners[type] = listener) };
			`+hall.HTTP("GET", "/worker.js", "", nil).Body+`
			await new Promise((waitUntil) => listeners.pushsubscriptionchange({ waitUntil }));
			return true;
		})`)
	}
	changeSubscription(service + "/changed")
	subscriptions, _ := hall.Engine.Store().Subscriptions(ada.ID)
	equal(t, "the endpoint", subscriptions[0].Endpoint, service+"/changed")

	tab.Press("Sign out")
	awaitSubscriptions(0)
	signIn()
	awaitSubscriptions(1)
	tab.Press("Turn alerts off")
	tab.Await("button", "Tell me when it is my turn")
	changeSubscription(service + "/unwanted")
	awaitSubscriptions(0)
}

func TestAnAccountIsResetByAnOperatorsLinkAndDeletedByItsOwner(t *testing.T) {
	t.Parallel()
	hall, b := halltest.Embed(t, "", nil), browser.Start(t)
	hall.SignUp("/api/register", halltest.Object{"name": "Ada", "password": "forgotten"})
	if operator := hall.SignUp("/api/register", halltest.Object{"name": "Op", "password": "long enough"}); hall.Engine.Store().SetAdmin(operator.ID, true) != nil {
		t.Fatal("cannot make an admin")
	}
	admin := b.Stranger(hall.URL + "/#/admin/users")
	admin.Type("[name=name]", "Op")
	admin.Type("[name=password]", "long enough\r")
	admin.Press("Users")
	admin.Press("Reset the password of Ada")
	admin.Press("Make a link")
	link := admin.Read(`[aria-label="Reset link"]`, "value")
	admin.Inspect("admin-reset")

	tab := b.Stranger(link)
	tab.Expect("403")
	tab.Expect("404")
	tab.Await(".tagline", "Choose a new password")
	tab.Inspect("reset")
	tab.Type("[name=password]", "remembered\r")
	tab.Await(".me", "Ada")
	equal(t, "the token is in the address", strings.Contains(browser.Eval[string](tab, "location.href"), "reset"), false)
	tab.Leave(fmt.Sprintf("location.href = %q", link))
	tab.Type("[name=password]", "once more\r")
	tab.Await(".problem", "has been used")

	tab.Click(".me", "Ada")
	tab.Press("Delete my account")
	tab.Type("[name=password]", "a wrong one\r")
	tab.Await(".problem", "password is wrong")
	tab.Inspect("delete-account")
	tab.Type("[name=password]", "remembered\r")
	tab.Await(".toast", "Your account is deleted")
	tab.Await("button", "Enter the hall")
	equal(t, "a login", hall.HTTP("POST", "/api/login", "", halltest.Object{"name": "Ada", "password": "remembered"}).Status, 401)
}
