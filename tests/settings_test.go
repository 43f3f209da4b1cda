package tests

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
)

func configFile(t *testing.T, content string) string {
	return filepath.Join(halltest.Games(t, map[string]string{"moonhall.toml": content}), "moonhall.toml")
}

func TestFlagsComeBeforeTheEnvironmentAndThatBeforeTheFile(t *testing.T) {
	file := configFile(t, "\ufeff# as Notepad saves it\r\n\r\nprefix = \"/file\"\r\nmax_rooms = 1\r\nbot-pause = \"1ms\"\r\n"+
		"origins = [\"https://a.example\"]\r\ntrusted_proxies = [\"127.0.0.1\", \"10.0.0.0/8\"]\r\nsignup_rate = \"2/1h\"\r\nlog_json = true\r\n")
	prefix := func(args ...string) string {
		server := halltest.Start(t, append([]string{"serve"}, args...)...)
		server.Guest("a").OK("create", object{"game": "gomoku"})
		server.Guest("b").Refused("full", "create", object{"game": "gomoku"})
		if third := server.HTTP("POST", "/api/guest", "", object{"name": "c"}); third.Status != 429 || !strings.HasPrefix(server.Log(), `{"time"`) {
			t.Errorf("the file was not heeded: %s\n%s", third.Body, server.Log())
		}
		return filepath.Base(server.URL)
	}
	got := prefix("--config", file)
	t.Setenv("MOONHALL_CONFIG", file)
	t.Setenv("MOONHALL_PREFIX", "/env")
	got += " " + prefix() + " " + prefix("--prefix", "/flag")
	if got != "file env flag" {
		t.Error(got)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	serve := []string{"serve", "--addr", "127.0.0.1:0", "--data", filepath.Join(t.TempDir(), "unused.db")}
	for content, cause := range map[string]string{
		"max_room = 5":              `unknown key "max_room"; did you mean "max_rooms"?`,
		"[hall]\nmax_rooms = 5":     `unknown key "hall"`,
		"\nmax_rooms = five":        "line 2",
		`max_rooms = "five"`:        "max-rooms",
		`origins = ["example.com"]`: "a scheme and a host",
		"max_rooms = -1":            "max-rooms must be above 0",
		"retention = 30":            "retention",
		`chat_rate = "fast"`:        "not a rate such as",
		`trusted_proxies = ["lan"]`: "trusted-proxies",
		`tls_cert = "cert.pem"`:     "tls-key",
	} {
		command(t, false, cause, append(serve, "--config", configFile(t, content))...)
	}
	command(t, false, "missing.toml", append(serve, "--config", "missing.toml")...)
	command(t, false, "no such file", append(serve, "missing-folder")...)
	command(t, false, "found no game", append(serve, t.TempDir())...)
	command(t, false, "game.lua:1", append(serve, halltest.Games(t, map[string]string{"game.lua": "return {{"}))...)
}

// certificate writes a cert.pem and key.pem for loopback, and returns a client's
// trust in them.
func certificate(t *testing.T) (string, *tls.Config) {
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, _ := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	folder := halltest.Games(t, map[string]string{
		"cert.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})),
		"key.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	})
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AddCert(donor.Certificate())
	return folder, trust
}

func TestTLSAndDiagnostics(t *testing.T) {
	folder, trust := certificate(t)
	private := halltest.FreeAddr(t)
	server := halltest.Start(t, "serve", "--tls-cert", folder+"/cert.pem", "--tls-key", folder+"/key.pem", "--diagnostics-addr", private)

	conn, response, err := (&websocket.Dialer{TLSClientConfig: trust}).Dial("wss"+strings.TrimPrefix(server.URL, "https")+"/ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	defer conn.Close()
	var reply object
	if conn.WriteJSON(object{"type": "rooms"}) != nil || conn.ReadJSON(&reply) != nil || reply["message"] != "say hello first" {
		t.Errorf("over TLS came %v", reply)
	}
	metrics := halltest.Hall{T: t, URL: "http://" + private}.HTTP("GET", "/metrics", "", nil)
	if metrics.Status != http.StatusOK || !strings.Contains(metrics.Body, "moonhall_connections 1") {
		t.Error(metrics.Body)
	}
}

func TestAdminRoleComesOnlyFromTheCommandLine(t *testing.T) {
	server := halltest.Start(t, "serve", "--log-level", "debug")
	server.SignUp("/api/guest", object{"name": "Visitor"})
	user := server.SignUp("/api/register", object{"name": "Root", "password": "a long password"})
	status := func() int { return server.HTTP("GET", "/api/admin/stats", user.Token, nil).Status }
	before := status()
	command(t, false, "no account named", "admin", "grant", "Visitor", "--data", server.Data)
	command(t, true, "Root is now an admin", "admin", "grant", "root", "--data", server.Data)
	granted := status()
	command(t, true, "no longer", "admin", "revoke", "root", "--data", server.Data)
	if after := status(); before != 403 || granted != 200 || after != 403 {
		t.Errorf("%d, %d and %d", before, granted, after)
	}
	server.Stop()
	stored, _ := os.ReadFile(server.Data)
	for _, secret := range []string{user.Token, "a long password"} {
		if strings.Contains(server.Log()+string(stored), secret) {
			t.Errorf("%q is in the log or the store", secret)
		}
	}
}
