package push

import (
	"crypto/ecdh"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// service answers in place of every push service, so no request leaves the process.
type service struct {
	*Sender
	answer http.HandlerFunc
	jwts   []string
	log    strings.Builder
}

func (s *service) RoundTrip(r *http.Request) (*http.Response, error) {
	s.jwts = append(s.jwts, r.Header.Get("Authorization"))
	response := httptest.NewRecorder()
	s.answer(response, r)
	return response.Result(), nil
}

func withService(t *testing.T, contact string, test func(*testing.T, *service)) {
	data, err := store.Open(filepath.Join(t.TempDir(), "store"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	s := &service{answer: func(http.ResponseWriter, *http.Request) {}}
	s.Sender, err = Open(Settings{PushServices: []string{"https://*.push.test"}, PushContact: contact}, data, slog.New(slog.NewTextHandler(&s.log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	s.client.client.Transport = s
	synctest.Test(t, func(t *testing.T) { test(t, s) })
}

func (s *service) send(t *testing.T, endpoint, site string) Outcome {
	key, _ := ecdh.P256().GenerateKey(nil)
	return s.Send(t.Context(), store.Subscription{
		Endpoint: "https://" + endpoint, P256dh: base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes()), Auth: "AAAAAAAAAAAAAAAAAAAAAA", Site: site,
	}, Message{Body: []byte("{}")})
}

func TestEachServiceGetsOneJWTAnHour(t *testing.T) {
	withService(t, "", func(t *testing.T, s *service) {
		s.send(t, "a.push.test/1", "https://example.org")
		s.send(t, "b.push.test/1", "https://example.org")
		time.Sleep(59 * time.Minute)
		s.send(t, "a.push.test/2", "https://example.com")
		time.Sleep(2 * time.Minute)
		s.send(t, "a.push.test/1", "https://example.org")
		if first := s.jwts[0]; s.jwts[1] == first || s.jwts[2] != first || s.jwts[3] == first {
			t.Error(strings.Join(s.jwts, "\n"))
		}
	})
}

func TestTheContactIsAlwaysPublic(t *testing.T) {
	for _, c := range []struct{ contact, site, want string }{
		{"", "https://games.example.org:8443", "https://games.example.org"}, {"", "https://me.github.io", "https://me.github.io"},
		{"", "https://localhost:8080", projectContact}, {"", "https://127.0.0.1", projectContact}, {"", "https://[::1]:80", projectContact},
		{"", "https://app.localhost", projectContact}, {"", "https://nas.local", projectContact}, {"", "https://a_b.com", projectContact},
		{"mailto:op@example.org", "https://localhost", "mailto:op@example.org"}, {"https://example.org/us", "https://a.com", "https://example.org/us"},
	} {
		withService(t, c.contact, func(t *testing.T, s *service) {
			s.send(t, "a.push.test/1", c.site)
			var claims struct{ Sub string }
			payload, _ := base64.RawURLEncoding.DecodeString(strings.Split(s.jwts[0], ".")[1])
			if err := json.Unmarshal(payload, &claims); err != nil || claims.Sub != c.want {
				t.Errorf("%v: %s", c, payload)
			}
		})
	}
	for _, contact := range []string{"op@localhost", "https://localhost", "http://example.org", "nobody"} {
		if _, err := parseContact(contact); err == nil {
			t.Errorf("%q is taken", contact)
		}
	}
}

func TestAThrottledBrowserIsLeftAloneForAsLongAsItsServiceAsks(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		want       time.Duration
	}{
		{429, "120", 2 * time.Minute}, {406, "900", 15 * time.Minute}, {503, "Sat, 01 Jan 2000 01:00:00 GMT", time.Hour}, // synctest begins at that midnight
		{406, "", 0}, {429, "soon", 0}, {429, "-5", 0}, {429, "99999999999999", maxRetryAfter},
	} {
		withService(t, "", func(t *testing.T, s *service) {
			s.answer = func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.status)
			}
			if got := s.send(t, "a.push.test/1", ""); got != (Outcome{Retry: true, After: c.want}) {
				t.Errorf("%v: %+v", c, got)
			}
			s.answer = func(http.ResponseWriter, *http.Request) {}
			if s.send(t, "a.push.test/2", "").Retry || s.send(t, "a.push.test/1", "").After != c.want {
				t.Errorf("%v: another browser was held back, or this one was not", c)
			}
			time.Sleep(c.want)
			if s.send(t, "a.push.test/1", "").Retry {
				t.Errorf("%v: it is still held back", c)
			}
		})
	}
}

func TestTheReasonOfARefusalIsLoggedWithoutTheEndpoint(t *testing.T) {
	withService(t, "", func(t *testing.T, s *service) {
		s.answer = func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-WNS-Error-Description", "wrong key")
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, `{"reason":"BadJwtToken","for":"%s"}`, r.URL)
		}
		outcome, log := s.send(t, "a.push.test/send/SECRET-OF-A-PATH?token=SECRET-OF-A-QUERY", ""), s.log.String()
		if outcome.Retry || !strings.Contains(log, "BadJwtToken") || !strings.Contains(log, "wrong key") || strings.Contains(log, "SECRET") {
			t.Error(outcome, log)
		}
	})
}
