package server_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestABodyThatNeverEndsIsNotAnsweredWithSuccess(t *testing.T) {
	hall := serve(t, nil)
	user := hall.SignUp("/api/guest", object{"name": "a"})
	conn, err := net.Dial("tcp", strings.TrimPrefix(hall.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/password HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Length: 99\r\n\r\n{", user.Token)
	_ = conn.(*net.TCPConn).CloseWrite() // this cancels the request's context, as a stall does
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusBadRequest {
		t.Error(response.Status)
	}
}

func TestTheSchemeOfATokenHasAnyCase(t *testing.T) {
	hall := serve(t, nil)
	token := hall.SignUp("/api/guest", object{"name": "a"}).Token
	for _, scheme := range []string{"bearer ", "BEARER  "} {
		if r := post(hall, "/api/rename", `{"name":"b"}`, http.Header{"Authorization": {scheme + token}}); r.Status != 200 {
			t.Errorf("%q: %s", scheme, r.Body)
		}
	}
}

func TestOnlyListedOriginsMayImportTheSDK(t *testing.T) {
	hall := serve(t, func(s *server.Settings) { s.Origins = []string{"https://site.example"} })
	for origin, allowed := range map[string]string{"https://site.example": "https://site.example", "https://other.example": "", "": ""} {
		request, response := httptest.NewRequest("GET", "/sdk/index.js", nil), httptest.NewRecorder()
		request.Header.Set("Origin", origin)
		hall.Server.ServeHTTP(response, request)
		if header := response.Header(); response.Code != 200 || header.Get("Access-Control-Allow-Origin") != allowed || header.Get("Vary") != "Origin" {
			t.Errorf("%q: %d %v", origin, response.Code, header)
		}
	}
}

func TestAnOpenSocketRenewsItsToken(t *testing.T) {
	const lifetime = 4 * time.Second
	hall := halltest.Embed(t, "", func(c *engine.Config, _ *server.Settings) { c.Hall.TokenLifetime = lifetime })
	caller, _ := hall.Engine.Authenticate(hall.Guest("a").Token)
	data, err := store.Visit(hall.Data)
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	beyond := time.Now().Add(lifetime + lifetime/10)
	halltest.Eventually(t, "the token outlasts its first lifetime", func() bool {
		_, _, err := data.UserByToken(caller.TokenHash, beyond)
		return err == nil
	})
}

func TestAPageThatIsRefusedCanReadWhyAndNothingElse(t *testing.T) {
	const origin = "http://localhost:5173"
	hall := serve(t, nil)
	token := hall.SignUp("/api/guest", object{"name": "Ann"}).Token
	for _, route := range hall.Server.Routes() {
		method, path, isRoute := strings.Cut(route, " ")
		if !isRoute || !strings.HasPrefix(path, "/api/") && path != "/ws" {
			continue
		}
		request, response := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
		request.Header = http.Header{"Origin": {origin}, "Authorization": {"Bearer " + token}}
		hall.Server.ServeHTTP(response, request)
		status, body := http.StatusForbidden, "pages from "+origin+" may not"
		if method == http.MethodOptions {
			status, body = http.StatusOK, "{}"
		}
		if response.Code != status || !strings.Contains(response.Body.String(), body) || response.Header().Get("Access-Control-Allow-Origin") != origin {
			t.Errorf("%s: %d %s", route, response.Code, response.Body)
		}
	}
}
