package store_test

import (
	"encoding/json"
	"fmt"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

func savesAreLoadedAndStoredOnce(f *fixture) {
	ann := f.user("Ann", false)
	begin := func(id string) string {
		header := game.Header{ID: id, Seats: make([]game.Seat, 2), Saved: make([]json.RawMessage, 2)}
		f.ok(f.SaveHall([]hall.Write{hall.NewGame{Header: header, Rules: firstRules, RoomID: id, Users: []string{"", ann.ID}}}))
		f.same(got(f.Record(id)).Header.Saved[1], header.Saved[1])
		return string(header.Saved[1])
	}
	end := func(id string, position int, key, value string) {
		w := lastMove(id, position)
		w.End.Saved = []saved.Change{{Seat: 2, Keys: saved.Document{key: []byte(value)}, MaxBytes: 30}}
		f.commit(w)
	}
	f.same([]string{begin("a"), begin("b"), begin("c")}, []string{"{}", "{}", "{}"})
	end("a", 0, "n", `"\u0000"`)
	end("b", 0, "m", "2")
	end("a", 1, "m", "1") // it has ended already
	end("c", 0, "large", fmt.Sprintf(`"%030d"`, 0))
	f.same(got(f.Game("c")).State, game.Finished)
	// A write that is made again gives what the game was stored with.
	f.same([]string{begin("d"), begin("a")}, []string{`{"m":2,"n":"\u0000"}`, "{}"})

	copies := store.CopiedSavesIn(f.Store)
	f.ok(f.DeleteUser(ann.ID))
	f.same(got(copies.After(store.CopiedSave{})), []store.CopiedSave{})
	end("d", 0, "m", "3")
	copied := store.CopiedSave{GameID: "d", Seat: 2}
	f.same([]any{got(f.CountRows("saves")), got(copies.After(store.CopiedSave{})), len(got(copies.After(copied)))}, []any{0, []store.CopiedSave{copied}, 0})
	f.ok(copies.Clear(copied, []byte(`{"m":2}`)))
	f.same([]any{string(got(f.Record("d")).Header.Saved[1]), len(got(copies.After(store.CopiedSave{})))}, []any{`{"m":2}`, 0})
}
