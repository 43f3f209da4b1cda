package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

const webhookSecret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"

func TestABackEndHearsOfANoShowAndOfADeletion(t *testing.T) {
	var heard halltest.Log
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var event struct{ Type, Data json.RawMessage }
		_ = json.NewDecoder(r.Body).Decode(&event)
		_, _ = heard.Write(slices.Concat(event.Type, event.Data))
	}))
	t.Cleanup(receiver.Close)
	hall, studio, ann, bo := newStudio(t, func(config *engine.Config, _ *server.Settings) {
		config.Webhooks.Webhook, config.Webhooks.WebhookSecret = receiver.URL, []string{webhookSecret}
	})
	match := studio.Duel("missed", ann, bo, nil)
	hall.Connect(ann).OK("leave", nil)
	hall.Expect(200, bo, "delete", nil)
	match.State, match.Absent = "called_off", []string{ann.ID}
	calledOff, _ := json.Marshal(match)
	for _, want := range []string{`"called_off"` + string(calledOff), `"user_deleted"{"user_id":"` + bo.ID + `"}`} {
		halltest.Eventually(t, want, func() bool { return strings.Contains(heard.String(), want) })
	}
}
