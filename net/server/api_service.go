package server

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/service"
	"github.com/moonhall/moonhall/wire"
)

// serviceAPI serves the routes that a service key opens.
type serviceAPI struct{ server *Server }

func (a serviceAPI) routes() []route {
	serve := func(pattern string, handle func(*service.Service, *request) (any, error)) route {
		return route{pattern: pattern, access: services, handle: func(r *request) (any, error) { return handle(a.server.hall.Service(), r) }}
	}
	return []route{
		serve("POST /api/service/users", signInServiceUser),
		serve("POST /api/service/users/{id}/logout", func(s *service.Service, r *request) (any, error) { return nil, s.SignOut(r.PathValue("id")) }),
		serve("POST /api/service/users/{id}/delete", a.deleteUser),
		serve("POST /api/service/matches", createMatch),
		serve("GET /api/service/matches/{id}", func(s *service.Service, r *request) (any, error) { return s.Match(r.PathValue("id")) }),
		serve("POST /api/service/rooms/{id}/wake", wakeRoom),
		serve("GET /api/service/results", func(s *service.Service, r *request) (any, error) { return s.Results(r.page().After, r.page().Limit) }),
		serve("GET /api/service/results/{id}", func(s *service.Service, r *request) (any, error) { return s.Result(r.PathValue("id")) }),
	}
}

// admit counts only failures against an address, as one back end speaks for all its users.
func (a serviceAPI) admit(r *request) (err error) {
	if err := a.server.limits.requests.check(r.address); err != nil {
		return err
	}
	r.keyName, err = a.server.hall.Service().Keys.Check(r.token())
	if err != nil {
		a.server.limits.requests.charge(r.address)
	}
	return err
}

func signInServiceUser(s *service.Service, r *request) (any, error) {
	var user wire.ServiceUser
	if err := r.decode(&user); err != nil {
		return nil, err
	}
	grant, err := s.SignIn(user)
	if grant.Token == "" {
		return object{"user": grant.User}, err
	}
	return grant, err
}

func (a serviceAPI) deleteUser(s *service.Service, r *request) (any, error) {
	err := s.DeleteUser(r.PathValue("id"))
	if err == nil {
		a.server.front.Logger().Info("a back end has deleted a user", "key", r.keyName, "user", r.PathValue("id"))
	}
	return nil, err
}

func createMatch(s *service.Service, r *request) (any, error) {
	var plan wire.MatchPlan
	if err := r.decode(&plan); err != nil {
		return nil, err
	}
	return s.CreateMatch(plan)
}

func wakeRoom(s *service.Service, r *request) (any, error) {
	var body struct {
		Name string          `json:"name"`
		Data json.RawMessage `json:"data"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	woken, err := s.Wake(r.Context(), r.PathValue("id"), body.Name, body.Data)
	return object{"woken": woken}, err
}
