package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// In this pick, every seat counts its games, and saves the key that seat 1 names. Only the counts are shown.
const savingPick = `return { players = { min = 1, max = 3 }, saves = true, daily = true, late_join = true, play = function(room)
	room.public.games = {}
	for _, p in ipairs(room.players) do
		p.saved.games = (p.saved.games or 0) + 1
		room.public.games[p.seat] = p.saved.games
	end
	local key = room.players[1]:ask({ name = "key", number = { min = 1, max = 9 }, timeout = false })
	for _, p in ipairs(room.players) do p.saved["hidden" .. key] = true end
	return {}
end }`

func inSavingHall(t *testing.T, test func(h *rig)) {
	inHall(t, func(c *engine.Config) { c.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(savingPick)}}) }, test)
}

func (p *person) download() string {
	var file bytes.Buffer
	p.h.must(p.h.WritePersonal(&file, p.id))
	return file.String()
}

func (p *person) hasSaved(want string) {
	p.h.t.Helper()
	var data struct {
		Saved []struct{ Saved json.RawMessage }
	}
	p.h.must(json.Unmarshal([]byte(p.download()), &data))
	if got := fmt.Sprintf("%s", data.Saved); got != "["+want+"]" && got != "[{"+want+"}]" {
		p.h.t.Fatalf("they have saved %s, want %s", got, want)
	}
}

func (p *person) gameID() string { return p.last("room").Room.GameID }

func (p *person) beginAlone(wanted newRoom) (roomID string) {
	p.h.t.Helper()
	roomID = p.h.gather(wanted, p)
	p.h.must(p.Start())
	return roomID
}

func TestTwoGamesOfOneUserEachChangeTheirOwnKeys(t *testing.T) {
	inSavingHall(t, func(h *rig) {
		ann := h.guest()
		first := ann.beginAlone(newRoom{TurnSeconds: 3600})
		ann.beginAlone(newRoom{TurnSeconds: 3600})
		ann.answer("2")
		ann.hasSaved(`{"games":1,"hidden2":true}`)
		h.restart()
		ann = h.connect(ann)
		_, err := ann.Join(door{RoomID: first})
		h.must(err)
		ann.answer("1")
		ann.hasSaved(`{"games":1,"hidden1":true,"hidden2":true}`)

		h.must(ann.Rematch())
		ann.answer("3")
		h.must(h.Store().VoidGame(ann.gameID(), wire.Moderation{}))
		ann.beginAlone(newRoom{})
		h.must(ann.Leave())
		h.pass(time.Minute)
		ann.hasSaved(`{"games":2,"hidden1":true,"hidden2":true,"hidden3":true}`)
	})
}

func TestOnlyAUserWhoBeganTheGameSaves(t *testing.T) {
	inSavingHall(t, func(h *rig) {
		ann, bo := h.guest(), h.guest()
		bo.beginAlone(newRoom{})
		bo.answer("1")
		room := h.gather(newRoom{}, ann)
		h.must(ann.ask(wire.AddLocalRequest{Name: "Cy"}))
		h.must(ann.AddBot())
		h.must(ann.Start())
		_, err := bo.Join(door{RoomID: room})
		h.must(err)
		ann.PassTo(1, func(err error) { h.must(err) })
		ann.answer("2")
		ann.hasSaved(`{"games":1,"hidden2":true}`)
		bo.hasSaved(`{"games":1,"hidden1":true}`)
	})
}

func TestProgressIsItsUsersSecretAndGoesWithThem(t *testing.T) {
	inSavingHall(t, func(h *rig) {
		ann, bo := h.guest(), h.guest()
		bo.beginAlone(newRoom{})
		bo.answer("7")
		h.gather(newRoom{}, ann, bo)
		h.must(ann.Start())
		ann.answer("2")
		id := ann.gameID()
		seenByAnn := func() string {
			caller, err := h.Authenticate(ann.token)
			h.must(err)
			replay, err := h.Replay(h.t.Context(), caller, id)
			h.must(err)
			encoded, _ := json.Marshal([]any{replay, ann.all("step"), ann.all("room")})
			return string(encoded) + ann.download()
		}
		if seen := seenByAnn(); strings.Contains(seen, "hidden7") || !strings.Contains(seen, `"games":[1,2]`) {
			t.Fatal(seen)
		}

		// A game that he is playing must not bring it back.
		h.must(ann.Rematch())
		h.must(bo.Rematch())
		last := ann.gameID()
		h.must(h.Store().DeleteUser(bo.id))
		bo.answer("3")
		h.pass(time.Hour)
		bo.hasSaved("")
		for gameID, want := range map[string]string{id: `[{} {"games":1}]`, last: `[{"games":2} {"games":1,"hidden2":true}]`} {
			if record, err := h.Store().Record(gameID); fmt.Sprintf("%s", record.Header.Saved) != want {
				t.Errorf("a journal has %s, %v", record.Header.Saved, err)
			}
		}
		if seen := seenByAnn(); !strings.Contains(seen, `"games":[1,2]`) {
			t.Error(seen)
		}
	})
}

func TestARestoreKeepsTheProgressOfTheResultsThatItKeeps(t *testing.T) {
	inSavingHall(t, func(h *rig) {
		ann, backup := h.guest(), filepath.Join(t.TempDir(), "backup.db")
		ann.beginAlone(newRoom{})
		h.must(store.Backup(h.config.Data, backup))
		ann.answer("1")
		h.must(h.Close())
		_, err := store.Restore(backup, h.config.Data)
		h.must(err)
		h.open()
		ann.hasSaved(`{"games":1,"hidden1":true}`)
	})
}
