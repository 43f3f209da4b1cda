// Package records is what games leave behind: results, standings, history and replays.
package records

import (
	"errors"
	"log/slog"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/turnstile"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Records is safe for concurrent use.
type Records struct {
	store   *store.Store
	library *library.Library
	limits  game.Limits
	log     *slog.Logger
	// replays shares a core among those who read recorded games.
	replays *turnstile.Turnstile
	monthly monthlyBoards
}

// New reads the records of a store.
func New(data *store.Store, games *library.Library, limits game.Limits, log *slog.Logger) *Records {
	return &Records{store: data, library: games, limits: limits, log: log, replays: turnstile.New()}
}

var (
	// ErrNoSuchUser refuses a request that names one.
	ErrNoSuchUser = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such user"}
	errNoSuchGame = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such finished game"}
	errVoided     = &game.Refusal{Code: wire.CodeConflict, Message: "that game was already voided"}
	errNoReplay   = &game.Refusal{Code: wire.CodeConflict, Message: "that game can no longer be replayed"}
	errTooLong    = &game.Refusal{Code: wire.CodeConflict, Message: "that game is too long to be shown here"}
)

func orIfMissing(err, missing error) error {
	if errors.Is(err, store.ErrNotFound) {
		return missing
	}
	return err
}

// Profile finds a user's profile.
func (r *Records) Profile(userID string) (wire.Profile, error) {
	user, err := r.store.User(userID)
	if err != nil {
		return wire.Profile{}, orIfMissing(err, ErrNoSuchUser)
	}
	standings, err := r.store.Standings(userID)
	return wire.Profile{User: user.Identity, Standings: standings}, err
}

// Leaderboard lists the best rated users at a game.
func (r *Records) Leaderboard(gameID string, limit int) ([]store.Standing, error) {
	return r.store.Leaderboard(gameID, wire.PageSize(limit))
}

// History lists the games of a user that are over, the last to end first. Private ones
// are listed to that user alone.
func (r *Records) History(reader account.Caller, userID string, page store.Page) ([]store.Played, error) {
	page.Limit = wire.PageSize(page.Limit)
	return r.store.History(userID, reader.ID == userID, page)
}

// RecordedGames lists games for an operator, newest first. An empty name means those of any game.
func (r *Records) RecordedGames(name string, page store.Page) ([]wire.AdminRecord, error) {
	page.Limit = wire.PageSize(page.Limit)
	games, err := r.store.Games(name, page)
	recorded := make([]wire.AdminRecord, len(games))
	for i, g := range games {
		recorded[i] = wire.AdminRecord{Record: g.Record, Problem: g.Mask.Text(g.Problem)}
	}
	return recorded, err
}

// VoidGame takes back the result of a game that has finished or was abandoned, for an
// operator. Its players get back what it did to their ratings and their counts of games, and are told.
func (r *Records) VoidGame(gameID string, by wire.Moderation) error {
	err := r.store.VoidGame(gameID, by)
	if errors.Is(err, store.ErrAlreadyVoided) {
		return errVoided
	}
	return orIfMissing(err, errNoSuchGame)
}

// VoidGamesOf is VoidGame for all of a user's games, and returns how many it voided.
func (r *Records) VoidGamesOf(userID string, by wire.Moderation) (int, error) {
	voided, err := r.store.VoidGamesOf(userID, by)
	return voided, orIfMissing(err, ErrNoSuchUser)
}
