package halltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// ChatService stands in for Discord and Slack on loopback.
type ChatService struct {
	t testing.TB
	// URL is for --push-services.
	URL string
	// Status is its answer; 0 leaves a request hanging.
	Status atomic.Int32
	posts  chan string
}

// StartChatService answers 200 until it is told otherwise.
func StartChatService(t testing.TB) *ChatService {
	c := &ChatService{t: t, posts: make(chan string, 100)}
	c.Status.Store(http.StatusOK)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		status := c.Status.Load()
		if !json.Valid(body) || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("a post is not JSON: %s", body)
		}
		c.posts <- r.URL.RequestURI() + " " + string(body)
		if status == 0 {
			<-r.Context().Done()
			return
		}
		w.WriteHeader(int(status))
	}))
	t.Cleanup(listener.Close)
	c.URL = listener.URL
	return c
}

// Expect waits for the next post, whose path and body must have some texts and no player's name.
func (c *ChatService) Expect(texts ...string) {
	c.t.Helper()
	select {
	case post := <-c.posts:
		for _, text := range texts {
			if !strings.Contains(post, text) || strings.Contains(post, "everyone") {
				c.t.Fatalf("expected %s, and no name, in %s", text, post)
			}
		}
	case <-time.After(Patience):
		c.t.Fatal("no post came")
	}
}

// PostedGame is the folder for PostAlerts.
func PostedGame() map[string]string {
	return map[string]string{
		"pick/lang/zh.json": `{"Pick": "挑选"}`,
		"pick/game.lua": `return { title = "Pick", players = 2, daily = true, play = function(room)
			for _, p in ipairs(room.players) do p:ask({ name = "n", choices = { 1 }, timeout = 60 }) end
		end }`,
	}
}

// PostAlerts has one player's turn posted as to Discord, in Chinese, and the other's end as to Slack.
// restart, unless nil, stops a server during the first post, and returns the hall that is left.
func PostAlerts(t *testing.T, chat *ChatService, restart func() Hall, halls ...Hall) {
	hall := halls[len(halls)-1]
	ann, bo := halls[0].Guest("@everyone"), hall.Guest("*everyone*")
	set := func(user User, path, query string) {
		r := hall.HTTP("POST", "/api/me/webhook"+query, user.Token, Object{"url": chat.URL + path + "\n", "page": "https://hall.test/"})
		if r.Status != http.StatusOK || strings.Contains(r.Body, "SECRET") {
			t.Fatal(r.Body)
		}
	}
	set(ann.User, "/services/T/B/SECRET", "")
	set(bo.User, "/api/webhooks/1/SECRET", "?lang=zh-CN")
	roomID := ann.OK("create", Object{"game": "pick", "turn_seconds": 2 * 86400})["room_id"].(string)
	bo.OK("join", Object{"room_id": roomID})
	bo.AwaitState("playing")
	bo.OK("away", nil)
	if restart != nil {
		chat.Status.Store(0)
	}
	ann.Answer(1)
	ann.OK("away", nil)
	turn := []string{"/api/webhooks/1/SECRET?wait=true ", `**挑选**\n轮到你了。剩余时间：2 天。`, "https://hall.test/#/room/" + roomID, `"parse":[]`}
	chat.Expect(turn...)
	if restart != nil {
		chat.Status.Store(http.StatusOK)
		hall = restart()
		chat.Expect(turn...)
	}

	bo = hall.Connect(bo.User)
	bo.OK("join", Object{"room_id": roomID})
	bo.Ask()
	chat.Status.Store(http.StatusGone)
	bo.Answer(1)
	chat.Expect("/services/T/B/SECRET ", `"text":"Pick\nThe game is over."`, "|Open the game")
	Eventually(t, "the webhook that is gone is dropped", func() bool {
		return strings.Contains(hall.HTTP("GET", "/api/me/webhook", ann.Token, nil).Body, `"service":""`)
	})
}
