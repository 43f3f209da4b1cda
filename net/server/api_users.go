package server

import (
	"errors"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/names"
)

type nameBody struct {
	Name string `json:"name"`
}

type credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

func (s *Server) guest(r *request) (any, error) {
	var body nameBody
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if err := s.limits.signups.take(r.address); err != nil {
		return nil, err
	}
	grant, err := s.front.Guest(body.Name)
	if err != nil {
		return nil, err
	}
	s.noteAddress(grant.User.ID, r.address)
	err = s.front.Desk.Screen(&grant.User, r.address)
	return grant, err
}

// register makes an account; with a guest's token, of that guest.
func (s *Server) register(r *request) (any, error) {
	var body credentials
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	var guest *engine.Caller
	limit := s.limits.signups
	if r.token() != "" {
		caller, err := s.front.Authenticate(r.token())
		if err != nil {
			return nil, err
		}
		guest, limit = &caller, s.limits.logins
	}
	if err := limit.take(r.address); err != nil {
		return nil, err
	}
	return s.front.Register(body.Name, body.Password, guest)
}

func (s *Server) login(r *request) (any, error) {
	var body credentials
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	var grant account.Grant
	err := s.tryPassword(r, body.Name, func() (err error) {
		grant, err = s.front.Login(body.Name, body.Password)
		return err
	})
	return grant, err
}

// tryPassword counts guesses by address too, so that a stranger cannot lock an
// account's owner out.
func (s *Server) tryPassword(r *request, name string, try func() error) error {
	nameKey := names.Key(name)
	key := r.address + " " + nameKey[:min(len(nameKey), 4*names.MaxLength)]
	if err := s.limits.guesses.check(key); err != nil {
		return err
	}
	if err := s.limits.logins.take(r.address); err != nil {
		return err
	}
	err := try()
	if errors.Is(err, account.ErrWrongLogin) || errors.Is(err, account.ErrWrongPassword) {
		s.limits.guesses.charge(key)
	}
	return err
}

func (s *Server) me(r *request) (any, error) { return object{"user": r.caller.User}, nil }

func (s *Server) rename(r *request) (any, error) {
	var body nameBody
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if err := s.limits.chat.take(r.caller.ID); err != nil { // others see it, as they do chat
		return nil, err
	}
	user, err := s.front.Rename(r.caller, body.Name)
	return object{"user": user}, err
}

func (s *Server) changePassword(r *request) (any, error) {
	var body struct {
		Current  string `json:"current"`
		Password string `json:"password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return nil, s.tryPassword(r, r.caller.Name, func() error {
		return s.front.ChangePassword(r.caller, body.Current, body.Password)
	})
}

func (s *Server) reset(r *request) (any, error) {
	var body struct {
		Token    string `json:"token"`
		Password string `json:"password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if err := s.limits.logins.take(r.address); err != nil {
		return nil, err
	}
	return s.front.Reset(body.Token, body.Password)
}

func (s *Server) deleteMe(r *request) (any, error) {
	var body struct {
		Password string `json:"password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return nil, s.tryPassword(r, r.caller.Name, func() error { return s.front.Delete(r.caller, body.Password) })
}

func (s *Server) logout(r *request) (any, error) {
	var body struct {
		Everywhere bool `json:"everywhere"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return nil, s.front.Logout(r.caller, body.Everywhere)
}
