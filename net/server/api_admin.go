package server

import (
	"runtime"
	runtimemetrics "runtime/metrics"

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

func (s *Server) adminRooms(r *request) (any, error) { return s.hall.AllRooms(r.roomQuery()) }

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

func (s *Server) ban(banned bool) func(userID string) error {
	return func(userID string) error { return s.front.Ban(userID, banned) }
}

// audited does something to the id in the path, and logs who did.
func (s *Server) audited(act func(id string) error) func(*request) (any, error) {
	return func(r *request) (any, error) {
		err := act(r.PathValue("id"))
		if err == nil {
			s.log.Info("admin action", "admin", r.caller.ID, "path", r.URL.Path)
		}
		return nil, err
	}
}

func (s *Server) announce(r *request) (any, error) {
	var body struct {
		Text string `json:"text"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return s.audited(func(string) error { return s.hall.Announce(body.Text) })(r)
}
