package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func diagnostics(hall *halltest.Embedded, path string) string {
	recorder := httptest.NewRecorder()
	hall.Server.Diagnostics().ServeHTTP(recorder, httptest.NewRequest("GET", path, nil))
	return recorder.Body.String()
}

func post(hall *halltest.Embedded, path, body string, header http.Header) halltest.Response {
	request, _ := http.NewRequest("POST", hall.URL+path, strings.NewReader(body))
	request.Header = header
	return hall.Do(request)
}

func TestClassroomBehindOneAddressIsNotRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("hashes 80 passwords")
	}
	hall := serve(t, nil)
	var pupils sync.WaitGroup
	for i := range 40 {
		pupils.Go(func() {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				own := halltest.Hall{T: t, URL: hall.URL}
				own.Guest("Alex").OK("queue", gomoku)
				account := object{"name": fmt.Sprint("学生 ", i), "password": "long enough"}
				own.SignUp("/api/register", account)
				own.Connect(own.SignUp("/api/login", account)).OK("chat", object{"text": "hello"})
			})
		})
	}
	pupils.Wait()
}

func TestBurstsOfSignUpsAndLoginsAreRefused(t *testing.T) {
	hall := serve(t, func(s *server.Settings) {
		s.SignupRate, s.LoginRate = server.Rate{Count: 5, Period: time.Hour}, server.Rate{Count: 6, Period: time.Hour}
		s.GuessRate = server.Rate{Count: 3, Period: time.Hour}
	})
	expect := func(times, status int, cause, path string, body object) {
		t.Helper()
		for range times {
			if r := hall.HTTP("POST", path, "", body); r.Status != status || !strings.Contains(r.Body, cause) {
				t.Fatalf("%s: %d %s", path, r.Status, r.Body)
			}
		}
	}
	expect(1, 200, "token", "/api/register", object{"name": "owner", "password": "long enough"})
	expect(4, 200, "token", "/api/guest", object{"name": "guest"})
	expect(2, 429, "sign-ups from your address: the limit is 5 in 1h", "/api/guest", object{"name": "guest"})
	expect(3, 401, "wrong name or password", "/api/login", object{"name": "owner", "password": "a guess"})
	expect(2, 429, "wrong passwords", "/api/login", object{"name": "OWNER", "password": "long enough"})
	for i := range 3 {
		expect(1, 401, "wrong name or password", "/api/login", object{"name": fmt.Sprint(i), "password": "a guess"})
	}
	expect(1, 429, "logins from your address", "/api/login", object{"name": "another", "password": "a guess"})
}

func TestForwardedAddressesAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	loopback := []server.Network{{Prefix: netip.MustParsePrefix("127.0.0.0/8")}}
	for _, c := range []struct {
		proxies       []server.Network
		first, second string
		sameClient    bool
	}{
		{nil, "192.0.2.1", "192.0.2.2", true},
		{loopback, "192.0.2.1", "192.0.2.2", false},
		{loopback, "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", true}, // the client wrote the first
		{loopback, "192.0.2.1, 127.0.0.2", "192.0.2.2, 127.0.0.2", false},
		{loopback, "2001:db8::1", "2001:db8::2", true},
		{loopback, "192.0.2.1:5000", "192.0.2.2:5000", false},
		{loopback, "192.0.2.1:5000", "192.0.2.1:6000", true},
		{loopback, "[2001:db8:1::1]:5000", "[2001:db8:2::1]", false},
	} {
		hall := serve(t, func(s *server.Settings) {
			s.TrustedProxies, s.SignupRate = c.proxies, server.Rate{Count: 1, Period: time.Hour}
		})
		post(hall, "/api/guest", `{"name":"a"}`, http.Header{"X-Forwarded-For": {c.first}})
		if r := post(hall, "/api/guest", `{"name":"a"}`, http.Header{"X-Forwarded-For": {c.second}}); (r.Status == 429) != c.sameClient {
			t.Errorf("%+v: %d", c, r.Status)
		}
	}
}

func TestBadBodiesNameTheirCause(t *testing.T) {
	hall := serve(t, nil)
	for body, cause := range map[string]string{
		`name=a`: "not valid JSON", `{"name":1}`: "name must be a string", `{"nick":"a"}`: "nick", `{}`: "cannot be empty",
		"{\"name\":\"\xff\"}": "UTF-8", strings.Repeat(" ", 5000): "over the limit of 4096 bytes",
	} {
		if r := post(hall, "/api/guest", body, nil); r.Status/100 != 4 || !strings.Contains(r.Body, cause) {
			t.Errorf("%.20q got %d %s", body, r.Status, r.Body)
		}
	}
}

func TestEverythingIsServedUnderAPrefix(t *testing.T) {
	hall := serve(t, func(s *server.Settings) { s.Prefix = "play/" })
	hall.Table(2, gomoku)
	root := halltest.Hall{T: t, URL: strings.TrimSuffix(hall.URL, "/play")}
	if health, games := root.HTTP("GET", "/healthz", "", nil), root.HTTP("GET", "/api/games", "", nil); health.Status != 200 || games.Status != 404 {
		t.Errorf("outside the prefix: %d and %d", health.Status, games.Status)
	}
}
