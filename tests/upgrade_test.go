package tests

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/internal/services"
)

func firstFormat(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata/format-1", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheFirstReleasesStoresMigrateWithTheirSeats(t *testing.T) {
	for name, open := range map[string]func(*testing.T) string{
		"SQLite": func(t *testing.T) string {
			path := filepath.Join(t.TempDir(), "store.sqlite")
			halltest.Write(t, path, firstFormat(t, "store.sqlite"))
			return path
		},
		"PostgreSQL": func(t *testing.T) string {
			url := services.StartPostgres(t).NewURL(t)
			services.Exec(t, url, firstFormat(t, "store.postgres.sql"))
			services.Exec(t, url, `INSERT INTO nodes (id, name, lease_until) VALUES ('old', 'node7', now() + '1 hour')`)
			command(t, false, "still running (node7); stop them all", "serve", "--addr", halltest.FreeAddr(t), "--data", url)
			services.Exec(t, url, `DELETE FROM nodes`)
			return url
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var f fixture
			if err := json.Unmarshal([]byte(firstFormat(t, "expected.json")), &f); err != nil {
				t.Fatal(err)
			}
			checkSeats(t, halltest.Start(t, "serve", "--data", open(t)), f)
		})
	}
}

func checkSeats(t *testing.T, server *halltest.Process, f fixture) {
	for user, state := range map[halltest.User]string{f.Waiting: "waiting", f.Account: "finished"} {
		if games := server.MyGames(user).Games; len(games) != 1 || games[0].State != state || games[0].Seat != 1 {
			t.Errorf("%s should have seat 1 of a room that is %s: %+v", user.Name, state, games)
		}
	}
	for name, seats := range f.Seats {
		for _, stored := range seats {
			halltest.Eventually(t, "the list knows whose turn it is in "+name, func() bool {
				games := server.MyGames(stored.User).Games
				return len(games) == 1 && games[0].Game == name && games[0].YourTurn == (len(stored.Asks) > 0)
			})
			if now := seatOf(server.Resume(stored.User)); !reflect.DeepEqual(now, stored) {
				t.Errorf("%s was\n%+v\nand is now\n%+v", name, stored, now)
			}
		}
	}

	// An old seat is one of many now, and outlasts being away through a restart.
	black := server.Resume(f.Seats["gomoku"][0].User)
	old := black.Room.ID
	black.OK("away", nil)
	black.OK("create", object{"game": "gomoku", "turn_seconds": 3600})
	server.Kill()
	server.Restart()
	black = server.Connect(black.User)
	black.OK("join", object{"room_id": old})
	black.Answer(object{"x": 5, "y": 1})
	black.AwaitState("finished")
	if games := server.MyGames(black.User).Games; len(games) != 2 {
		t.Errorf("%+v", games)
	}
}

func TestTheFirstReleasesSDKStillPlays(t *testing.T) {
	t.Parallel()
	node := need.Program(t, "node")
	if _, err := os.Stat(filepath.Join(halltest.Root(), "node_modules", "ws")); err != nil {
		need.Absent(t, "npm ci has not been run")
	}
	ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
	defer cancel()
	output, err := exec.CommandContext(ctx, node, "testdata/first-sdk/play.js", halltest.Start(t, "serve").URL).CombinedOutput()
	if err != nil || string(output) != "played\n" {
		t.Fatalf("%v\n%s", err, output)
	}
}
