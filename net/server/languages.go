package server

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/help"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// preferredLanguages lists the languages that a request would like, the best first.
func preferredLanguages(r *http.Request) string {
	return cmp.Or(r.URL.Query().Get("lang"), r.Header.Get("Accept-Language"))
}

func languageOf(r *http.Request) string { return lang.OwnOffer().Choose(preferredLanguages(r)) }

// refusalIn translates a refusal. One from the rules is translated by the client, which knows the game.
func refusalIn(language string, refusal *engine.Refusal) *engine.Refusal {
	if refusal.FromRules {
		return refusal
	}
	return &engine.Refusal{Code: refusal.Code, Message: lang.Message(language, refusal.Message)}
}

// messageIn translates notices, and errors that answer no request. An operator's announcement stays as it is.
func messageIn(language string, message []byte) []byte {
	switch {
	case bytes.HasPrefix(message, []byte(`{"type":"notice"`)):
		var notice wire.Notice
		if json.Unmarshal(message, &notice) == nil && notice.Kind != "announcement" {
			notice.Text = lang.Message(language, notice.Text)
			return wire.Encode(notice)
		}
	case bytes.HasPrefix(message, []byte(`{"type":"error"`)):
		var failure wire.ErrorMessage
		if json.Unmarshal(message, &failure) == nil {
			failure.Message = lang.Message(language, failure.Message)
			return wire.Encode(failure)
		}
	}
	return message
}

// translations has an ETag, so that a browser fetches them again only when they change.
func (s *Server) translations(w http.ResponseWriter, r *http.Request) {
	body, _ := json.Marshal(s.front.Translations(preferredLanguages(r))) // plain data
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(body)))
	w.Header().Add("Vary", "Accept-Language")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func (s *Server) help(r *request) (any, error) {
	markdown := s.front.Help(r.PathValue("game"), preferredLanguages(r.Request))
	if markdown == "" {
		return nil, &engine.Refusal{Code: wire.CodeNotFound, Message: "that game has no help"}
	}
	return wire.Help{Markdown: markdown, Nodes: help.Nodes(markdown)}, nil
}
