// Package backend says what the store needs of a database, and has what the two
// databases do alike when they open.
package backend

import (
	"database/sql"
	"errors"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

// ErrInUse refuses a second server.
var ErrInUse = errors.New("another Moonhall server is using it")

// Backend is an open database.
type Backend interface {
	// Reader never waits for a write, and each of its transactions sees one moment.
	Reader() *sql.DB
	// HallReader is Reader for the hall's keeper, which must not queue behind long reads.
	HallReader() *sql.DB
	Writer() *sql.DB
	Dialect() Dialect
	// AsHall runs a transaction of the one server that may write the hall.
	AsHall(work func(query.Querier) error) error
	// LockForEnding comes before Games.End, in a transaction of AsHall.
	LockForEnding(tx query.Querier, gameIDs []string) error

	// Commit is scheduler.Journal's.
	Commit(clockMillis int64, writes []scheduler.Write) error
	// Clock is the last reading that was committed before the database was opened.
	Clock() int64
	// Unpacked returns the committed entries of a game that the table packs lacks.
	Unpacked(tx query.Querier, gameID string) ([]Segment, error)

	Close() error
}

// Dialect holds what differs in the shared SQL.
type Dialect struct {
	// Position names the function that finds one text in another.
	Position string
	// ForUpdate and ForShare end a query whose rows must stay as they are.
	ForUpdate, ForShare string
	// ClockOfGame is the last stored reading of the clock that a row of games is on.
	ClockOfGame string
	// GiveWay is a statement after which a transaction fails rather than wait long for a row.
	GiveWay string
	// Remote says that the database is a server.
	Remote bool
}

// Games is what a Backend's Commit leaves to the shared code, in its transaction.
type Games struct {
	End      func(tx query.Querier, gameID string, end *scheduler.Ending) error
	Reopen   func(tx query.Querier, gameID string, rewritten *scheduler.Rewritten) error
	SetTurns func(tx query.Querier, gameID string, turns []scheduler.Turn) error
	// WentBack is for a game that has lost its latest entries, or may have.
	WentBack func(tx query.Querier, gameID string) error
}

// Segment is a run of one game's entries.
type Segment struct {
	Position int
	Entries  []byte
}

// Pipeline is a transaction in which each read costs a round trip that a write does not.
type Pipeline interface {
	// Seen says whether this transaction has been asked about a key before.
	Seen(key string) bool
}
