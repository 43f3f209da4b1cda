package devserver_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/devserver"
)

// status asks the test's own server for a path, with headers as names and values
// in turn. A path that ends in "ws" is asked for as a WebSocket.
func status(t *testing.T, hall halltest.Hall, path string, headers ...string) int {
	t.Helper()
	request, err := http.NewRequest("GET", hall.URL+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(path, "ws") {
		headers = append(headers, "Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	return response.StatusCode
}

func admits(t *testing.T, want bool, hall halltest.Hall, paths []string, headers ...string) {
	t.Helper()
	for _, path := range paths {
		got := status(t, hall, path, headers...)
		if want && got != http.StatusOK && got != http.StatusSwitchingProtocols || !want && got != http.StatusForbidden {
			t.Errorf("%s with %q got %d", path, headers, got)
		}
	}
}

var everywhere = []string{"/workbench/", "/workbench/main.js", "/workbench/ws", "/", "/ws", "/api/games", "/healthz"}

func TestDevAnswersOnlyToLocalHostsAndItsOwnPages(t *testing.T) {
	diagnostics := halltest.FreeAddr(t)
	dev := halltest.Start(t, "dev", "--diagnostics-addr", diagnostics)
	hall := dev.Hall
	for _, host := range []string{"localhost", "LocalHost:8080", "127.0.0.1:8080", "[::1]:8080"} {
		admits(t, true, hall, everywhere, "Host", host, "Origin", "http://"+host)
	}
	// After DNS rebinding, a page and its requests agree on a name that is not ours.
	for _, host := range []string{
		"rebound.example", "rebound.example:8080", "localhost.rebound.example", "127.0.0.1.rebound.example:8080",
		"notlocalhost", "localhost:8080.rebound.example", "0.0.0.0:8080", "192.0.2.1",
	} {
		admits(t, false, hall, everywhere, "Host", host, "Origin", "http://"+host, "X-Forwarded-Host", "localhost")
		admits(t, false, halltest.Hall{URL: "http://" + diagnostics}, []string{"/metrics"}, "Host", host)
	}
	admits(t, true, halltest.Hall{URL: "http://" + diagnostics}, []string{"/metrics"})
	for _, origin := range []string{"http://other.example", "http://127.0.0.1:1", "null"} {
		admits(t, false, hall, everywhere, "Origin", origin)
	}
	dev.AwaitLog("--allow-hosts adds names")
	dev.AwaitLog("origin=http://other.example")
	admits(t, false, hall, everywhere, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script")
	admits(t, true, hall, []string{"/workbench/"}, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
}

func TestFlagsWidenWhoIsAnswered(t *testing.T) {
	hall := halltest.Start(t, "dev", "--allow-remote", "--allow-hosts", "tunnel.example", "--origins", "http://client.example").Hall
	admits(t, true, hall, everywhere, "Host", "tunnel.example:443")
	admits(t, true, hall, everywhere, "Host", "192.0.2.1:8080")
	admits(t, false, hall, everywhere, "Host", "rebound.example")
	admits(t, true, hall, []string{"/ws", "/api/games"}, "Origin", "http://client.example")
	admits(t, false, hall, []string{"/workbench/ws"}, "Origin", "http://client.example")
}

func TestDevListensOnlyOnLoopback(t *testing.T) {
	for addr, local := range map[string]bool{
		"127.0.0.1:1": true, "[::1]:1": true, "localhost:1": true, ":1": false, "0.0.0.0:1": false, "[::]:1": false, "192.0.2.1:1": false, "name.example:1": false,
	} {
		if err := (devserver.Guard{}).CheckAddr(addr); (err == nil) != local {
			t.Errorf("%s: %v", addr, err)
		}
		if err := (devserver.Guard{AllowRemote: true}).CheckAddr(addr); err != nil {
			t.Errorf("%s with --allow-remote: %v", addr, err)
		}
	}
	// The store cannot be opened, so even a faulty check would start no server.
	data := filepath.Join(os.DevNull, "moonhall.db")
	for _, flag := range []string{"--addr", "--diagnostics-addr"} {
		if output, err := halltest.Run(t, "dev", "--data", data, flag, "0.0.0.0:0"); err == nil || !strings.Contains(output, flag+": 0.0.0.0:0 is not a loopback") {
			t.Errorf("%s: %v\n%s", flag, err, output)
		}
	}
}

func TestServeHasNoWorkbench(t *testing.T) {
	server := halltest.Start(t, "serve")
	files, err := os.ReadDir("static")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	paths := []string{"/workbench", "/workbench/", "/workbench/ws"}
	for _, file := range files {
		paths = append(paths, "/workbench/"+file.Name(), "/static/"+file.Name())
	}
	for _, path := range paths {
		if got := status(t, server.Hall, path); got != http.StatusNotFound {
			t.Errorf("%s got %d", path, got)
		}
	}
	if made, _ := filepath.Glob(filepath.Join(filepath.Dir(server.Data), "*workbench*")); len(made) > 0 {
		t.Error("serve made ", made)
	}
}
