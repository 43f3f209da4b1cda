package store

import (
	"bytes"
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// carryGames makes sure that a restore undoes no loss. A game that has ended since the backup keeps its
// result, and a player who has left one stays out of it.
func (r *restoring) carryGames(tx query.Querier) error {
	type pair struct {
		id string
		// A state is "" where the game is unknown.
		before, since game.State
		voided        bool
	}
	pairs, err := query.Collect(tx, func(p *pair) []any { return []any{&p.id, &p.before, &p.since, &p.voided} },
		`SELECT id, coalesce(old.state, ''), coalesce(new.state, ''), coalesce(new.voided AND NOT coalesce(old.voided, FALSE), FALSE)
		FROM main.games AS old FULL JOIN replaced.games AS new USING (id)
		WHERE old.state = 'playing' OR old.state <> new.state OR new.voided AND NOT old.voided OR old.state IS NULL
			AND EXISTS (SELECT 1 FROM replaced.players JOIN main.users ON users.id = user_id WHERE game_id = new.id)
		ORDER BY id`)
	if err != nil {
		return err
	}
	// These have every result that is carried over, and none that was voided.
	err = errors.Join(
		query.Exec(tx, `DELETE FROM main.standings WHERE $1 AND user_id IN `+usersInBoth, r.isWhole("standings")),
		query.Exec(tx, `REPLACE INTO main.saves SELECT * FROM replaced.saves WHERE user_id IN `+usersInBoth),
		query.Exec(tx, `REPLACE INTO main.standings SELECT * FROM replaced.standings WHERE user_id IN `+usersInBoth))
	for _, p := range pairs {
		switch {
		case err != nil:
			return err
		case p.since == game.Finished || p.since == scheduler.Abandoned:
			if p.since != p.before {
				r.done.Results++
			}
			if p.voided {
				r.done.Voided++
			}
			err = copyGame(tx, p.id)
		case p.before == game.Playing:
			err = r.carryRunningGame(tx, p.id, p.since)
		case p.before == "" && p.since == game.Playing:
			err = r.giveUp(tx, p.id)
		case p.since == game.Playing: // it is set aside again, and would go back if it were revived
			err = query.Exec(tx, `UPDATE main.games SET rated = FALSE WHERE id = $1`, p.id)
		}
	}
	return err
}

// copyGame puts a game of the replaced store in place of the backup's.
func copyGame(tx query.Querier, id string) error {
	room, err := roomOfGame(tx, "main", id)
	err = errors.Join(err, wakeRoom(tx, room)) // so that the hall sees how it has changed
	const snapshot = `(SELECT snapshot FROM replaced.games WHERE id = $1)`
	for _, statement := range []string{
		`REPLACE INTO main.games SELECT * FROM replaced.games WHERE id = $1`,
		`REPLACE INTO main.players SELECT * FROM replaced.players WHERE game_id = $1`,
		`REPLACE INTO main.packs SELECT * FROM replaced.packs WHERE game_id = $1`,
		`INSERT OR IGNORE INTO main.bookings SELECT * FROM replaced.bookings WHERE part_of = '` + wire.MatchGroup + `'
			AND room_id = (SELECT room_id FROM replaced.games WHERE id = $1)`,
		`DELETE FROM main.turns WHERE game_id = $1`,
		`DELETE FROM main.unreported WHERE game_id = $1`,
		`INSERT INTO main.unreported SELECT * FROM replaced.unreported WHERE game_id = $1`,
		`DELETE FROM main.events WHERE game_id = $1`,
		`INSERT INTO main.events SELECT * FROM replaced.events WHERE game_id = $1`,
		`INSERT OR IGNORE INTO main.rules SELECT * FROM replaced.rules WHERE hash = (SELECT rules FROM replaced.games WHERE id = $1)`,
		`INSERT OR IGNORE INTO main.contents SELECT * FROM replaced.contents WHERE ` + snapshot + ` NOT IN (SELECT id FROM main.snapshots)
			AND hash IN (SELECT hash FROM replaced.pieces WHERE snapshot = ` + snapshot + `)`,
		`INSERT OR IGNORE INTO main.pieces SELECT * FROM replaced.pieces WHERE snapshot = ` + snapshot,
		`INSERT OR IGNORE INTO main.snapshots SELECT * FROM replaced.snapshots WHERE id = ` + snapshot,
	} {
		err = errors.Join(err, query.Exec(tx, statement, id))
	}
	return errors.Join(err, query.Exec(tx, `DELETE FROM main.packs WHERE game_id = $1 AND position NOT IN (SELECT position FROM replaced.packs WHERE game_id = $1)`, id))
}

// carryRunningGame is for a game that runs in the backup, and has not ended since.
func (r *restoring) carryRunningGame(tx query.Querier, id string, since game.State) error {
	noLoss := comingAndGoing
	if since == game.Playing {
		// The game hears of its leavers again, so that leaving cannot get it unrated.
		noLoss = slices.Concat(noLoss, []game.Kind{game.Leave, game.Forfeit})
		if err := carryLeavers(tx, id); err != nil {
			return err
		}
	}
	lost, err := r.hasLostMoves(tx, id, noLoss)
	if err != nil || !lost {
		return err
	}
	r.done.WentBack = append(r.done.WentBack, id)
	return wentBack(tx, id)
}

// hasLostMoves says no only on proof. Entries of the kinds in noLoss are no moves.
func (r *restoring) hasLostMoves(tx query.Querier, id string, noLoss []game.Kind) (bool, error) {
	// The replaced store may itself have gone back.
	mayHaveLost, err := query.One(tx, query.Itself[bool], `SELECT EXISTS (SELECT 1 FROM replaced.tasks WHERE kind = $2 AND subject = $1)
		OR EXISTS (SELECT 1 FROM main.games AS old JOIN replaced.games AS new USING (id) WHERE id = $1 AND old.rated AND NOT new.rated)`, id, string(TellWentBack))
	if err != nil || mayHaveLost {
		return true, err
	}
	before, errBefore := r.restored.Record(id)
	since, errSince := r.replaced.Record(id)
	if err := errors.Join(errBefore, errSince); errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotFound) {
		return true, nil
	} else if err != nil {
		return true, err
	}
	for i, entry := range since.Entries {
		if i < len(before.Entries) && !bytes.Equal(entry.Append(nil), before.Entries[i].Append(nil)) ||
			i >= len(before.Entries) && !slices.Contains(noLoss, entry.Kind) {
			return true, nil
		}
	}
	return false, nil
}

