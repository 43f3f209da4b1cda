package server_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/net/site"
)

func TestAlertsArePostedToWebhooks(t *testing.T) {
	t.Parallel()
	chat, other := halltest.StartChatService(t), halltest.StartChatService(t)
	hall := halltest.Embed(t, halltest.Games(t, halltest.PostedGame()), func(config *engine.Config, settings *server.Settings) {
		config.Push.PushServices, settings.WebhookTestRate.Count = []string{chat.URL}, 2
	})
	halltest.PostAlerts(t, chat, nil, hall.Hall)

	cy := hall.Guest("Cy")
	chat.Status.Store(400)
	for _, c := range []struct {
		path string
		body object
		want string
	}{
		{"", object{"url": other.URL + "/SECRET"}, "not the URL of a Discord or Slack webhook"},
		{"", object{"url": chat.URL + "/SECRET", "page": "https://hall.test/|<!here>"}, "page must be"},
		{"/test", nil, "you have no webhook"},
		{"", object{"url": chat.URL + "/SECRET"}, `"language":"en"`},
		{"/test", nil, "with status 400"},
		{"/test", nil, "rate_limited"},
		{"/remove", nil, `"service":""`},
	} {
		if r := hall.HTTP("POST", "/api/me/webhook"+c.path, cy.Token, c.body); !strings.Contains(r.Body, c.want) || strings.Contains(r.Body, "SECRET") {
			t.Errorf("%+v: %s", c, r.Body)
		}
	}
	if strings.Contains(hall.Log.String(), "SECRET") {
		t.Error(hall.Log.String())
	}
}

func TestATestPostHasTheSitesName(t *testing.T) {
	t.Parallel()
	chat := halltest.StartChatService(t)
	hall := halltest.Embed(t, halltest.Games(t, halltest.PostedGame()), func(config *engine.Config, settings *server.Settings) {
		config.Push.PushServices = []string{chat.URL}
		settings.Site, _ = site.Load(halltest.Games(t, map[string]string{"site.toml": `name = "Harbour"`}))
	})
	ann := hall.SignUp("/api/guest", object{"name": "Ann"})
	hall.HTTP("POST", "/api/me/webhook", ann.Token, object{"url": chat.URL + "/hook"})
	hall.HTTP("POST", "/api/me/webhook/test", ann.Token, nil)
	chat.Expect("Harbour")
}
