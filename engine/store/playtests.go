package store

import (
	"github.com/moonhall/moonhall/engine/store/query"
)

// Playtests is the part of a store that tells a designer how people's games went.
type Playtests struct{ store *Store }

// Playtests returns that part.
func (s *Store) Playtests() Playtests { return Playtests{s} }

// Playtested picks among the games of one name.
type Playtested struct {
	Game string
	// Version is the start of the hash of their rules.
	Version string
	// They began at From or later, and before To, in Unix milliseconds.
	From, To int64
}

// picked is SQL about a row of games. A voided game counts for nobody, and so not for its designer.
const picked = `games.game = $1 AND substr(rules, 1, length($2)) = $2 AND started_at >= $3 AND started_at < $4 AND NOT voided
	AND EXISTS (SELECT 1 FROM players WHERE players.game_id = games.id)`

func (p Playtested) args() []any { return []any{p.Game, p.Version, p.From, p.To} }

// Games lists the games in which people sat, running ones too, oldest first.
func (p Playtests) Games(games Playtested) ([]Game, error) {
	return query.Collect(p.store.reader, gameFields, `SELECT `+gameColumns+` FROM games WHERE `+picked+` ORDER BY started_at, id`, games.args()...)
}

// GameNames lists those of which a game is stored.
func (p Playtests) GameNames() ([]string, error) {
	return query.Collect(p.store.reader, query.Itself[string], `SELECT DISTINCT game FROM games ORDER BY game`)
}
