package store

import "github.com/moonhall/moonhall/engine/store/query"

// Comment is what the person in a seat said of a game.
type Comment struct {
	GameID string
	Seat   int
	Text   string
}

// commentersSeat is SQL for the seat that keeps the comment of user $2 on game $1, if that is over.
const commentersSeat = `(SELECT min(seat) FROM players JOIN games ON games.id = game_id WHERE game_id = $1 AND user_id = $2 AND state <> 'playing')`

// Comment returns what a user has said of a game, which may be "". It gives ErrNotFound unless they played it and it is over.
func (p Playtests) Comment(gameID, userID string) (string, error) {
	return query.One(p.store.reader, query.Itself[string], `SELECT comment FROM players WHERE game_id = $1 AND seat = `+commentersSeat, gameID, userID)
}

// SetComment replaces it.
func (p Playtests) SetComment(gameID, userID, text string) error {
	return p.store.transactYielding(func(tx query.Querier) error {
		defer p.store.overwriteDeleted(tx)() // or the words that it replaces would outlast their writer
		// The lock keeps a comment from slipping in behind its writer's deletion.
		_, err := query.One(tx, query.Itself[int], `SELECT 1 FROM users WHERE id = $1 AND NOT deleted`+p.store.db.Dialect().ForUpdate, userID)
		if err != nil {
			return err
		}
		return query.Change(tx, `UPDATE players SET comment = $3 WHERE game_id = $1 AND seat = `+commentersSeat, gameID, userID, text)
	})
}

// Comments lists those on some games, each game's by seat.
func (p Playtests) Comments(games Playtested) ([]Comment, error) {
	return query.Collect(p.store.reader, func(c *Comment) []any { return []any{&c.GameID, &c.Seat, &c.Text} },
		`SELECT said.game_id, said.seat, said.comment FROM games JOIN players AS said ON said.game_id = games.id
		WHERE said.comment <> '' AND `+picked+` ORDER BY said.seat`, games.args()...)
}
