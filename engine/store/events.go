package store

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// The types of Event. They are stored data.
const (
	EventResult = "result"
	EventVoided = "voided"
	EventTurn   = "turn"
	// EventCalledOff is about the key of a back end's booking.
	EventCalledOff = CalledOff
	// EventUserDeleted is about the id of a back end's user.
	EventUserDeleted = "user_deleted"
)

// EventLife is for how long an event waits for its receiver.
const EventLife = 30 * 24 * time.Hour

// eventsWanted names the setting under which results leave events. It is stored, as tools end and void games too.
const eventsWanted = "webhook"

// Events is the part of a store that keeps what the operator's webhook has yet to hear.
type Events struct{ store *Store }

// EventsIn returns that part.
func EventsIn(s *Store) Events { return Events{s} }

// Event is something that happened. It is written in the transaction that it tells of.
type Event struct {
	ID, Type, GameID string
	// About stands in for GameID in the types that say so.
	About string
	// At is in Unix milliseconds. That of a result is its game's EndedAt.
	At int64
	// Turn is zero unless that is the event's type.
	Turn TurnOfEvent
	// Tries counts those that failed.
	Tries int
	// RetryAt is for Settle. Unless it is set, the event is done with.
	RetryAt time.Time
}

// TurnOfEvent is what an Event keeps of a turn. Its JSON is stored data.
type TurnOfEvent struct {
	Seat int `json:"seat"`
	ID   int `json:"id"`
	// DeadlineAt is in Unix milliseconds, or 0 for none.
	DeadlineAt int64 `json:"deadline_at,omitempty"`
	Secret     bool  `json:"secret,omitempty"`
}

// WantTurns has the turns that this process stores leave events.
func (e Events) WantTurns() { e.store.flags.wantsTurns.Store(true) }

// WantResults says whether results leave events, whoever stores them. It returns what was said before.
func (e Events) WantResults(wanted bool) (before bool, err error) {
	_, err = e.store.Setting(eventsWanted)
	before, err = err == nil, unlessMissing(err)
	switch {
	case err != nil || before == wanted:
		return before, err
	case wanted:
		return before, e.store.SetSetting(eventsWanted, "")
	}
	return before, e.store.DeleteSetting(eventsWanted)
}

// Untried returns the oldest of those that have not failed yet.
func (e Events) Untried(limit int) ([]*Event, error) { return e.due(0, 0, limit) }

// DueAgain returns those that have failed, and whose next try is longest overdue.
func (e Events) DueAgain(limit int) ([]*Event, error) { return e.due(1, time.Now().UnixMilli(), limit) }

func (e Events) due(from, to int64, limit int) ([]*Event, error) {
	return query.Collect(e.store.reader, func(row **Event) []any {
		v := &Event{}
		*row = v
		return []any{&v.ID, &v.Type, &v.GameID, &v.About, &v.At, query.JSON{Of: &v.Turn}, &v.Tries}
	}, `SELECT id, type, game_id, about, at, turn, tries FROM events WHERE retry_at BETWEEN $1 AND $2 ORDER BY retry_at, id LIMIT $3`, from, to, limit)
}

// Settle stores how a try of each event ended.
func (e Events) Settle(events []*Event) error {
	for batch := range slices.Chunk(events, batchRows) {
		err := e.store.transact(e.store.writer, func(tx query.Querier) (err error) {
			for _, event := range batch {
				if event.RetryAt.IsZero() {
					err = errors.Join(err, removeEvent(tx, event.ID))
				} else {
					err = errors.Join(err, query.Exec(tx, `UPDATE events SET tries = $2, retry_at = $3 WHERE id = $1`, event.ID, event.Tries+1, event.RetryAt.UnixMilli()))
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// StillWaits says whether the turn of an event is still among its user's Turns.
func (e Events) StillWaits(event *Event) (bool, error) {
	return query.One(e.store.reader, query.Itself[bool], `SELECT EXISTS (`+sameTurn+` AND asked)`, event.GameID, event.Turn.Seat, event.Turn.ID)
}

const sameTurn = `SELECT 1 FROM turns WHERE game_id = $1 AND seat = $2 AND turn_id = $3 AND topic = '` + AlertTurn + `'`

var removeEvent = removing(`DELETE FROM events WHERE id = $1`)

func addEvent(tx query.Querier, eventType, gameID string, at int64) error {
	return query.Exec(tx, `INSERT INTO events (id, type, game_id, at) SELECT $1, $2, $3, $4 FROM settings WHERE name = '`+eventsWanted+`'`, NewID(), eventType, gameID, at)
}

// addEventAbout adds one if a query finds a row, with about as its $1.
func addEventAbout(tx query.Querier, eventType, about, condition string) error {
	return query.Exec(tx, `INSERT INTO events (about, id, type, game_id, at) SELECT CAST($1 AS TEXT), $2, $3, '', $4 FROM settings
		WHERE name = '`+eventsWanted+`' AND EXISTS (`+condition+`)`, about, NewID(), eventType, time.Now().UnixMilli())
}

// addTurnEvents comes before setTurns, after which no turn is new.
func addTurnEvents(tx query.Querier, gameID string, turns []scheduler.Turn) (err error) {
	now := time.Now().UnixMilli()
	for _, turn := range turns {
		if turn.Offer != "" {
			continue
		}
		kept := TurnOfEvent{Seat: turn.Seat, ID: turn.ID, Secret: turn.Secret}
		if turn.Deadline != game.Never {
			kept.DeadlineAt = now + turn.RemainingMillis + turn.HeldMillis
		}
		err = errors.Join(err, query.Exec(tx, `INSERT INTO events (id, type, game_id, at, turn) SELECT $4, '`+EventTurn+`', game_id, $5, $6
			FROM players WHERE game_id = $1 AND seat = $2 AND NOT quit AND NOT EXISTS (`+sameTurn+`)`,
			gameID, turn.Seat, turn.ID, NewID(), now, query.JSON{Of: kept}))
	}
	return err
}
