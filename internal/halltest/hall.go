package halltest

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/newstore"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// Object is a JSON object.
type Object = map[string]any

// Hall is a server as its clients see it.
type Hall struct {
	T   testing.TB
	URL string // with no slash at the end
}

// Embedded is a server in the test's own process.
type Embedded struct {
	Hall
	Engine *engine.Engine
	Server *server.Server
	Data   string
	Log    *Log
}

// Embed serves the games in a folder, or with "" the examples, under the default
// settings as adjust, unless nil, changes them.
func Embed(t testing.TB, games string, adjust func(*engine.Config, *server.Settings)) *Embedded {
	t.Helper()
	source := bundle.FS(examples.Games)
	if games != "" {
		source = bundle.Dir(games)
	}
	config, settings, log := engine.DefaultConfig(source, newstore.SQLite(t)), server.DefaultSettings(), &Log{}
	config.Logger = slog.New(slog.NewTextHandler(log, nil))
	if adjust != nil {
		adjust(&config, &settings)
	}
	e, err := engine.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	handler := server.New(e, settings)
	listener := httptest.NewServer(handler)
	t.Cleanup(func() {
		listener.Close()
		if err := e.Close(); err != nil {
			t.Error(err)
		}
		handler.Close()
	})
	return &Embedded{Hall{t, listener.URL + settings.PathPrefix()}, e, handler, config.Data, log}
}

// Games writes files, by slash path, into a new folder.
func Games(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		Write(t, filepath.Join(folder, name), content)
	}
	return folder
}

// Write saves a file, and makes its folder.
func Write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Response is an HTTP response. JSON is nil unless the body is an object.
type Response struct {
	Status int
	Body   string
	JSON   Object
}

// HTTP sends a request with a bearer token, unless "", and a body as JSON, unless nil.
func (h Hall) HTTP(method, path, token string, body any) Response {
	h.T.Helper()
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, h.URL+path, bytes.NewReader(encoded))
	if err != nil {
		h.T.Fatal(err)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return h.Do(request)
}

// Do sends any request.
func (h Hall) Do(request *http.Request) Response {
	h.T.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		h.T.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		h.T.Fatal(err)
	}
	result := Response{Status: response.StatusCode, Body: string(body)}
	_ = json.Unmarshal(body, &result.JSON)
	return result
}

// User is someone who has signed up.
type User struct{ ID, Name, Token string }

// SignUp posts to /api/guest, /api/register or /api/login, which must succeed.
func (h Hall) SignUp(path string, body Object) User {
	h.T.Helper()
	response := h.HTTP("POST", path, "", body)
	if response.Status != http.StatusOK {
		h.T.Fatalf("%s: %d %s", path, response.Status, response.Body)
	}
	user := response.JSON["user"].(Object)
	return User{user["id"].(string), user["name"].(string), response.JSON["token"].(string)}
}

// Guest signs a new guest up and connects them.
func (h Hall) Guest(name string) *Client {
	h.T.Helper()
	return h.Connect(h.SignUp("/api/guest", Object{"name": name}))
}

// MyGames is what GET /api/me/games says, or nothing if it refuses.
func (h Hall) MyGames(user User) (mine wire.MyGames) {
	h.T.Helper()
	_ = json.Unmarshal([]byte(h.HTTP("GET", "/api/me/games", user.Token, nil).Body), &mine)
	return mine
}

// Table seats new guests in a room made by create's fields, and starts its game.
// Each client has had its first step.
func (h Hall) Table(players int, create Object) []*Client {
	h.T.Helper()
	clients := make([]*Client, players)
	for i := range clients {
		clients[i] = h.Guest("Player " + string(rune('A'+i)))
	}
	Seat(create, clients...)
	return clients
}

// Seat is Table for clients that are already there.
func Seat(create Object, clients ...*Client) {
	clients[0].t.Helper()
	roomID := clients[0].OK("create", create)["room_id"]
	for _, c := range clients[1:] {
		c.OK("join", Object{"room_id": roomID, "password": create["password"]})
		c.OK("ready", Object{"ready": true})
	}
	clients[0].OK("start", nil)
	for _, c := range clients {
		c.Until("the first step", func() bool { return c.View != nil })
	}
}
