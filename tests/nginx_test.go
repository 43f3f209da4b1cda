package tests

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
)

// The files in deploy/ are run as they are, but for their ports and paths.
func TestDeploymentExampleWorksBehindNginx(t *testing.T) {
	server := halltest.Start(t, "serve", "--config", "../deploy/moonhall.toml", "--signup-rate", "1/1h")
	folder, trust := certificate(t)
	front := halltest.BehindNginx(t, folder, server)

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
