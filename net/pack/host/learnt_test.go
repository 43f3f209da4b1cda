package host_test

import (
	"log/slog"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/pack"
	"github.com/moonhall/moonhall/net/pack/host"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestAPackedGameHasItsLearntBot(t *testing.T) {
	folder := fstest.MapFS{game.MainFile: {Data: []byte(halltest.Digging)}, bundle.ModelFile: {Data: []byte(halltest.DiggingModel(t))}}
	b, err := bundle.Load("dig", folder)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := game.Load(b, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	site, err := pack.Make(rules, folder, func() (pack.Engine, error) { return pack.Engine{}, nil })
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		storage := &browser{values: map[string][]byte{}}
		opened, err := host.Open(site["game.zip"], storage, storage.values, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		tab := &tab{Host: opened, t: t}
		tab.connect()
		defer tab.Close()
		tab.send(`{"type":"create","game":"dig"}`, `{"type":"add_bot","level":3}`, `{"type":"start"}`)
		time.Sleep(time.Minute)
		synctest.Wait()
		if !tab.Games[0].BotLevels || tab.Result["reason"] != "8 gems" {
			t.Errorf("levels are offered: %v; the result is %v", tab.Games[0].BotLevels, tab.Result)
		}
	})
}
