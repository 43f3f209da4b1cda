package tests

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// devIn runs moonhall dev in a folder while use has its address and what it printed.
func devIn(t *testing.T, folder string, args []string, use func(addr, printed string)) {
	t.Helper()
	addr := halltest.FreeAddr(t)
	dev := exec.Command(halltest.Binary(t), append([]string{"dev", "--addr", addr}, args...)...)
	dev.Dir = folder
	stdout, _ := dev.StdoutPipe()
	if err := dev.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = dev.Process.Signal(os.Interrupt), dev.Wait() }()
	printed := ""
	for lines := bufio.NewScanner(stdout); !strings.Contains(printed, "Moonhall is at"); printed += lines.Text() + "\n" {
		if !lines.Scan() {
			t.Fatal("dev did not start: ", printed)
		}
	}
	use(addr, printed)
}

func TestTheToolsUseTheFolderTheyAreIn(t *testing.T) {
	folder := newGame(t)
	for _, c := range [][3]string{
		{folder, "moonhall test", `我的 "game": 3 passed`}, {filepath.Dir(folder), "moonhall check", `ok   我的 "game"`},
		{t.TempDir(), "moonhall test --only 'no such test'", "built-in examples"},
	} {
		if output, _ := shell(t, c[0], c[1]); !strings.Contains(output, c[2]) {
			t.Errorf("%s: expected %q in:\n%s", c[1], c[2], output)
		}
	}

	seeds, elsewhere := map[int64]bool{}, t.TempDir()
	for where, args := range map[string][]string{folder: nil, filepath.Dir(folder): nil, elsewhere: {folder}} {
		devIn(t, where, args, func(addr, _ string) {
			socket, response, err := websocket.DefaultDialer.Dial("ws://"+addr+"/workbench/ws", nil)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			defer socket.Close()
			var message struct {
				State struct{ Play struct{ Seed int64 } }
			}
			_ = socket.ReadJSON(&message)
			seeds[message.State.Play.Seed] = true
		})
	}
	if left, _ := os.ReadDir(elsewhere); len(seeds) != 1 || seeds[0] || len(left) > 0 {
		t.Errorf("the seeds were %v, and dev left %v where it was started", seeds, left)
	}
}

func TestSharingOpensOnlyTheHall(t *testing.T) {
	shared := halltest.FreeAddr(t)
	devIn(t, newGame(t), []string{"--share", "--share-addr", shared}, func(own, printed string) {
		if !strings.Contains(printed, "play at http://"+shared+"/") || !strings.Contains(printed, "█▀▀▀▀▀█") {
			t.Error(printed)
		}
		for url, want := range map[string]int{shared + "/": 200, shared + "/workbench/": 404, shared + "/workbench/ws": 404, own + "/workbench/": 200} {
			response, err := http.Get("http://" + url)
			if err != nil {
				t.Fatal(err)
			}
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
			if response.StatusCode != want {
				t.Errorf("%s: %s, want %d", url, response.Status, want)
			}
		}
		friend := halltest.Hall{T: t, URL: "http://" + shared}
		friend.Guest("Friend").OK("create", object{"game": `我的 "game"`})
		home := halltest.Hall{T: t, URL: "http://" + own}
		invitation := home.HTTP("GET", "/api/rooms/r/invitation?page=http://"+own+"/", home.Guest("TV").Token, nil).Body
		if !strings.Contains(invitation, "http://"+shared+"/#/room/r") {
			t.Error("a display on this machine would send phones to ", invitation)
		}
	})
	command(t, false, "give one of them", "dev", "--share", "--allow-remote")
	command(t, false, "one of this machine's addresses", "dev", "--share-addr", ":8080")
}

func TestANewGameCanStartFromAnyExample(t *testing.T) {
	ids, _ := bundle.FS(examples.Games).List()
	games := t.TempDir()
	for _, id := range ids {
		command(t, true, "moonhall dev", "new", "--from", id, filepath.Join(games, "my-"+id))
	}
	command(t, true, "ok   my-chess", "check", "--strict", games)
	command(t, true, " 0 failed", "test", filepath.Join(games, "my-gomoku"))
	command(t, false, "exists already", "new", "--from", "duel", filepath.Join(games, "my-chess"))
	command(t, false, "they are: chess, ", "new", "--from", "ches", filepath.Join(games, "other"))
}
