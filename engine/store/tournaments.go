package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/wire"
)

// Tournaments is the part of a store that keeps them.
type Tournaments struct{ s *Store }

// Tournaments returns that part.
func (s *Store) Tournaments() Tournaments { return Tournaments{s} }

// TournamentGroup is the group of a tournament's bookings.
func TournamentGroup(id string) string { return wire.TournamentGroup + id }

// Save stores a tournament's changes in one transaction. It is for the server that holds the hall.
func (t Tournaments) Save(changes tournament.Changes) error {
	head, endedAt := changes.Head, any(nil)
	if head.Over() {
		endedAt = time.Now().UnixMilli()
	}
	name := head.Name
	head.Name = "" // it has a column of its own, which is erased with its organiser
	return t.s.noteDamage(t.s.db.AsHall(func(tx query.Querier) error {
		err := query.Exec(tx, `INSERT INTO tournaments (id, name, organiser, game, state, entrants, document, ended_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (id) DO UPDATE SET state = $5, entrants = $6, document = $7, ended_at = $8, revision = tournaments.revision + 1`,
			head.ID, name, head.Organiser, head.Game, head.State, changes.EntrantCount, query.JSON{Of: head}, endedAt)
		for _, userID := range changes.Left {
			err = errors.Join(err, query.Exec(tx, `DELETE FROM entrants WHERE tournament_id = $1 AND user_id = $2`, head.ID, userID))
		}
		for _, e := range changes.Entrants {
			err = errors.Join(err, query.Exec(tx, `INSERT INTO entrants (tournament_id, user_id, rating, joined_at, out_because) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (tournament_id, user_id) DO UPDATE SET out_because = $5`, head.ID, e.UserID, e.Rating, e.JoinedAt, e.Out))
		}
		for _, table := range changes.Tables {
			err = errors.Join(err, saveTable(tx, head.ID, table))
		}
		if head.State == wire.Cancelled {
			err = errors.Join(err, query.Exec(tx, `UPDATE tournament_tables SET awaits = NULL WHERE tournament_id = $1 AND awaits IS NOT NULL`, head.ID))
		}
		return err
	}))
}

func saveTable(tx query.Querier, tournamentID string, table tournament.Table) error {
	var awaits any
	if table.Ending == "" {
		awaits = table.Key(tournamentID)
	}
	return query.Exec(tx, `INSERT INTO tournament_tables (tournament_id, round, number, document, awaits) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (tournament_id, round, number) DO UPDATE SET document = $4, awaits = $5`, tournamentID, table.Round, table.Number, query.JSON{Of: table}, awaits)
}

// Load reads all of a tournament, or gives ErrNotFound.
func (t Tournaments) Load(id string) (tournament.Saved, error) {
	loaded, err := t.Reload(id, LoadedTournament{})
	return loaded.Saved, err
}

// LoadedTournament is one as of a revision.
type LoadedTournament struct {
	tournament.Saved
	revision int64
}

// Reload is Load that reads only the new entrants, if nothing else has changed since an earlier reading.
func (t Tournaments) Reload(id string, earlier LoadedTournament) (saved LoadedTournament, err error) {
	err = query.Transact(t.s.reader, func(tx query.Querier) (err error) {
		saved, err = query.One(tx, func(l *LoadedTournament) []any { return []any{query.JSON{Of: &l.Head}, &l.Head.Name, &l.revision} },
			`SELECT document, name, revision FROM tournaments WHERE id = $1`, id)
		if err != nil {
			return err
		}
		if saved.Head.State == wire.Open && len(earlier.Entrants) > 0 {
			newcomers, err := entrantsAfter(tx, id, earlier.Entrants)
			if err != nil || earlier.revision+int64(len(newcomers)) == saved.revision { // each entry is a revision
				saved.Entrants = slices.Concat(earlier.Entrants, newcomers)
				return err
			}
		}
		saved.Entrants, err = entrantsAfter(tx, id, nil)
		if err != nil {
			return err
		}
		saved.Tables, err = query.Collect(tx, func(table *tournament.Table) []any { return []any{query.JSON{Of: table}} },
			`SELECT document FROM tournament_tables WHERE tournament_id = $1 ORDER BY round, number`, id)
		return err
	})
	return saved, t.s.noteDamage(err)
}

