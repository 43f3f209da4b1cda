package webhook

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
)

const secret, otherSecret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "whsec_C2FVsBQIhrscChlQIMV+b5sSYspob7oD"

var quiet = slog.New(slog.DiscardHandler)

func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// verified returns the body of a post that a receiver with a secret would take.
func verified(t testing.TB, secret string, r *http.Request, body []byte) string {
	if err := got(standard.NewWebhook(secret)).Verify(body, r.Header); err != nil {
		t.Errorf("%s is not signed: %v", body, err)
	}
	return string(body)
}

func callAt(t *testing.T, timeout time.Duration, receiver http.HandlerFunc) (json.RawMessage, error) {
	server := httptest.NewServer(receiver)
	defer server.Close()
	sender := got(NewSender(Settings{CallURL: server.URL + "/hidden", WebhookSecret: []string{secret, otherSecret}}, quiet))
	defer sender.Close()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	from := hall.Table{RoomID: "r", GameID: "g", Game: "shop", Users: []string{"ann", ""}}
	return sender.Call(ctx, from, game.Call{Key: "g.0.1", Name: "charge", Args: []byte(`{"coins":5}`)}, 40)
}

func TestACallIsSignedAndRetriedUnderOneID(t *testing.T) {
	posts := make(chan string, 9)
	result, err := callAt(t, time.Minute, func(w http.ResponseWriter, r *http.Request) {
		body := got(io.ReadAll(r.Body))
		verified(t, otherSecret, r, body)
		posts <- r.Header.Get("webhook-id") + " " + verified(t, secret, r, body)
		switch len(posts) {
		case 1:
			panic(http.ErrAbortHandler)
		case 2:
			w.WriteHeader(http.StatusBadGateway)
		default:
			_, _ = io.WriteString(w, "\uFEFF{\"paid\":true}\r\n")
		}
	})
	if string(result) != `{"paid":true}` || err != nil || len(posts) != 3 {
		t.Fatalf("%s, %v after %d posts", result, err, len(posts))
	}
	first := <-posts
	const data = `"data":{"room_id":"r","game_id":"g","game":"shop","users":["ann",""],"name":"charge","args":{"coins":5}}}`
	if !strings.HasPrefix(first, `call_g_0_1 {"type":"call",`) || !strings.HasSuffix(first, data) || <-posts != first || <-posts != first {
		t.Errorf("the first post was %s, or the others differ", first)
	}
}

func TestWhatTheRulesGetOfAnAnswer(t *testing.T) {
	for _, c := range []struct {
		status             int
		body, result, fail string
	}{
		{204, "", "null", ""},
		{200, "OK", "", "the back end's answer is not JSON"},
		{402, `{"error": "not enough coins"}`, "", "not enough coins"},
		{404, "<html>", "", "the back end answered with status 404"},
		{307, "", "", "the back end answered with status 307"},
		{200, strings.Repeat("1", 1<<20), strings.Repeat("1", 41), ""},
		{500, "", "", "charge timed out"},
	} {
		timeout := time.Minute
		if c.status == 500 {
			timeout = 50 * time.Millisecond
		}
		result, err := callAt(t, timeout, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		if string(result) != c.result || (err == nil) != (c.fail == "") || err != nil && err.Error() != c.fail {
			t.Errorf("%d %.20s gave %.50s, %v", c.status, c.body, result, err)
		}
	}
}

func TestBadSettingsAreNamedAndNotQuoted(t *testing.T) {
	for want, settings := range map[string]Settings{
		"--webhook needs --webhook-secret":  {Webhook: "http://127.0.0.1/hidden"},
		"--call-url needs --webhook-secret": {CallURL: "http://127.0.0.1/hidden"},
		"--webhook must be a URL":           {Webhook: "127.0.0.1/hidden", WebhookSecret: []string{secret}},
		"must be whsec_":                    {WebhookSecret: []string{"hidden12"}},
		"and then base64":                   {WebhookSecret: []string{"whsec_hidden!"}},
	} {
		if _, err := NewSender(settings, quiet); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%+v gave %v", settings, err)
		}
	}
}
