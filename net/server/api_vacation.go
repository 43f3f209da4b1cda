package server

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/game"
)

// vacationAPI serves /api/me/vacation.
type vacationAPI struct{ front *engine.Front }

func (a vacationAPI) show(r *request) (any, error) { return a.front.Vacation(r.caller.ID) }

func (a vacationAPI) set(r *request) (any, error) {
	var body struct {
		Active *bool `json:"active"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if body.Active == nil {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "active is missing; true starts a vacation, and false ends it"}
	}
	if err := a.front.SetVacation(r.caller.ID, *body.Active); err != nil {
		return nil, err
	}
	return a.show(r)
}
