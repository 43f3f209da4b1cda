package server

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/game"
)

func (s *Server) comment(r *request) (any, error) {
	if err := s.checkGameIsOf(r.onlyRoom, r.PathValue("id")); err != nil {
		return nil, err
	}
	text, err := s.front.Comment(r.caller, r.PathValue("id"))
	return object{"text": text}, err
}

func (s *Server) setComment(r *request) (any, error) {
	if err := s.checkGameIsOf(r.onlyRoom, r.PathValue("id")); err != nil {
		return nil, err
	}
	var body struct {
		Text *string `json:"text"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if body.Text == nil {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "text is missing; an empty one takes the comment back"}
	}
	if err := s.limits.chat.take(r.caller.ID); err != nil {
		return nil, err
	}
	return nil, s.front.SetComment(r.caller, r.PathValue("id"), *body.Text)
}
