package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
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

func TestEachFaultOfACallIsLoggedUnderItsID(t *testing.T) {
	const shop = `return { title = "Shop", players = 1, play = function(room)
		for _, name in ipairs({ "declined", "text", "unsigned", "lost", "hole" }) do room.public[name] = select(2, room:call(name)) end
		for _ = 1, 40 do room:call("lost") end
		room.public.done = true
		room:wait("paid")
	end }`
	var ids sync.Map
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call struct{ Data struct{ Name string } }
		_ = json.NewDecoder(r.Body).Decode(&call)
		name := call.Data.Name
		ids.LoadOrStore(name, r.Header.Get("webhook-id"))
		w.WriteHeader(map[string]int{"declined": 402, "text": 200, "unsigned": 401, "lost": 404, "hole": 200}[name])
		_, _ = io.WriteString(w, map[string]string{
			"declined": `{"error":"no coins"}`, "text": "OK", "unsigned": `{"error":"who?"}`, "hole": `{"left":2,"items":[1,null]}`,
		}[name])
	}))
	t.Cleanup(receiver.Close)
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"shop/game.lua": shop}), func(config *engine.Config, _ *server.Settings) {
		config.Webhooks.CallURL, config.Webhooks.WebhookSecret = receiver.URL, []string{webhookSecret}
	})
	ann := hall.Table(1, object{"game": "shop"})[0]
	ann.Until("the last call", func() bool { return strings.Contains(ann.Transcript(), "done") })
	const hole = `a list cannot hold null, at \"/items/1\"`
	log := hall.Log.String()
	for name, cause := range map[string]string{"text": "not JSON", "unsigned": "status 401", "lost": "status 404", "hole": hole} {
		id, _ := ids.Load(name)
		if !regexp.MustCompile(fmt.Sprint("webhook-id=", id, " .*", regexp.QuoteMeta(cause))).MatchString(log) {
			t.Errorf("the log lacks %v with %s:\n%s", id, cause, log)
		}
	}
	if strings.Contains(log, "declined") || strings.Count(log, "function=lost") > 40 {
		t.Errorf("the log has a refusal, or no limit:\n%s", log)
	}
	woken := hall.HTTP("POST", "/api/service/rooms/"+ann.Room.ID+"/wake", backEndOf(t, hall).Key, object{"name": "paid", "data": object{"items": []any{1, nil}}})
	if !strings.Contains(ann.Transcript(), hole) || woken.Status != 400 || !strings.Contains(woken.Body, hole) {
		t.Error(ann.Transcript(), woken.Body)
	}
}
