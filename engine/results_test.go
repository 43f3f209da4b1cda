package engine_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
)

func TestAResultThatWasBeingHeardAtACrashIsHeardAgain(t *testing.T) {
	var results chan engine.Result
	inHall(t, func(c *engine.Config) {
		results = make(chan engine.Result)
		c.OnResult = func(r engine.Result) { results <- r }
	}, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.play(newRoom{}, "2", a, b)
		h.pass(time.Minute)
		// The copy is what a crash would leave, as OnResult has not returned.
		crashed := filepath.Join(t.TempDir(), "crashed.db")
		h.must(store.Backup(h.config.Data, crashed))
		h.config.Data = crashed
		first := <-results

		h.restart()
		if again := <-results; again.GameID != first.GameID || again.Users[again.Winners[0]-1] != b.id {
			t.Errorf("%+v, and then %+v", first, again)
		}
		h.restart()
		select {
		case r := <-results:
			t.Errorf("heard a third time: %+v", r)
		case <-time.After(time.Hour):
		}
	})
}
