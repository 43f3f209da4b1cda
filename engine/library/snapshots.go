package library

import (
	"io"

	"github.com/moonhall/moonhall/engine/snapshot"
)

func (l *Library) keep(id string, files *snapshot.Snapshot) {
	if files == nil {
		return
	}
	if err := files.Keep(l.config.Store); err != nil {
		l.config.Logger.Error("cannot store a game's assets/ and client/", "game", id, "error", err)
	}
}

// RenewSnapshots saves the current ones from the sweep, and mends any that failed.
func (l *Library) RenewSnapshots() {
	l.mutex.Lock()
	snapshots := l.snapshots
	l.mutex.Unlock()
	for id, files := range snapshots {
		l.keep(id, files)
	}
}

// OpenKept finds a file of assets/ or client/ in a snapshot.
func (l *Library) OpenKept(snapshotID, name string) (io.ReadSeeker, error) {
	return snapshot.Open(l.config.Store, snapshotID, name)
}

func idsOf(snapshots map[string]*snapshot.Snapshot) map[string]string {
	ids := make(map[string]string, len(snapshots))
	for game, files := range snapshots {
		ids[game] = files.ID()
	}
	return ids
}
