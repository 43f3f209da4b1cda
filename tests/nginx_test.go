package tests

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// The files in deploy/ are run as they are, but for their ports and paths.
func TestDeploymentExampleWorksBehindNginx(t *testing.T) {
	nginx := need.Program(t, "nginx", "/usr/sbin/nginx")
	server := halltest.Start(t, "serve", "--config", "../deploy/moonhall.toml", "--signup-rate", "1/1h")
	folder, trust := certificate(t)
	example, err := os.ReadFile("../deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	front := halltest.FreeAddr(t)
	site := strings.NewReplacer(
		"listen 443", "listen "+front, "http://127.0.0.1:8080", strings.TrimSuffix(server.URL, "/play"),
		"/etc/ssl/moonhall/fullchain", folder+"/cert", "/etc/ssl/moonhall/privkey", folder+"/key",
	).Replace(string(example))
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %s;\n", kind, folder)
	}
	halltest.Write(t, folder+"/nginx.conf", "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"+site+"}")
	proxy := exec.Command(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	proxy.Stderr = t.Output()
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = proxy.Process.Kill(), proxy.Wait() }()
	halltest.Eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", front)
		return err == nil && conn.Close() == nil
	})

	from := func(address byte) *http.Client {
		dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, address)}}
		return &http.Client{Transport: &http.Transport{TLSClientConfig: trust, DialContext: dialer.DialContext, DisableKeepAlives: true}}
	}
	var statuses []int
	for _, address := range []byte{2, 2, 3} {
		request, _ := http.NewRequest("POST", "https://"+front+"/play/api/guest", strings.NewReader(`{"name":"a"}`))
		request.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", len(statuses))) // which must not be believed
		response, err := from(address).Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		statuses = append(statuses, response.StatusCode)
	}
	if fmt.Sprint(statuses) != "[200 429 200]" {
		t.Errorf("sign-ups from two addresses got %v", statuses)
	}

	conn, response, err := (&websocket.Dialer{TLSClientConfig: trust}).Dial("wss://"+front+"/play/ws", http.Header{"Origin": {"https://" + front}})
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	defer conn.Close()
	var reply object
	token := server.SignUp("/api/guest", object{"name": "b"}).Token
	if conn.WriteJSON(object{"type": "hello", "token": token}) != nil || conn.ReadJSON(&reply) != nil || reply["type"] != "welcome" {
		t.Errorf("through nginx came %v", reply)
	}
}
