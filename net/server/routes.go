package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/moonhall/moonhall/docs"
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	maxBodyBytes = 4 << 10
	bodyTimeout  = 10 * time.Second
)

// access is who may use a route.
type access int

const (
	// probes are for anyone, with no limit: a load balancer must always get through.
	probes access = iota
	anyone
	// usersEvenIfBanned includes the next.
	usersEvenIfBanned
	usersEvenIfGuestsAreOff
	// usersAndRoomTokens leaves it to the handler to keep to the request's onlyRoom.
	usersAndRoomTokens
	users
	// moderators lets admins in too.
	moderators
	admins
	// services is for a service key, and for no user.
	services
)

// route answers with the JSON of what its handler returns, or else with raw.
type route struct {
	pattern string
	access  access
	handle  func(*request) (any, error)
	raw     http.HandlerFunc
}

func (s *Server) routes() []route {
	return slices.Concat(moderationAPI{s}.routes(), serviceAPI{s}.routes(), signInRoutes(s), []route{
		{pattern: "GET /healthz", access: probes, raw: s.health},
		{pattern: "GET /ws", access: anyone, raw: s.serveSocket},
		{pattern: "OPTIONS /api/", access: anyone, handle: func(*request) (any, error) { return nil, nil }},
		{pattern: "/api/", access: anyone, handle: unknownRoute},
		{pattern: "GET /api/schema", access: anyone, handle: document(docs.Schema)},
		{pattern: "GET /api/transcripts", access: anyone, handle: document(docs.Transcripts)},

		{pattern: "POST /api/guest", access: anyone, handle: s.settings.needs(wire.ByGuest, s.guest)},
		{pattern: "POST /api/register", access: anyone, handle: s.settings.needs(wire.ByPassword, s.register)},
		{pattern: "POST /api/login", access: anyone, handle: s.settings.needs(wire.ByPassword, s.login)},
		{pattern: "GET /api/me", access: usersEvenIfGuestsAreOff, handle: s.me},
		{pattern: "GET /api/me/games", access: users, handle: s.myGames},
		{pattern: "GET /api/me/export", access: usersEvenIfBanned, handle: s.exportMe},
		{pattern: "GET /api/me/vacation", access: users, handle: vacationAPI{s.front}.show},
		{pattern: "POST /api/me/vacation", access: users, handle: vacationAPI{s.front}.set},
		{pattern: "POST /api/rename", access: users, handle: s.rename},
		{pattern: "POST /api/password", access: users, handle: s.settings.needs(wire.ByPassword, s.changePassword)},
		{pattern: "POST /api/reset", access: anyone, handle: s.settings.needs(wire.ByPassword, s.reset)},
		{pattern: "POST /api/delete", access: usersEvenIfBanned, handle: s.deleteMe},
		{pattern: "GET /api/push", access: anyone, handle: s.pushKey},
		{pattern: "POST /api/push/subscribe", access: users, handle: s.subscribe},
		{pattern: "POST /api/push/unsubscribe", access: users, handle: s.unsubscribe},
		{pattern: "GET /api/me/webhook", access: users, handle: webhookAPI{s}.show},
		{pattern: "POST /api/me/webhook", access: users, handle: webhookAPI{s}.set},
		{pattern: "POST /api/me/webhook/language", access: users, handle: webhookAPI{s}.setLanguage},
		{pattern: "POST /api/me/webhook/test", access: users, handle: webhookAPI{s}.try},
		{pattern: "POST /api/me/webhook/remove", access: users, handle: webhookAPI{s}.remove},
		{pattern: "POST /api/logout", access: usersEvenIfBanned, handle: s.logout},

		{pattern: "GET /api/users", access: users, handle: s.usersNamed},
		{pattern: "GET /api/users/{id}/relation", access: users, handle: s.relation},
		{pattern: "GET /api/friends", access: users, handle: s.friends},
		{pattern: "POST /api/friends", access: users, handle: s.addStance(hall.WantsFriend)},
		{pattern: "POST /api/friends/{id}/remove", access: users, handle: s.removeStance(hall.WantsFriend)},
		{pattern: "GET /api/blocks", access: users, handle: s.blocks},
		{pattern: "POST /api/blocks", access: users, handle: s.addStance(hall.Blocks)},
		{pattern: "POST /api/blocks/{id}/remove", access: users, handle: s.removeStance(hall.Blocks)},

		{pattern: "GET /api/games", access: anyone, handle: s.games},
		{pattern: "GET /api/games/{game}/help", access: anyone, handle: s.help},
		{pattern: "GET /api/translations", access: anyone, raw: s.translations},
		{pattern: "GET /api/rooms", access: anyone, handle: s.rooms},
		{pattern: "GET /api/rooms/{id}/invitation", access: users, handle: s.invitation},
		{pattern: "POST /api/rooms/{id}/token", access: users, handle: s.issueRoomToken},
		{pattern: "GET /api/leaderboard/{game}", access: anyone, handle: s.leaderboard},
		{pattern: "GET /api/users/{id}", access: anyone, handle: s.profile},
		{pattern: "GET /api/users/{id}/history", access: users, handle: s.history},
		{pattern: "GET /api/users/{id}/ratings/{game}", access: users, handle: s.ratings},
		{pattern: "GET /api/replays/{id}", access: usersAndRoomTokens, handle: s.replay},
		{pattern: "GET /api/comments/{id}", access: usersAndRoomTokens, handle: s.comment},
		{pattern: "POST /api/comments/{id}", access: usersAndRoomTokens, handle: s.setComment},

		{pattern: "GET /api/tournaments", access: anyone, handle: tournamentAPI{s}.list},
		{pattern: "GET /api/tournaments/{id}", access: anyone, handle: tournamentAPI{s}.show},
		{pattern: "POST /api/tournaments", access: users, handle: tournamentAPI{s}.command(director.Create)},
		{pattern: "POST /api/tournaments/{id}/join", access: users, handle: tournamentAPI{s}.command(director.Join)},
		{pattern: "POST /api/tournaments/{id}/leave", access: users, handle: tournamentAPI{s}.command(director.Leave)},
		{pattern: "POST /api/tournaments/{id}/start", access: users, handle: tournamentAPI{s}.command(director.Start)},
		{pattern: "POST /api/tournaments/{id}/cancel", access: users, handle: tournamentAPI{s}.command(director.Cancel)},
		{pattern: "POST /api/tournaments/{id}/remove", access: users, handle: tournamentAPI{s}.command(director.Remove)},
		{pattern: "POST /api/tournaments/{id}/stop", access: users, handle: tournamentAPI{s}.command(director.Stop)},

		{pattern: "GET /api/admin/stats", access: admins, handle: s.adminStats},
		{pattern: "GET /api/admin/rooms", access: admins, handle: s.adminRooms},
		{pattern: "GET /api/admin/nodes", access: admins, handle: s.adminNodes},
		{pattern: "GET /api/admin/users", access: admins, handle: s.adminUsers},
		{pattern: "GET /api/admin/games", access: admins, handle: s.adminGames},
		{pattern: "POST /api/admin/rooms/{id}/close", access: admins, handle: moderated(s, s.closeRoom)},
		{pattern: "POST /api/admin/users/{id}/kick", access: admins, handle: moderated(s, s.kick)},
		{pattern: "POST /api/admin/users/{id}/reset", access: admins, handle: s.settings.needs(wire.ByPassword, s.issueReset)},
		{pattern: "POST /api/admin/users/{id}/delete", access: admins, handle: notOneself("to delete yourself, use your own account page", moderated(s, s.deleteUser))},
		{pattern: "POST /api/admin/users/{id}/void", access: admins, handle: s.voidGamesOf},
		{pattern: "POST /api/admin/games/{id}/void", access: admins, handle: moderated(s, s.voidGame)},
		{pattern: "POST /api/admin/announce", access: admins, handle: s.announce},
		{pattern: "GET /metrics", access: admins, raw: s.Diagnostics().ServeHTTP},
		{pattern: "GET /debug/pprof/", access: admins, raw: s.Diagnostics().ServeHTTP},
	})
}

