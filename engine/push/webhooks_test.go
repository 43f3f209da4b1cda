package push

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// This only reads addresses, and sends nothing.
func TestOnlyWebhooksAreTaken(t *testing.T) {
	hooks := Webhooks{&Sender{operators: mustParseServices("http://127.0.0.1:9000")}}
	for address, want := range map[string]*chatFormat{
		"https://discord.com/api/webhooks/12/a-B_c":              &discord,
		"https://ptb.discord.com/api/v10/webhooks/12/a":          &discord,
		"https://discord.com/api/webhooks/12/a?thread_id=3":      &discord,
		"https://hooks.slack.com/services/T1/B2/c":               &slack,
		"http://127.0.0.1:9000/api/webhooks/12/a":                &discord,
		"http://127.0.0.1:9000/hook":                             &slack,
		"http://127.0.0.1:9001/api/webhooks/12/a":                nil,
		"http://discord.com/api/webhooks/12/a":                   nil,
		"https://discord.com:8443/api/webhooks/12/a":             nil,
		"https://discord.com/api/users/@me":                      nil,
		"https://discord.com/api/webhooks/12/a/../../../invites": nil,
		"https://discord.com/api/webhooks/12/%2e%2e":             nil,
		"https://discord.com/services/T1/B2/c":                   nil,
		"https://discord.com.example.org/api/webhooks/12/a":      nil,
		"https://discord.com@example.org/api/webhooks/12/a":      nil,
		"https://hooks.slack.com/api/webhooks/12/a":              nil,
		"https://fcm.googleapis.com/services/T1/B2/c":            nil,
		"": nil,
	} {
		if hooks.formatOf(address) != want {
			t.Error(address)
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	post := Post{Title: "@everyone\n# [a](https://x.test) <@1> <!here> *b* & :c:", Text: "Go.", Link: "https://hall.test/#/room/1", Label: "Open"}
	const forSlack = `"@everyone # [a](https://x.test) &lt;@1&gt; &lt;!here&gt; *b* &amp; :c:\nGo."`
	for format, want := range map[*chatFormat]string{
		&discord: `{"allowed_mentions":{"parse":[]},"content":"**\\@` + "\u200b" + `everyone \\# \\[a\\]\\(https\\:\\/\\/x.test\\) \\<\\@` + "\u200b" +
			`1\\> \\<!here\\> \\*b\\* & \\:c\\:**\nGo.\n<https://hall.test/#/room/1>","flags":4}`,
		&slack: `{"blocks":[{"text":{"emoji":false,"text":` + forSlack + `,"type":"plain_text"},"type":"section"},` +
			`{"text":{"text":"<https://hall.test/#/room/1|Open>","type":"mrkdwn","verbatim":true},"type":"section"}],` +
			`"mrkdwn":false,"text":` + forSlack + `,"unfurl_links":false,"unfurl_media":false}`,
	} {
		var body strings.Builder
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(format.body(post)); err != nil || body.String() != want+"\n" {
			t.Errorf("got  %swant %s", body.String(), want)
		}
	}
}

func TestEachAnswerOfAWebhookHasItsOutcome(t *testing.T) {
	const atDiscord, atSlack = "https://a.push.test/api/webhooks/1/SECRET", "https://a.push.test/services/T/B/SECRET"
	withService(t, "", func(t *testing.T, s *service) {
		if err := s.store.CreateUser(store.User{Identity: store.Identity{ID: "ann", Guest: true}}, "", store.Token{Hash: "a"}); err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			url     string
			status  int
			words   string
			want    Outcome
			dropped bool
		}{
			{atDiscord, 200, "{}", Outcome{}, false}, {atSlack, 307, "", Outcome{}, false}, {atSlack, 403, "action_prohibited at SECRET", Outcome{}, false},
			{atDiscord, 429, "", Outcome{true, 7 * time.Second}, false}, {atSlack, 500, "", Outcome{true, 7 * time.Second}, false},
			{atDiscord, 404, "", Outcome{}, true}, {atDiscord, 401, "", Outcome{}, true},
			{atSlack, 410, "channel_is_archived", Outcome{}, true}, {atSlack, 403, "invalid_token", Outcome{}, true},
		} {
			hook := store.Webhook{UserID: "ann", URL: c.url}
			if err := s.Webhooks().Set(hook); err != nil {
				t.Fatal(err)
			}
			s.jwts, s.answer = nil, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Location", "https://b.push.test/")
				w.Header().Set("Retry-After", "7")
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.words)
			}
			outcome, refusal := s.Webhooks().Send(t.Context(), hook, Post{})
			if outcome.Retry { // it is not sent during the pause
				outcome, refusal = s.Webhooks().Send(t.Context(), hook, Post{})
			}
			_, err := s.store.Webhooks().Of("ann")
			if outcome != c.want || (refusal == nil) != (c.status == 200) || errors.Is(err, store.ErrNotFound) != c.dropped || len(s.jwts) != 1 || s.jwts[0] != "" {
				t.Errorf("%+v: %v, %v, %v, %q", c, outcome, refusal, err, s.jwts)
			}
			time.Sleep(time.Minute)
		}
		if log := s.log.String(); strings.Contains(log, "SECRET") || !strings.Contains(log, "action_prohibited") {
			t.Error(log)
		}
	})
}
