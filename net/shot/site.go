package shot

import (
	"encoding/json"
	"io"
	"io/fs"
	"net/http"

	"github.com/moonhall/moonhall/net/qr"
	"github.com/moonhall/moonhall/net/web"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// site serves the players' page, and as little of the API as it needs to draw a table.
func site(games bundle.Source, words map[string]*bundle.Words) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", web.Handler(folders{games}, "", web.Look{}))
	answer := func(path string, reply func(*http.Request) any) {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply(r)) // fails only if the browser has gone
		})
	}
	answer("/api/translations", func(r *http.Request) any { return bundle.Phrasebook(words).Translations(r.URL.Query().Get("lang")) })
	answer("/api/me/games", func(*http.Request) any { return map[string][]any{"games": {}, "queues": {}} })
	answer("/api/rooms/{id}/invitation", func(*http.Request) any {
		const page = "https://games.example.com/"
		rows, _ := qr.Encode(page) // it is short enough
		return map[string]any{"page": page, "qr": rows}
	})
	// A game's own page would need a real server.
	answer("/games/{game}/page.json", func(*http.Request) any { return map[string]bool{"own": false} })
	return mux
}

// folders lends the games as they are now.
type folders struct{ games bundle.Source }

func (f folders) UseFolder(id string, use func(fs.FS) error) error { return f.games.Use(id, use) }

func (folders) OpenKept(_, _ string) (io.ReadSeeker, error) { return nil, fs.ErrNotExist }
