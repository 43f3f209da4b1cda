package backend

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
)

// RuntimeOf is SQL for the runtime of a row of games.
const RuntimeOf = `coalesce(CAST(header ->> 'runtime' AS INTEGER), 0)`

// ParkGames stops the clocks of games whose runtime this release lacks, and restarts those of the games
// that it can run. In a cluster, a game's clock stands still whenever no node has the game.
func ParkGames(tx query.Querier, clockMillis int64) error {
	return errors.Join(
		// With a plain test of ended_at, SQLite would go through all the running games.
		query.Exec(tx, `UPDATE games SET parked_at = NULL, `+Rebase(`($1 - parked_at)`)+`
			WHERE parked_at IS NOT NULL AND coalesce(ended_at, 0) = 0 AND `+RuntimeOf+` <= $2`, clockMillis, game.Runtime),
		query.Exec(tx, `UPDATE games SET parked_at = $1 WHERE ended_at IS NULL AND parked_at IS NULL AND `+RuntimeOf+` > $2`, clockMillis, game.Runtime))
}

// Rebase is SQL that moves a game from one clock to another, so its game time stays as it is.
func Rebase(shift string) string {
	return fmt.Sprintf(`origin = origin + %[1]s, due = CASE WHEN due = %[2]d THEN due ELSE due + %[1]s END`, shift, game.Never)
}
