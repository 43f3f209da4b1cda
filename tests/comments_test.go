package tests

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestCommentsOutlastACrashButNotTheirWriter(t *testing.T) {
	data := filepath.Join(t.TempDir(), "moonhall.db")
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"coin/game.lua": halltest.CommentedGame}), "--data", data)
	halltest.LeaveComments(t, data, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)

	page := filepath.Join(t.TempDir(), "report.html")
	if report := stats(t, "coin", "--data", data, "--html", page); len(report.Commented) != 1 || !strings.Contains(read(t, page), "太短了 &lt;b&gt;") {
		t.Error(report.Commented, read(t, page))
	}
	file, _ := os.ReadFile(data)
	log, _ := os.ReadFile(data + "-wal")
	if stored := append(file, log...); bytes.Contains(stored, []byte("never got a turn")) || bytes.Contains(stored, []byte("月月")) || !bytes.Contains(stored, []byte("Too short")) {
		t.Error("the store's files have the wrong comments")
	}
}

func TestAGameThatDoesNotAskTakesCommentsOnlyWhileItIsShared(t *testing.T) {
	folder := halltest.Games(t, map[string]string{"coin/game.lua": strings.Replace(halltest.CommentedGame, "comments = true,", "", 1)}) + "/coin"
	command(t, false, "play in the hall of moonhall dev first", "stats", folder)
	for status, flags := range map[int][]string{
		http.StatusForbidden: nil,
		http.StatusOK:        {"--share", "--share-addr", halltest.FreeAddr(t), "--chat-rate", "1/1h"},
	} {
		devIn(t, folder, flags, func(addr, _ string) {
			hall := halltest.Hall{T: t, URL: "http://" + addr}
			ann := hall.Table(2, object{"game": "coin"})[0]
			ann.Answer("Heads")
			ann.AwaitState("finished")
			say := func() int {
				return hall.HTTP("POST", "/api/comments/"+ann.Room.GameID, ann.Token, object{"text": "More coins"}).Status
			}
			offered := strings.Contains(hall.HTTP("GET", "/api/games", "", nil).Body, `"comments":true`)
			if got := say(); got != status || offered != (status == http.StatusOK) {
				t.Errorf("with %v: status %d, offered %v", flags, got, offered)
			}
			if offered && say() != http.StatusTooManyRequests {
				t.Error("comments are not held to the rate of chat")
			}
		})
	}
	command(t, true, "seat 1: More coins", "stats", folder)
}