// entrantsAfter lists, in the order of their entry, those who are not among the first who are known.
func entrantsAfter(tx query.Querier, id string, known []tournament.Entrant) ([]tournament.Entrant, error) {
	var since int64
	if len(known) > 0 {
		since = known[len(known)-1].JoinedAt
	}
	entrants, err := query.Collect(tx, func(e *tournament.Entrant) []any { return []any{&e.UserID, &e.Rating, &e.JoinedAt, &e.Out} },
		`SELECT user_id, rating, joined_at, out_because FROM entrants WHERE tournament_id = $1 AND joined_at >= $2 ORDER BY joined_at`, id, since)
	return slices.DeleteFunc(entrants, func(e tournament.Entrant) bool {
		return slices.ContainsFunc(known, func(other tournament.Entrant) bool { return other.UserID == e.UserID })
	}), err
}

// TournamentSummary comes with a number that grows with each change to its tournament.
type TournamentSummary struct {
	wire.TournamentSummary
	Revision int64
}

const selectTournaments = `SELECT document, tournaments.name, entrants, revision, organiser, coalesce(users.name, '')
	FROM tournaments LEFT JOIN users ON users.id = organiser `

func (t Tournaments) summaries(where string, args ...any) ([]TournamentSummary, error) {
	type row struct {
		TournamentSummary
		head tournament.Head
	}
	rows, err := query.Collect(t.s.reader, func(r *row) []any {
		return []any{query.JSON{Of: &r.head}, &r.head.Name, &r.Entrants, &r.Revision, &r.Organiser.ID, &r.Organiser.Name}
	}, selectTournaments+where, args...)
	summaries := make([]TournamentSummary, len(rows))
	for i, r := range rows {
		r.ID, r.TournamentPlan, r.State, r.Round = r.head.ID, r.head.TournamentPlan, r.head.State, r.head.Round
		summaries[i] = r.TournamentSummary
	}
	return summaries, err
}

// Summary gives ErrNotFound if there is no such tournament.
func (t Tournaments) Summary(id string) (TournamentSummary, error) {
	found, err := t.summaries(`WHERE tournaments.id = $1`, id)
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return TournamentSummary{}, err
	}
	return found[0], nil
}

// TournamentQuery narrows a list by each field that is not "".
type TournamentQuery struct {
	Game string
	// State may also be "current", for those that are open or running.
	State string
	// UserID is of an entrant or the organiser.
	UserID string
	Page
}

const isCurrent = `state IN ('open', 'running')`

// List lists tournaments, newest first.
func (t Tournaments) List(q TournamentQuery) ([]TournamentSummary, error) {
	where, args := `WHERE TRUE`, []any{}
	if q.State == "current" {
		where, q.State = `WHERE `+isCurrent, ""
	}
	for _, filter := range []struct{ value, condition string }{
		{q.After, `tournaments.id < ?`},
		{q.Game, `game = ?`},
		{q.State, `state = ?`},
		{q.UserID, `tournaments.id IN (SELECT tournament_id FROM entrants WHERE user_id = ? UNION SELECT id FROM tournaments WHERE organiser = ?)`},
	} {
		if filter.value != "" {
			args = append(args, filter.value)
			where += ` AND ` + strings.ReplaceAll(filter.condition, "?", fmt.Sprint("$", len(args)))
		}
	}
	return t.summaries(fmt.Sprint(where, ` ORDER BY tournaments.id DESC LIMIT $`, len(args)+1), append(args, q.Limit)...)
}

// Unfinished lists the ids of those that are open or running.
func (t Tournaments) Unfinished() ([]string, error) {
	return query.Collect(t.s.reader, query.Itself[string], `SELECT id FROM tournaments WHERE `+isCurrent+` ORDER BY id`)
}

// OrganisedBy lists the ids of a user's own that are open or running.
func (t Tournaments) OrganisedBy(userID string) ([]string, error) {
	return query.Collect(t.s.reader, query.Itself[string], `SELECT id FROM tournaments WHERE organiser = $1 AND ended_at IS NULL`, userID)
}

