package store

import (
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

// loadSaves fills in a new game's Header.Saved, which the hall's orders share.
func loadSaves(tx query.Querier, g hall.NewGame) error {
	if g.Header.Saved == nil {
		return nil
	}
	// A commit that seemed to fail may have landed, and the game must begin as its stored header says.
	stored, err := headerOf(tx, g.Header.ID)
	if !errors.Is(err, ErrNotFound) {
		copy(g.Header.Saved, stored.Saved)
		return err
	}
	for i, userID := range g.Users {
		if userID == "" {
			continue
		}
		if g.Header.Saved[i], err = saveOf(tx, userID, g.Rules.ID); err != nil {
			return err
		}
	}
	return nil
}

func copiesSave(header game.Header, seat int) bool {
	return header.Saved != nil && string(header.Saved[seat-1]) != saved.Empty
}

func headerOf(q query.Querier, gameID string) (game.Header, error) {
	return query.One(q, func(h *game.Header) []any { return []any{query.JSON{Of: h}} }, `SELECT header FROM games WHERE id = $1`, gameID)
}

func saveOf(tx query.Querier, userID, gameName string) (json.RawMessage, error) {
	document, err := query.One(tx, query.Itself[string], `SELECT document FROM saves WHERE user_id = $1 AND game = $2`, userID, gameName)
	if errors.Is(err, ErrNotFound) {
		return json.RawMessage(saved.Empty), nil
	}
	return json.RawMessage(document), err
}

// storeSaves belongs in the transaction that ends the game, which has locked its players.
func storeSaves(tx query.Querier, gameID, gameName string, changes []saved.Change) error {
	for _, change := range changes {
		userID, err := query.One(tx, query.Itself[string], `SELECT user_id FROM players JOIN users ON users.id = user_id
			WHERE game_id = $1 AND seat = $2 AND NOT deleted`, gameID, change.Seat)
		if errors.Is(err, ErrNotFound) {
			continue
		}
		before, errBefore := saveOf(tx, userID, gameName)
		if err := errors.Join(err, errBefore); err != nil {
			return err
		}
		merged, err := change.Apply(before)
		if err != nil { // which must not cost this game, and all others in the commit, their results
			slog.Error("a p.saved was not stored", "id", gameID, "seat", change.Seat, "error", err)
			continue
		}
		err = query.Exec(tx, `INSERT INTO saves (user_id, game, document) VALUES ($1, $2, $3)
			ON CONFLICT (user_id, game) DO UPDATE SET document = $3`, userID, gameName, string(merged))
		if err != nil {
			return err
		}
	}
	return nil
}

// CopiedSaves is the part of a store that clears deleted users' p.saved out of the headers of their games.
type CopiedSaves struct{ store *Store }

// CopiedSavesIn returns that part.
func CopiedSavesIn(s *Store) CopiedSaves { return CopiedSaves{s} }

// CopiedSave names the seat of a deleted user in a game that is over.
type CopiedSave struct {
	GameID string
	Seat   int
}

// After lists some of those that are still to be cleared, in order.
func (c CopiedSaves) After(last CopiedSave) ([]CopiedSave, error) {
	return query.Collect(c.store.reader, func(s *CopiedSave) []any { return []any{&s.GameID, &s.Seat} },
		`SELECT game_id, seat FROM players JOIN games ON games.id = game_id WHERE user_id IN (SELECT id FROM users WHERE deleted)
		AND copied_save AND ended_at IS NOT NULL AND (game_id, seat) > ($1, $2) ORDER BY game_id, seat LIMIT $3`, last.GameID, last.Seat, batchRows)
}

// Clear leaves only what is kept, unless the game runs again.
func (c CopiedSaves) Clear(copied CopiedSave, kept json.RawMessage) error {
	return c.store.transactYielding(func(tx query.Querier) error {
		defer c.store.overwriteDeleted(tx)()
		header, err := headerOf(tx, copied.GameID)
		if err != nil {
			return unlessMissing(err)
		}
		header.Saved[copied.Seat-1] = kept
		if err := query.Change(tx, `UPDATE games SET header = $2 WHERE id = $1 AND ended_at IS NOT NULL`, copied.GameID, query.JSON{Of: header}); err != nil {
			return unlessMissing(err)
		}
		return query.Exec(tx, `UPDATE players SET copied_save = FALSE WHERE game_id = $1 AND seat = $2`, copied.GameID, copied.Seat)
	})
}
