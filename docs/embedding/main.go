// Command embedding runs Moonhall inside another Go program.
package main

import (
	"context"
	"embed"
	"flag"
	"io/fs"
	"log"
	"net/http"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/scripts/bundle"
)

//go:embed games
var files embed.FS

func price(_ context.Context, _ engine.Call, order struct{ Item string }) (int, error) {
	return 10 * len(order.Item), nil
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "address to listen on")
	flag.Parse()
	games, _ := fs.Sub(files, "games")
	config := engine.DefaultConfig(bundle.FS(games), "shop.db")
	config.Functions = map[string]engine.Function{"price": engine.Func(price)}
	config.OnResult = func(r engine.Result) { log.Printf("room %s %s: %s", r.RoomID, r.State, r.Data) }
	hall, err := engine.Open(config)
	if err != nil {
		log.Fatal(err)
	}

	settings := server.DefaultSettings()
	settings.Prefix = "/play"
	mux := http.NewServeMux()
	mux.Handle("/play/", server.New(hall, settings))
	mux.HandleFunc("POST /paid/{room}", func(w http.ResponseWriter, r *http.Request) {
		if woke, _ := hall.Wake(r.Context(), r.PathValue("room"), "paid", true); !woke {
			http.Error(w, "that room is not waiting for a payment", http.StatusConflict)
		}
	})
	log.Printf("play at http://%s/play/", *addr)
	log.Fatal(http.ListenAndServe(*addr, mux))
}
