package server

import (
	"strconv"

	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/store"
)

// tournamentAPI serves the routes of tournaments. Any node reads them; the hall's holder changes them.
type tournamentAPI struct{ server *Server }

func (a tournamentAPI) list(r *request) (any, error) {
	list, err := a.server.front.Tournaments.List(store.TournamentQuery{Game: r.query("game"), State: r.query("state"), UserID: r.query("user"), Page: r.page()})
	return object{"tournaments": list}, err
}

// show needs no token, and with a good one adds its user's own standing and table.
func (a tournamentAPI) show(r *request) (any, error) {
	query := director.Query{Limit: r.page().Limit}
	query.Round, _ = strconv.Atoi(r.query("round"))   // 0 is the latest
	query.Offset, _ = strconv.Atoi(r.query("offset")) // 0 is the first
	if r.token() != "" {
		caller, _ := a.server.front.Authenticate(r.token()) // or they are nobody
		query.UserID = caller.ID
	}
	return a.server.front.Tournaments.Show(r.PathValue("id"), query)
}

func (a tournamentAPI) command(verb director.Verb) func(*request) (any, error) {
	return func(r *request) (any, error) {
		command := director.Command{Verb: verb, By: r.caller.User, ID: r.PathValue("id")}
		var body any = &struct{}{}
		switch verb {
		case director.Create:
			body = &command.Plan
		case director.Remove:
			body = &struct {
				UserID *string `json:"user_id"`
			}{&command.UserID}
		case director.Stop:
			body = &struct {
				RoomID *string `json:"room_id"`
			}{&command.RoomID}
		}
		if err := r.decode(body); err != nil {
			return nil, err
		}
		if err := a.server.limits.tournaments.take(r.caller.ID); err != nil {
			return nil, err
		}
		id, err := a.server.hall.Direct(command)
		if err != nil {
			return nil, err
		}
		return a.server.front.Tournaments.Show(id, director.Query{UserID: r.caller.ID, Exact: true})
	}
}
