package store

import (
	"errors"

	"github.com/moonhall/moonhall/scripts/game"
)

const runtimeOf = `coalesce(CAST(header ->> 'runtime' AS INTEGER), 0)`

// parkGames stops the time of the games that this release cannot run, and lets it go
// on for those that it can. In a cluster, time stands for any game without a node.
func parkGames(tx querier, clockMillis int64) error {
	return errors.Join(
		exec(tx, `UPDATE games SET parked_at = NULL, `+rebase(`($1 - parked_at)`)+`
			WHERE ended_at IS NULL AND parked_at IS NOT NULL AND `+runtimeOf+` <= $2`, clockMillis, game.Runtime),
		exec(tx, `UPDATE games SET parked_at = $1 WHERE ended_at IS NULL AND parked_at IS NULL AND `+runtimeOf+` > $2`, clockMillis, game.Runtime))
}
