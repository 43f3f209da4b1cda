package store

import (
	"github.com/moonhall/moonhall/engine/store/query"
)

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

// PlaytestedGames lists the games in which people sat, running ones too, oldest first.
func (s *Store) PlaytestedGames(p Playtested) ([]Game, error) {
	return query.Collect(s.reader, gameFields, `SELECT `+gameColumns+` FROM games WHERE `+picked+` ORDER BY started_at, id`, p.args()...)
}

// GameNames lists those of which a game is stored.
func (s *Store) GameNames() ([]string, error) {
	return query.Collect(s.reader, query.Itself[string], `SELECT DISTINCT game FROM games ORDER BY game`)
}
