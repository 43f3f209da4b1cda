package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/help"
	"github.com/moonhall/moonhall/net/web"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

func languageOf(r *http.Request) string { return lang.OwnOffer().Choose(web.Wishes(r)) }

// translations has an ETag, so that a browser fetches them again only when they change.
func (s *Server) translations(w http.ResponseWriter, r *http.Request) {
	body, _ := json.Marshal(s.front.Translations(web.Wishes(r))) // plain data
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(body)))
	w.Header().Add("Vary", "Accept-Language")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func (s *Server) help(r *request) (any, error) {
	markdown := s.front.Help(r.PathValue("game"), web.Wishes(r.Request))
	if markdown == "" {
		return nil, &engine.Refusal{Code: wire.CodeNotFound, Message: "that game has no help"}
	}
	return wire.Help{Markdown: markdown, Nodes: help.Nodes(markdown)}, nil
}