// EnteredBy lists the ids of those that are open or running, and that a user has entered and not left.
func (t Tournaments) EnteredBy(userID string) ([]string, error) {
	return query.Collect(t.s.reader, query.Itself[string], `SELECT id FROM entrants JOIN tournaments ON id = tournament_id
		WHERE user_id = $1 AND out_because = '' AND ended_at IS NULL`, userID)
}

// Barred lists a tournament's entrants, and its organiser, if they are banned or no longer exist.
func (t Tournaments) Barred(id string) ([]string, error) {
	return query.Collect(t.s.reader, query.Itself[string], `SELECT user_id
		FROM (SELECT user_id FROM entrants WHERE tournament_id = $1 UNION SELECT organiser FROM tournaments WHERE id = $1) AS people
		LEFT JOIN users ON users.id = user_id WHERE coalesce(banned, TRUE)`, id)
}

// Settled returns the keys of the bookings that are over and that a table still awaits, by tournament.
func (t Tournaments) Settled() (map[string][]string, error) {
	rows, err := query.Collect(t.s.reader, func(r *[2]string) []any { return []any{&r[0], &r[1]} }, `SELECT tournament_id, awaits
		FROM tournament_tables JOIN bookings ON bookings.id = awaits LEFT JOIN games ON games.id = bookings.game_id
		WHERE awaits IS NOT NULL AND bookings.game_id IS NOT NULL AND (games.id IS NULL OR games.ended_at IS NOT NULL)`)
	keys := map[string][]string{}
	for _, row := range rows {
		keys[row[0]] = append(keys[row[0]], row[1])
	}
	return keys, err
}

// Identify fills in the names of users who have ids alone. A deleted user's stays "".
func (t Tournaments) Identify(users []*wire.Identity) error {
	known := map[string]wire.Identity{}
	for _, user := range users {
		known[user.ID] = *user
	}
	for ids := range slices.Chunk(slices.Collect(maps.Keys(known)), IDsAtOnce) {
		list, args := among(ids)
		found, err := query.Collect(t.s.reader, identityFields,
			`SELECT `+identityColumns+` FROM users WHERE NOT deleted AND id IN `+list, args...)
		if err != nil {
			return err
		}
		for _, user := range found {
			known[user.ID] = user
		}
	}
	for _, user := range users {
		*user = known[user.ID]
	}
	return nil
}

// cancelledLife is how long a cancelled tournament can be looked at.
const cancelledLife = 30 * 24 * time.Hour

// sweepings lists what tournaments leave behind: their bookings at once, and the rest with their games.
func (Tournaments) sweepings(sweep Sweep) []sweeping {
	var finishedBefore int64
	if sweep.Retention > 0 {
		finishedBefore = sweep.Now.Add(-sweep.Retention).UnixMilli()
	}
	const expired = `(ended_at < $1 OR state = 'cancelled' AND ended_at < $2)`
	ages := []any{finishedBefore, sweep.Now.Add(-cancelledLife).UnixMilli()}
	return []sweeping{
		{true, `SELECT bookings.id FROM tournaments JOIN bookings ON part_of = '` + wire.TournamentGroup + `' || tournaments.id WHERE ended_at IS NOT NULL LIMIT $1`,
			nil, removing(`DELETE FROM bookings WHERE id = $1`)},
		{true, `SELECT DISTINCT id || ' ' || round FROM tournaments JOIN tournament_tables ON tournament_id = id WHERE ` + expired + ` LIMIT $3`, ages, removeRound},
		{true, `SELECT id FROM tournaments WHERE ` + expired + ` LIMIT $3`, ages, func(tx query.Querier, id string) error {
			return errors.Join(
				query.Exec(tx, `DELETE FROM entrants WHERE tournament_id = $1`, id),
				query.Exec(tx, `DELETE FROM tournaments WHERE id = $1`, id))
		}},
	}
}

func removeRound(tx query.Querier, key string) error {
	var id string
	var round int
	if _, err := fmt.Sscan(key, &id, &round); err != nil {
		return err
	}
	return query.Exec(tx, `DELETE FROM tournament_tables WHERE tournament_id = $1 AND round = $2`, id, round)
}
