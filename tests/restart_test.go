package tests

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestEverythingGoesOnAfterARestart(t *testing.T) {
	for name, disturb := range map[string]func(*halltest.Process, tallyFolder){
		"kill -9": func(server *halltest.Process, _ tallyFolder) { server.Kill() },
		"SIGTERM": func(server *halltest.Process, _ tallyFolder) { server.Stop() },
		"changed": func(server *halltest.Process, games tallyFolder) { server.Kill(); games.setScoring("-1") },
		"broken":  func(server *halltest.Process, games tallyFolder) { server.Kill(); games.setScoring("((") },
		"gone":    func(server *halltest.Process, games tallyFolder) { server.Kill(); os.RemoveAll(games.path) },
	} {
		t.Run(name, func(t *testing.T) {
			games := newTally(t)
			server := halltest.Start(t, "serve", games.path)
			playing, finished := server.Table(2, tallyRoom), server.Table(2, tallyRoom)
			count(playing, 1, 5)
			count(finished, 1, 2) // or it would be unrated
			finished[0].Answer(0)
			host, guest, watcher := server.Guest("host"), server.Guest("guest"), server.Guest("watcher")
			guest.OK("join", object{"room_id": host.OK("create", tallyRoom)["room_id"]})
			guest.OK("ready", object{"ready": true})
			watcher.OK("watch", object{"room_id": playing[0].Room.ID})

			disturb(server, games)
			if code := host.AwaitClose(); name == "SIGTERM" && code != 1012 {
				t.Errorf("the close code is %d", code)
			}
			server.Restart()

			again := resume(server, playing)
			for i, p := range again {
				if !reflect.DeepEqual(p.View, playing[i].View) || len(p.Asks) != i || i == 1 && p.Ask().ID != playing[i].Ask().ID {
					t.Errorf("seat %d had %v %v, and now %v %v", i+1, playing[i].View, playing[i].Asks, p.View, p.Asks)
				}
			}
			count(again, 6, 7)
			awaitScore(server.Resume(watcher.User), 28)

			if winner := server.Resume(finished[0].User); winner.Room.State != "finished" || winner.Result == nil {
				t.Errorf("the finished room is %+v", winner.Room)
			}
			if profile := server.HTTP("GET", "/api/users/"+finished[0].ID, "", nil).Body; !strings.Contains(profile, `"rating":1516,"rated_games":1,"wins":1`) {
				t.Error(profile)
			}
			server.Connect(guest.User)
			host = server.Connect(host.User)
			host.OK("start", nil)
			host.Answer(1)
		})
	}
}

func editStore(t *testing.T, path, statement string, args ...any) {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func TestStoreThatIsNotOursToOpenIsRefusedUntouched(t *testing.T) {
	server := halltest.Start(t, "serve")
	link := filepath.Join(t.TempDir(), "link.db")
	if err := os.Symlink(server.Data, link); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{server.Data, link} {
		command(t, false, "another Moonhall server is using it", "serve", "--addr", "127.0.0.1:0", "--data", path)
	}
	server.Guest("still served")
	server.Stop()
	if info, _ := os.Stat(server.Data); info.Mode().Perm() != 0o600 {
		t.Errorf("the store's mode is %v", info.Mode())
	}

	editStore(t, server.Data, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	foreign, text := filepath.Join(t.TempDir(), "shop.db"), filepath.Join(t.TempDir(), "notes.txt")
	editStore(t, foreign, `CREATE TABLE orders (id)`)
	halltest.Write(t, text, strings.Repeat("not a database\n", 100))
	for path, cause := range map[string]string{server.Data: "newer release", foreign: "other program's", text: "not a database"} {
		before, _ := os.ReadFile(path)
		command(t, false, cause, "serve", "--addr", "127.0.0.1:0", "--data", path)
		command(t, false, cause, "replay", "--data", path)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
}

func TestJournalThatNoLongerReplaysSetsOneRoomAside(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	damaged, healthy := server.Table(2, tallyRoom), server.Table(2, tallyRoom)
	count(damaged, 1, 2)
	damaged[0].Answer(777777)
	count(healthy, 1, 3)
	server.Stop()
	server.Restart() // which packs the journal by game
	server.Stop()
	editStore(t, server.Data, `UPDATE packs SET entries = CAST(replace(entries, '777777', '888888') AS BLOB)`)
	server.Restart()

	player := server.Connect(damaged[0].User)
	player.AwaitState("failed")
	server.AwaitLog(`step 3 (answer \"n\", seat 1) differs`)
	player.OK("create", tallyRoom) // the player is free
	count(resume(server, healthy), 4, 5)
	command(t, false, "step 3 (answer", "replay", damaged[0].Room.GameID, "--data", server.Data)
	if profile := server.HTTP("GET", "/api/users/"+player.ID, "", nil).Body; !strings.Contains(profile, `"standings":[]`) {
		t.Error("the game counted: ", profile)
	}
}
