package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func serveDuel(t *testing.T, flags ...string) (server *halltest.Process, crash func() halltest.Hall) {
	server = halltest.Start(t, append([]string{"serve", halltest.Games(t, map[string]string{"duel/game.lua": halltest.DuelGame})}, flags...)...)
	return server, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}
}

func TestABackEndAndABotOutlastACrash(t *testing.T) {
	t.Parallel()
	server, crash := serveDuel(t)
	halltest.RunAStudio(t, server.Data, crash, server.Hall)
	halltest.PlayManyTables(t, server.Data, crash, true, server.Hall)
	if strings.Contains(server.Log(), "mhsk_") {
		t.Error("a key is in the log")
	}
}

func TestAKeyIsMadeBeforeTheFirstStartAndStoredAsAHash(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "new.db")
	output, err := halltest.Run(t, "admin", "key", "first", "--data", data)
	lines := strings.Fields(output)
	key := lines[len(lines)-1]
	if stored, _ := os.ReadFile(data); err != nil || !bytes.Contains(stored, []byte("first")) || bytes.Contains(stored, []byte(key[5:])) {
		t.Fatal(err, output)
	}
	if output, err := halltest.Run(t, "admin", "key", "first", "--data", data); err == nil || !strings.Contains(output, "there is a key named") {
		t.Error(err, output)
	}
	server, _ := serveDuel(t, "--data", data)
	halltest.BackEnd{Hall: server.Hall, Key: key}.SignIn(object{"subject": "1", "name": "Ann"})
}

func TestAnOperatorMarksAnAccountWhileItPlays(t *testing.T) {
	t.Parallel()
	server, _ := serveDuel(t, "--checkpoint", "200ms")
	script, person := server.Connect(server.SignUp("/api/register", object{"name": "Deep", "password": "correct horse"})), server.Guest("Ann")
	halltest.Seat(object{"game": "duel"}, script, person)
	for _, flags := range [][]string{nil, {"--off"}} {
		if output, err := halltest.Run(t, append([]string{"admin", "bot", "deep", "--data", server.Data}, flags...)...); err != nil {
			t.Fatal(err, output)
		}
		script.AwaitClose()
		person.Until("the mark", func() bool { return person.Room.Seats[0].IsBotAccount() == (flags == nil) })
		script = server.Resume(script.User)
	}
	script.Answer(9)
	person.Answer(1)
	person.AwaitState(wire.Finished)
	if history := server.HTTP("GET", "/api/users/"+person.ID+"/history", person.Token, nil).Body; person.Room.Rated || !strings.Contains(history, `"rated":false`) {
		t.Error(history)
	}

	file := filepath.Join(t.TempDir(), "game.json")
	output, err := halltest.Run(t, "replay", person.Room.GameID, "--export", file, "--data", server.Data)
	if exported, _ := os.ReadFile(file); err != nil || !bytes.Contains(exported, []byte(person.ID)) {
		t.Error(err, output, string(exported))
	}
	if output, err := halltest.Run(t, "replay", file); err != nil {
		t.Error(err, output)
	}
}

// Two senders ask for each key, again and again until they get a room, while the server is killed under them.
func TestACrashMakesNoMatchTwice(t *testing.T) {
	t.Parallel()
	const senders, keysEach, crashes = 8, 20, 4
	server, crash := serveDuel(t)
	studio := server.BackEnd("studio", server.Data)
	ann, bo := studio.SignIn(object{"subject": "1", "name": "Ann"}), studio.SignIn(object{"subject": "2", "name": "Bo"})
	create := func(key string) (match wire.Match) {
		plan, _ := json.Marshal(object{"key": key, "game": "duel", "users": []string{ann.ID, bo.ID}, "turn_seconds": 3600})
		request, _ := http.NewRequestWithContext(t.Context(), "POST", studio.URL+"/api/service/matches", bytes.NewReader(plan))
		request.Header.Set("Authorization", "Bearer "+studio.Key)
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = json.NewDecoder(response.Body).Decode(&match) // without a room, it is asked for again
			response.Body.Close()
		}
		return match
	}
	var rooms sync.Map
	var answers atomic.Int64
	var sending sync.WaitGroup
	due := make(chan struct{}, crashes+1)
	for sender := range senders {
		sending.Go(func() {
			for n, began := 0, time.Now(); n < keysEach && time.Since(began) < halltest.Patience; {
				key := fmt.Sprint(sender/2, "-", n)
				match := create(key)
				if match.RoomID == "" {
					time.Sleep(10 * time.Millisecond)
					continue
				}
				if first, _ := rooms.LoadOrStore(key, match.RoomID); first != match.RoomID {
					t.Errorf("%s has two rooms", key)
				}
				n++
				if answers.Add(1)%(senders*keysEach/(crashes+1)) == 0 {
					due <- struct{}{}
				}
			}
		})
	}
	go func() { sending.Wait(); close(due) }()
	for range due {
		crash()
	}
	games := server.MyGames(ann).Games
	for _, game := range games {
		if roomID, _ := rooms.Load(studio.Match(game.RoomID).Key); roomID != game.RoomID {
			t.Errorf("nobody was told of the room %s", game.RoomID)
		}
	}
	if len(games) != senders/2*keysEach {
		t.Errorf("%d keys made %d matches", senders/2*keysEach, len(games))
	}
}
