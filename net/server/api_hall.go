package server

func (s *Server) games(*request) (any, error) { return object{"games": s.front.Games()}, nil }

func (s *Server) rooms(r *request) (any, error) { return s.hall.Rooms(r.roomQuery()) }

func (s *Server) leaderboard(r *request) (any, error) {
	standings, err := s.front.Leaderboard(r.PathValue("game"), r.page().Limit)
	return object{"standings": standings}, err
}

func (s *Server) profile(r *request) (any, error) { return s.front.Profile(r.PathValue("id")) }

func (s *Server) history(r *request) (any, error) {
	games, err := s.front.History(r.caller, r.PathValue("id"), r.page())
	return object{"games": games}, err
}

func (s *Server) replay(r *request) (any, error) {
	if err := s.limits.replays.take(r.caller.ID); err != nil {
		return nil, err
	}
	return s.front.Replay(r.Context(), r.caller, r.PathValue("id"))
}
