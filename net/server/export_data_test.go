package server_test

import (
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestAUserDownloadsTheirDataWithinARate(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"words/game.lua": halltest.WordsGame}), func(_ *engine.Config, settings *server.Settings) {
		settings.NoRateLimits, settings.ExportRate.Count = false, 1
	})
	halltest.DownloadData(t, func() halltest.Hall { return hall.Hall }, hall.Hall)
	di := hall.Guest("Di")
	for _, want := range []int{200, 429} {
		if r := hall.HTTP("GET", "/api/me/export", di.Token, nil); r.Status != want {
			t.Error(r.Status, r.Body)
		}
	}
}