// comingAndGoing are the inputs that stopping a server makes, and that are nobody's move.
var comingAndGoing = []game.Kind{game.Offline, game.Online, game.Away, game.Back}

// roomOfGame reads from the schema main or replaced. It gives the zero room if there is none.
func roomOfGame(tx query.Querier, schema, gameID string) (hall.SavedRoom, error) {
	room, err := query.One(tx, roomFields, `SELECT document FROM `+schema+`.rooms
		WHERE id = (SELECT room_id FROM `+schema+`.games WHERE id = $1) AND document ->> 'game_id' = $1`, gameID)
	return room, unlessMissing(err)
}

func carryLeavers(tx query.Querier, id string) error {
	room, err := roomOfGame(tx, "main", id)
	since, errSince := roomOfGame(tx, "replaced", id)
	err = errors.Join(err, errSince)
	if err != nil || room.ID == "" || len(since.Seats) != len(room.Seats) {
		return err
	}
	for i, seat := range since.Seats {
		if seat.Left && !room.Seats[i].Left && seat.UserID == room.Seats[i].UserID { // a latecomer is not in the backup
			room.Seats[i].Left, room.Seats[i].LeftAfter, room.Host = true, seat.LeftAfter, since.Host
			err = errors.Join(err, query.Exec(tx, `DELETE FROM main.places WHERE user_id = $1 AND room_id = $2`, seat.UserID, room.ID), wakeRoom(tx, room))
		}
	}
	return errors.Join(err, save(tx, hall.SaveRoom{Room: room}),
		query.Exec(tx, `UPDATE main.players SET quit = TRUE WHERE game_id = $1 AND seat IN (SELECT seat FROM replaced.players WHERE game_id = $1 AND quit)`, id))
}

// giveUp records a game that was begun after the backup as abandoned. Those who had left it lose.
func (r *restoring) giveUp(tx query.Querier, id string) error {
	room, err := roomOfGame(tx, "replaced", id)
	if err != nil {
		return err
	}
	ending := &scheduler.Ending{State: scheduler.Abandoned, Unrated: true}
	for i, seat := range room.Seats {
		if seat.Left {
			ending.Left = append(ending.Left, i+1)
		}
	}
	r.done.Lost = append(r.done.Lost, id)
	return errors.Join(copyGame(tx, id), endGame(tx, id, ending), addTask(tx, TellLost, id))
}
