package server

import (
	"runtime"
	runtimemetrics "runtime/metrics"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/wire"
)

func (s *Server) adminStats(*request) (any, error) {
	heap := []runtimemetrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	runtimemetrics.Read(heap)
	return struct {
		wire.Stats
		Connections int    `json:"connections"`
		Goroutines  int    `json:"goroutines"`
		HeapBytes   uint64 `json:"heap_bytes"`
	}{s.hall.Stats(), s.socketCount(), runtime.NumGoroutine(), heap[0].Value.Uint64()}, nil
}

func (s *Server) adminRooms(r *request) (any, error) {
	query := r.roomQuery()
	query.Search = r.query("search")
	return s.hall.AllRooms(query)
}

func (s *Server) adminNodes(r *request) (any, error) {
	nodes, err := s.hall.Nodes(r.page())
	return object{"nodes": nodes}, err
}

func (s *Server) adminUsers(r *request) (any, error) {
	users, err := s.front.Users(r.query("search"), r.page())
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = user.ID
	}
	places, err := s.hall.Locate(ids)
	statuses := make([]wire.UserStatus, len(places))
	for i, place := range places {
		statuses[i] = wire.UserStatus{User: users[i], Whereabouts: place}
	}
	return object{"users": statuses}, err
}

func (s *Server) adminGames(r *request) (any, error) {
	games, err := s.front.RecordedGames(r.query("game"), r.page())
	return object{"games": games}, err
}

type reasonBody struct {
	Reason string `json:"reason"`
}

func (b reasonBody) from(r *request) (by wire.Moderation, err error) {
	by.By = r.caller.Name
	by.Reason, err = names.CleanReason(b.Reason)
	return by, err
}

// moderated does something to the id in the path, with the operator's name and
// reason, and logs who did.
func moderated[Body interface {
	from(*request) (wire.Moderation, error)
}](s *Server, act func(id string, by wire.Moderation, body Body) error) func(*request) (any, error) {
	return func(r *request) (any, error) {
		var body Body
		if err := r.decode(&body); err != nil {
			return nil, err
		}
		by, err := body.from(r)
		if err == nil {
			err = act(r.PathValue("id"), by, body)
		}
		return nil, s.audit(r, by.Reason, err)
	}
}

func (s *Server) audit(r *request, reason string, err error) error {
	if err == nil {
		s.log.Info("admin action", "admin", r.caller.ID, "path", r.URL.Path, "reason", reason)
	}
	return err
}

func (s *Server) closeRoom(id string, by wire.Moderation, _ reasonBody) error {
	return s.hall.CloseRoom(id, by)
}

type kickBody struct {
	reasonBody
	RoomID string `json:"room_id"`
}

func (s *Server) kick(id string, by wire.Moderation, body kickBody) error {
	return s.hall.Kick(id, body.RoomID, by)
}

// notOneself keeps an admin from locking themselves out by mistake.
func notOneself(refusal string, handle func(*request) (any, error)) func(*request) (any, error) {
	return func(r *request) (any, error) {
		if r.PathValue("id") == r.caller.ID {
			return nil, &engine.Refusal{Code: wire.CodeConflict, Message: refusal}
		}
		return handle(r)
	}
}

func (s *Server) deleteUser(id string, _ wire.Moderation, _ reasonBody) error {
	return s.front.DeleteUser(id)
}

func (s *Server) voidGame(id string, by wire.Moderation, _ reasonBody) error {
	return s.front.VoidGame(id, by)
}

func (s *Server) voidGamesOf(r *request) (any, error) {
	var voided int
	_, err := moderated(s, func(id string, by wire.Moderation, _ reasonBody) (err error) {
		voided, err = s.front.VoidGamesOf(id, by)
		return err
	})(r)
	return object{"voided": voided}, err
}

func (s *Server) issueReset(r *request) (any, error) {
	token, err := s.front.IssueReset(r.PathValue("id"))
	return object{"token": token, "path": account.ResetPath(token)}, s.audit(r, "", err)
}

func (s *Server) announce(r *request) (any, error) {
	var body struct {
		Text string `json:"text"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return nil, s.audit(r, "", s.hall.Announce(body.Text, r.caller.Name))
}
