package engine_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestBotTakesASeatThatWasLeftWhileTheGameWasFailed(t *testing.T) {
	folder, results := t.TempDir(), make(chan engine.Result, 2)
	h := &rig{t: t, config: engine.DefaultConfig(bundle.Dir(folder), filepath.Join(t.TempDir(), "test.db"))}
	h.config.Logger, h.config.Dev, h.config.Timing.BotPause = slog.New(slog.DiscardHandler), true, 0
	h.config.OnResult = func(result engine.Result) { results <- result }
	save := func(source string) {
		h.must(os.MkdirAll(filepath.Join(folder, "pick"), 0o755))
		h.must(os.WriteFile(filepath.Join(folder, "pick", "game.lua"), []byte(source), 0o644))
	}
	await := func(state game.State) {
		t.Helper()
		select {
		case result := <-results:
			if result.State != state {
				t.Fatalf("the game is %s, not %s", result.State, state)
			}
		case <-time.After(10 * time.Second):
			t.Fatal("the game never became ", state)
		}
	}
	save(`return { players = 2, play = function() error("oops") end }`)
	h.open()
	defer h.Close()
	leaver := h.guest()
	h.gather(newRoom{}, leaver, h.guest())
	h.must(leaver.Start())
	await(game.Failed)
	h.must(leaver.Leave())
	save(pick)
	await(game.Finished)
}
