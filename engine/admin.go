package engine

import (
	"strings"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// These are for an operator. The caller checks the admin role.

// Stats is the load on an engine.
type Stats struct {
	Online        int   `json:"online"`
	Queued        int   `json:"queued"`
	Rooms         int   `json:"rooms"`
	Games         int   `json:"games"`
	AwakeGames    int64 `json:"awake_games"`
	Steps         int64 `json:"steps"`
	Commits       int64 `json:"commits"`
	FailedCommits int64 `json:"failed_commits"`
	Paused        bool  `json:"paused"`
}

// Stats returns the current load. Steps and commits count from the start.
func (e *Engine) Stats() Stats {
	run := e.runner.Stats()
	stats := Stats{
		AwakeGames: run.AwakeRooms, Steps: run.Steps, Commits: run.Commits, FailedCommits: run.FailedCommits,
		Paused: e.Healthy() != nil,
	}
	e.locked(func() {
		stats.Online, stats.Rooms, stats.Games = len(e.online), len(e.rooms), len(e.plays)
		for _, p := range e.pools {
			stats.Queued += len(p.tickets)
		}
	})
	return stats
}

// UserStatus is a user and where they are.
type UserStatus struct {
	store.User
	Whereabouts
}

// Users lists users, newest first: all, or those with search as their id or in their name.
func (e *Engine) Users(search string, page store.Page) ([]UserStatus, error) {
	page.Limit = PageSize(page.Limit)
	users, err := e.store.Users(search, page)
	statuses := make([]UserStatus, len(users))
	for i, user := range users {
		statuses[i] = UserStatus{user, e.Where(user.ID)}
	}
	return statuses, err
}

// RecordedGame is a game with its error, if it failed.
type RecordedGame struct {
	store.Game
	Problem string `json:"problem,omitempty"`
}

// RecordedGames lists games, newest first. An empty name means those of any game.
func (e *Engine) RecordedGames(name string, page store.Page) ([]RecordedGame, error) {
	page.Limit = PageSize(page.Limit)
	games, err := e.store.Games(name, page)
	recorded := make([]RecordedGame, len(games))
	for i, g := range games {
		recorded[i] = RecordedGame{g, g.Problem}
	}
	return recorded, err
}

// CloseRoom sends a room's members to the hall, and abandons its game.
func (e *Engine) CloseRoom(roomID string) error {
	return e.update(func() error {
		r := e.rooms[roomID]
		if r == nil {
			return errNoSuchRoom
		}
		e.closeRoom(r, "closed")
		return nil
	})
}

// Kick sends a user from their room to the hall.
func (e *Engine) Kick(userID string) error {
	return e.update(func() error {
		m := e.members[userID]
		if m == nil || m.room == nil {
			return refuse(CodeConflict, "that user is not in a room")
		}
		e.kick(m)
		return nil
	})
}

// Ban puts a user out and keeps them out, or with banned false lets them back.
func (e *Engine) Ban(userID string, banned bool) error {
	if err := e.store.SetBanned(userID, banned); err != nil || !banned {
		return orIfMissing(err, errNoSuchUser)
	}
	e.withMember(userID, func(m *member) {
		e.hangUp(m, Banned)
		e.leave(m, "kicked")
	})
	return nil
}

// Announce sends a notice to everyone online.
func (e *Engine) Announce(text string) error {
	if strings.TrimSpace(text) == "" {
		return refuse(game.CodeInvalid, "an announcement needs text")
	}
	return e.update(func() error {
		e.tell(NoticeMessage{Type: "notice", Level: NoticeInfo, Text: text}, e.onlineMembers(nil)...)
		return nil
	})
}
