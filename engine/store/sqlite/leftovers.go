package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// SQLite applies any -wal file that it finds, and so ruins a backup that was copied
// over a crashed store. To tell, a server stamps both the store and its lock file with
// its log's first salt, which grows by one each time that the log starts over. The
// offsets are those of sqlite.org/fileformat.html.
const (
	writeVersionOffset = 18 // in the store: 2 in WAL mode
	stampOffset        = 60 // in the store: user_version
	saltOffset         = 16 // in the log
	// maxRestarts of a log is some 64 TB of commits in one run.
	maxRestarts = 1 << 24
)

// clearLeftovers deals with the side files of a crash, before SQLite sees them.
func (db *DB) clearLeftovers(held *lock) error {
	if hasContent(db.file + "-journal") {
		// Only a connection that may write can roll it back.
		if err := query.Exec(db.writer, `SELECT count(*) FROM sqlite_schema`); err != nil {
			return err
		}
	}
	if !hasContent(db.file + "-wal") {
		return nil
	}
	foreign, err := db.logIsForeign(held)
	if err != nil || !foreign {
		return err
	}
	aside := db.file + "-wal.foreign-" + fileTime()
	slog.Warn("the store's file was replaced after a crash, so the old one's log is not applied to it", "moved_to", aside)
	return errors.Join(os.Rename(db.file+"-wal", aside), remove(db.file+"-shm"))
}

// logIsForeign says yes only on proof, as a store's own log holds its last moves.
func (db *DB) logIsForeign(held *lock) (bool, error) {
	store, err := readHeader(db.file)
	if err != nil || store[writeVersionOffset] != 2 { // a backup has never had a log
		return true, err
	}
	log, err := readHeader(db.file + "-wal")
	if err != nil {
		return false, err
	}
	served, err := query.One(held, query.Itself[int32], `PRAGMA user_version`)
	stamp, salt := binary.BigEndian.Uint32(store[stampOffset:]), binary.BigEndian.Uint32(log[saltOffset:])
	return served != 0 && stamp != uint32(served) && salt-uint32(served) < maxRestarts, err
}

// beginLog puts the store in WAL mode, and stamps it.
func (db *DB) beginLog() error {
	mode, err := query.One(db.writer, query.Itself[string], `PRAGMA journal_mode`)
	if err == nil && mode != "wal" {
		// The change is to one sector, and so needs no -journal that a kill could leave.
		err = errors.Join(query.Exec(db.writer, `PRAGMA journal_mode = memory`), query.Exec(db.writer, `PRAGMA journal_mode = wal`))
	}
	if err != nil {
		return err
	}
	// The first write makes the log. The lock is stamped last, so a crash here proves nothing.
	if err := errors.Join(setStamp(db.lock, 0), setStamp(db.writer, 0)); err != nil {
		return err
	}
	log, err := readHeader(db.file + "-wal") // which holds no locks
	if err != nil {
		return err
	}
	salt := int32(binary.BigEndian.Uint32(log[saltOffset:]))
	if err := setStamp(db.writer, salt); err != nil {
		return err
	}
	pages, err := query.One(db.writer, func(pages *[2]int) []any { return []any{new(int), &pages[0], &pages[1]} }, `PRAGMA wal_checkpoint(PASSIVE)`)
	if err != nil || pages[0] != pages[1] || pages[0] < 0 { // a tool's reading keeps the stamp out of the file
		return err
	}
	return setStamp(db.lock, salt)
}

func setStamp(q query.Querier, stamp int32) error {
	return query.Exec(q, fmt.Sprintf(`PRAGMA user_version = %d`, stamp))
}

// readHeader gives zeros for what a short file lacks.
func readHeader(path string) (header [64]byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return header, err
	}
	defer file.Close()
	_, err = file.ReadAt(header[:], 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return header, err
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func fileTime() string { return time.Now().UTC().Format("20060102-150405.000") }
