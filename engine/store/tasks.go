package store

import (
	"errors"

	"github.com/moonhall/moonhall/engine/store/query"
)

// TaskKind says what a Task asks for. Its values are stored data.
type TaskKind string

// The kinds of Task.
const (
	// TellWentBack is for a game that goes on from before its latest moves.
	TellWentBack TaskKind = "went_back"
	// TellLost is for a game that was begun after a backup that has been restored.
	TellLost TaskKind = "lost"
	// ReviveGame is for a game that was set aside.
	ReviveGame TaskKind = "revive"
	// TellRevived is for a game that was revived. It waits until the server has tried to replay that.
	TellRevived TaskKind = "revived"
	// TellVoided has a Voiding as its subject, in JSON.
	TellVoided TaskKind = "voided"
	// RecheckUser is for a user who was changed behind the hall's back.
	RecheckUser TaskKind = "recheck"
)

// Task is work that a tool or a start has left for the server that holds the hall.
type Task struct {
	ID   string
	Kind TaskKind
	// Subject is the id of a game or a user, unless the kind says otherwise.
	Subject string
	// repeats is how often it had been asked for again when it was read.
	repeats int64
}

// addTask joins the same task if that is still stored. One that is already under way is then done once more.
func addTask(q query.Querier, kind TaskKind, subject string) error {
	return query.Exec(q, `INSERT INTO tasks (id, kind, subject) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET repeats = tasks.repeats + 1`, string(kind)+" "+subject, string(kind), subject)
}

// Tasks returns some of those that are still to be done.
func (s *Store) Tasks(limit int) ([]Task, error) {
	return query.Collect(s.reader, func(t *Task) []any { return []any{&t.ID, &t.Kind, &t.Subject, &t.repeats} }, `SELECT id, kind, subject, repeats FROM tasks
		WHERE kind <> $2 OR NOT EXISTS (SELECT 1 FROM games WHERE games.id = subject AND state = 'playing' AND attempts > 0)
		ORDER BY id LIMIT $1`, limit, string(TellRevived))
}

// TasksDone deletes tasks, but for those that were asked for again since they were read.
func (s *Store) TasksDone(tasks []Task) error {
	return s.transact(s.writer, func(tx query.Querier) (err error) {
		for _, task := range tasks {
			err = errors.Join(err, query.Exec(tx, `DELETE FROM tasks WHERE id = $1 AND repeats = $2`, task.ID, task.repeats))
		}
		return err
	})
}

// wentBack unrates a running game that has lost moves which its players may have seen.
func wentBack(tx query.Querier, gameID string) error {
	if err := query.Change(tx, `UPDATE games SET rated = FALSE WHERE id = $1 AND ended_at IS NULL`, gameID); err != nil {
		return unlessMissing(err)
	}
	return addTask(tx, TellWentBack, gameID)
}

// PeopleIn lists the users who have played in a game and may still sign in.
func (s *Store) PeopleIn(gameID string) ([]string, error) {
	return query.Collect(s.reader, query.Itself[string], `SELECT user_id FROM players JOIN users ON users.id = user_id WHERE game_id = $1 AND NOT deleted`, gameID)
}
