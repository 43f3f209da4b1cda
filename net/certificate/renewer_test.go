package certificate

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

func TestARateLimitIsToldAndWaitedOutByEveryNode(t *testing.T) {
	var refused atomic.Int32
	authority := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Replay-Nonce", "nonce")
		if r.Method != http.MethodPost {
			fmt.Fprintf(w, `{"newNonce":"http://%[1]s/","newAccount":"http://%[1]s/","newOrder":"http://%[1]s/"}`, r.Host)
			return
		}
		refused.Add(1)
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprint(w, `{"type":"urn:ietf:params:acme:error:rateLimited","detail":"too many from this address"}`)
	}))
	defer authority.Close()
	data, err := store.Open(filepath.Join(t.TempDir(), "store"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	const name = "games.example.test"
	for node := range 2 {
		m := New(Config{Domains: []string{name}, Authority: authority.URL, Store: data, Logger: slog.New(slog.DiscardHandler)})
		r := renewer{Manager: m, domain: m.domains[name]}
		r.step(t.Context())
		_, err := m.Health()
		if wait := r.step(t.Context()); wait < 119*time.Minute || refused.Load() != 1 || !strings.Contains(fmt.Sprint(err), "too many from this address") {
			t.Errorf("node %d waits %v after %d requests, and says: %v", node, wait, refused.Load(), err)
		}
	}
}

func TestOneNodeOrdersAtATimeAndADeadOnesLockEnds(t *testing.T) {
	data, err := store.Open(filepath.Join(t.TempDir(), "store"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	saved := storage{data, "authority"}
	_, dead := saved.lock("name", -time.Minute)
	_, clearing := saved.lock("name", time.Minute)
	release, first := saved.lock("name", time.Minute)
	_, second := saved.lock("name", time.Minute)
	if dead != nil || first != nil || second == nil {
		t.Fatal(dead, clearing, first, second)
	}
	release()
	if _, err := saved.lock("name", time.Minute); err != nil {
		t.Error(err)
	}
}
