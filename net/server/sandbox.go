package server

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/web"
	"github.com/moonhall/moonhall/wire"
)

// SandboxFolder begins the path of all that a game's own page asks for.
//
// Such a page runs in a sandbox, where its origin is "null", and any site can give a
// page of its own that origin. So it is admitted only below a path that other sites
// cannot read, and there a user's token counts for nothing.
const SandboxFolder = "sandbox/"

const maxRoomIDBytes = 64

var errOutsideRoom = &engine.Refusal{Code: wire.CodeForbidden, Message: "a game's own page can act only in its own room; the hall does the rest"}

type sandboxedKey struct{}

func isSandboxed(r *http.Request) bool { return r.Context().Value(sandboxedKey{}) != nil }

// sandbox is the server as a game's own page sees it, with the same relative paths.
func (s *Server) sandbox(api http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", web.SandboxHandler(s.front))
	mux.Handle("/api/", api)
	mux.Handle("/ws", api)
	return http.StripPrefix("/"+strings.TrimSuffix(s.sandboxPath, "/"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		shareWith(w, "*")
		mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), sandboxedKey{}, true)))
	}))
}

// issueRoomToken needs no check of the room: the token can do less than the caller's own.
func (s *Server) issueRoomToken(r *request) (any, error) {
	roomID := r.PathValue("id")
	if len(roomID) > maxRoomIDBytes {
		return nil, &engine.Refusal{Code: wire.CodeNotFound, Message: "there is no such room; it may have closed"}
	}
	return object{"token": s.roomTokens.issue(r.token(), roomID), "path": s.sandboxPath}, nil
}

// checkGameIsOf refuses a game that was not played in a room.
func (s *Server) checkGameIsOf(roomID, gameID string) error {
	if roomID == "" { // the token is the user's own
		return nil
	}
	game, err := s.front.Store().Game(gameID)
	if errors.Is(err, store.ErrNotFound) || err == nil && game.RoomID != roomID {
		return errOutsideRoom
	}
	return err
}
