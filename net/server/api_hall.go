package server

import (
	"math"
	"strconv"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/game"
)

func (s *Server) games(*request) (any, error) { return object{"games": s.front.Games()}, nil }

func (s *Server) rooms(r *request) (any, error) { return s.hall.Rooms(r.roomQuery()) }

func (s *Server) myGames(r *request) (any, error) { return s.hall.GamesOf(r.caller.ID) }

func (s *Server) leaderboard(r *request) (any, error) {
	list := s.front.Leaderboard
	switch r.query("period") {
	case "", "all":
	case "month":
		list = s.front.LeaderboardOfMonth
	default:
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "the period is month or all"}
	}
	standings, err := list(r.PathValue("game"), r.page().Limit)
	return object{"standings": standings}, err
}

func (s *Server) ratings(r *request) (any, error) {
	ratings, err := s.front.RatingHistory(r.PathValue("id"), r.PathValue("game"), r.page().Limit)
	return object{"ratings": ratings}, err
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
	if err := s.checkGameIsOf(r.onlyRoom, r.PathValue("id")); err != nil {
		return nil, err
	}
	if !r.URL.Query().Has("since") {
		return s.front.Replay(r.Context(), r.caller, r.PathValue("id"))
	}
	seconds, err := strconv.ParseFloat(r.query("since"), 64)
	if err != nil || !(math.Abs(seconds) < 1e12) {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "since must be a game time in seconds"}
	}
	gameName, steps, err := s.front.Recap(r.Context(), r.caller, r.PathValue("id"), int64(seconds*1000))
	return object{"game": gameName, "steps": steps}, err
}