// Routes lists the patterns of the API, for documents and tests to be held against.
func (s *Server) Routes() []string {
	var patterns []string
	for _, route := range s.routes() {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}

func document(content json.RawMessage) func(*request) (any, error) {
	return func(*request) (any, error) { return content, nil }
}

func unknownRoute(r *request) (any, error) {
	return nil, &engine.Refusal{Code: wire.CodeNotFound, Message: fmt.Sprintf("the API has no %.10s %.80q", r.Method, r.URL.Path)}
}

// request is an HTTP request that has been let in.
type request struct {
	*http.Request
	writer  http.ResponseWriter
	address string
	caller  engine.Caller
	// onlyRoom is the room of a room's token, and else "".
	onlyRoom string
	// keyName is that of a service key.
	keyName string
}

var errNotAdmin = &engine.Refusal{Code: wire.CodeForbidden, Message: "this needs the admin role"}

func (s *Server) guard(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, raw *http.Request) {
		r := &request{Request: raw, writer: w, address: s.addressOf(raw)}
		var result any
		err := s.admit(r, route.access)
		switch {
		case err == nil && route.raw != nil:
			route.raw(w, raw)
			return
		case err == nil:
			result, err = route.handle(r)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		if file, isFile := result.(download); isFile {
			err = file.send(s, w)
			if err == nil {
				return
			}
		}
		if err != nil {
			refusal := protocol.RefusalIn(languageOf(raw), s.refusalFor(err))
			w.WriteHeader(statusOf(refusal.Code))
			result = object{"code": refusal.Code, "message": refusal.Message}
		} else if result == nil {
			result = object{}
		}
		_ = json.NewEncoder(w).Encode(result) // fails only if the client has gone
	}
}

type object = map[string]any

func (s *Server) admit(r *request, needed access) (err error) {
	if needed == probes {
		return nil
	}
	sandboxed := isSandboxed(r.Request)
	if !sandboxed {
		if err := s.checkOrigin(r.writer, r.Request); err != nil {
			return err
		}
	}
	var token string
	token, r.onlyRoom = s.roomTokens.read(r.token())
	confined := sandboxed || r.onlyRoom != ""
	if needed == services && !confined {
		return serviceAPI{s}.admit(r)
	}
	if err := s.limits.requests.take(r.address); err != nil {
		return err
	}
	switch {
	case needed == anyone && (!confined || r.Method != http.MethodPost):
		return nil
	case confined && (needed != usersAndRoomTokens || r.onlyRoom == ""):
		return errOutsideRoom
	}
	r.caller, err = s.front.Authenticate(token)
	if err == nil && needed > usersEvenIfGuestsAreOff {
		err = s.settings.checkMayPlay(r.caller)
	}
	switch {
	case err == nil && needed == admins && !r.caller.Admin:
		return errNotAdmin
	case err == nil && needed == moderators && !r.caller.IsStaff():
		return errNotModerator
	case needed == usersEvenIfBanned && isBan(err):
		return nil
	}
	return err
}

func statusOf(code string) int {
	switch code {
	case "unauthorized":
		return http.StatusUnauthorized
	case wire.CodeForbidden, "banned", "wrong_password", wire.CodeWayOff:
		return http.StatusForbidden
	case wire.CodeNotFound:
		return http.StatusNotFound
	case wire.CodeConflict, "name_taken":
		return http.StatusConflict
	case protocol.CodeTooLarge:
		return http.StatusRequestEntityTooLarge
	case game.CodeRateLimited:
		return http.StatusTooManyRequests
	case protocol.CodeInternal:
		return http.StatusInternalServerError
	case "unavailable", wire.CodeFull:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

func (r *request) token() string {
	header := r.Header.Get("Authorization")
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return header
}

// decode reads the body. An empty one is an object with no fields.
func (r *request) decode(into any) error { return r.decodeUpTo(maxBodyBytes, into) }

func (r *request) decodeUpTo(maxBytes int64, into any) error {
	_ = http.NewResponseController(r.writer).SetReadDeadline(time.Now().Add(bodyTimeout)) // a host's wrapper may not allow it
	body, err := io.ReadAll(http.MaxBytesReader(r.writer, r.Body, maxBytes))
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))) // as an editor may have saved it
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return &engine.Refusal{Code: protocol.CodeTooLarge, Message: fmt.Sprintf("the body is over the limit of %d bytes", maxBytes)}
	case err != nil:
		return &engine.Refusal{Code: protocol.CodeBadMessage, Message: "the body did not arrive"}
	case !utf8.Valid(body):
		return errNotUTF8
	case len(body) == 0:
		return nil
	}
	return protocol.DecodeObject(body, into)
}

func (r *request) query(key string) string { return r.URL.Query().Get(key) }

func (r *request) page() store.Page {
	limit, _ := strconv.Atoi(r.query("limit")) // 0 is the default size
	return store.Page{After: r.query("after"), Limit: limit}
}

func (r *request) roomQuery() wire.RoomQuery {
	page := r.page()
	return wire.RoomQuery{Game: r.query("game"), State: r.query("state"), After: page.After, Limit: page.Limit}
}
