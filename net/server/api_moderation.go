package server

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/moderation"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errNotModerator = &engine.Refusal{Code: wire.CodeForbidden, Message: "this needs the moderator role"}

// moderationAPI serves reports, and what moderators do.
type moderationAPI struct{ *Server }

func (api moderationAPI) routes() []route {
	const user = "POST /api/admin/users/{id}/"
	return []route{
		{pattern: "POST /api/reports", access: users, handle: api.report},
		{pattern: "GET /api/admin/reports", access: moderators, handle: api.reports},
		{pattern: "POST /api/admin/reports/{id}/close", access: moderators, handle: api.closeReport},
		{pattern: "GET /api/admin/log", access: moderators, handle: api.staffLog},
		{pattern: "GET /api/admin/users/{id}", access: moderators, handle: api.user},
		{pattern: user + "mute", access: moderators, handle: actOnUser(api, muteBody.do)},
		{pattern: user + "unmute", access: moderators, handle: api.plainAct(moderation.Case.Unmute)},
		{pattern: user + "remove_line", access: moderators, handle: actOnUser(api, lineBody.do)},
		{pattern: user + "rename", access: moderators, handle: actOnUser(api, renameBody.do)},
		{pattern: user + "ban", access: moderators, handle: notOneself("you cannot ban yourself", api.plainAct(moderation.Case.Ban))},
		{pattern: user + "unban", access: moderators, handle: api.plainAct(moderation.Case.Unban)},
		{pattern: user + "grant_moderator", access: admins, handle: api.plainAct(moderation.Case.Grant)},
		{pattern: user + "revoke_moderator", access: admins, handle: api.plainAct(moderation.Case.Revoke)},
	}
}

func (api moderationAPI) report(r *request) (any, error) {
	var body struct {
		reasonBody
		UserID string `json:"user_id"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if body.UserID == "" {
		return nil, &engine.Refusal{Code: protocol.CodeBadMessage, Message: "the body needs a user_id"}
	}
	if err := api.limits.reports.take(r.caller.ID); err != nil {
		return nil, err
	}
	id, err := api.front.Desk.Report(r.caller.ID, body.UserID, body.Reason)
	return object{"id": id}, err
}

func (api moderationAPI) reports(r *request) (any, error) {
	state := r.query("state")
	if state != "" && state != "open" && state != "closed" {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "state must be open or closed"}
	}
	reports, err := api.front.Desk.Reports(r.caller.User, state == "closed", r.page())
	return object{"reports": reports}, err
}

func (api moderationAPI) closeReport(r *request) (any, error) {
	var body reasonBody
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	closed, err := api.front.Desk.CloseReport(r.caller.User, r.PathValue("id"), body.Reason)
	return nil, api.audit(r, closed.Reason(), err)
}

func (api moderationAPI) staffLog(r *request) (any, error) {
	acts, err := api.front.Desk.Log(r.page())
	return object{"log": acts}, err
}

func (api moderationAPI) user(r *request) (any, error) {
	user, err := api.front.Desk.User(r.PathValue("id"))
	return object{"user": user}, err
}

type (
	muteBody struct {
		reasonBody
		Minutes int `json:"minutes"`
	}
	lineBody struct {
		reasonBody
		LineID string `json:"line_id"`
	}
	renameBody struct {
		reasonBody
		Name string `json:"name"`
	}
)

func (b reasonBody) reason() string                               { return b.Reason }
func (b muteBody) do(c moderation.Case) (hall.Moderated, error)   { return c.Mute(b.Minutes) }
func (b lineBody) do(c moderation.Case) (hall.Moderated, error)   { return c.RemoveLine(b.LineID) }
func (b renameBody) do(c moderation.Case) (hall.Moderated, error) { return c.Rename(b.Name) }

func (api moderationAPI) plainAct(act func(moderation.Case) (hall.Moderated, error)) func(*request) (any, error) {
	return actOnUser(api, func(_ reasonBody, c moderation.Case) (hall.Moderated, error) { return act(c) })
}

// actOnUser does something to the user in the path, and has the hall tell of it.
func actOnUser[Body interface{ reason() string }](api moderationAPI, act func(Body, moderation.Case) (hall.Moderated, error)) func(*request) (any, error) {
	return func(r *request) (any, error) {
		var body Body
		if err := r.decode(&body); err != nil {
			return nil, err
		}
		c, err := api.front.Desk.Open(r.caller.User, r.PathValue("id"), body.reason())
		if err != nil {
			return nil, err
		}
		told, err := act(body, c)
		if err == nil && told.UserID != "" {
			if err := api.hall.TellModerated(told); err != nil { // it is done all the same
				api.log.Warn("cannot tell of a moderator's act", "path", r.URL.Path, "error", err)
			}
		}
		return nil, api.audit(r, c.Reason(), err)
	}
}

// noteAddress keeps nobody out if the store fails.
func (s *Server) noteAddress(userID, address string) {
	if err := s.front.Desk.NoteAddress(userID, address); err != nil && s.limits.log.take("address") == nil {
		s.log.Warn("cannot store the digest of a user's address", "error", err)
	}
}
