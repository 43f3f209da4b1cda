package store_test

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// heapWatcher notes the most memory that is in use at any write.
type heapWatcher struct{ most, written uint64 }

func (w *heapWatcher) Write(piece []byte) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	w.most, w.written = max(w.most, stats.HeapAlloc), w.written+uint64(len(piece))
	return len(piece), nil
}

// BenchmarkMemoryOfADownload compares the live heap during the download of 20,000 games with that of 200.
func BenchmarkMemoryOfADownload(b *testing.B) {
	data := got(store.Open(filepath.Join(b.TempDir(), "moonhall.db")))
	defer data.Close()
	download := func(games int) *heapWatcher {
		user := fmt.Sprint("user", games)
		const numbers = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $2) `
		got(data.Writer().Exec(numbers+`INSERT OR IGNORE INTO games (id, room_id, game, rules, header, rated, private, state, started_at, ended_at)
			SELECT $1 || ' ' || i, 'room', 'nim', $3, '{"seats":[{"name":"Ann"}]}', TRUE, FALSE, 'finished', 1, 2 FROM n`, user, games, firstRules.Hash))
		got(data.Writer().Exec(numbers+`INSERT OR IGNORE INTO players (game_id, seat, user_id) SELECT $1 || ' ' || i, 1, $1 FROM n`, user, games))
		watcher := &heapWatcher{}
		if err := records.New(data, nil, game.Limits{}, slog.Default()).WritePersonal(watcher, user); err != nil {
			b.Fatal(err)
		}
		return watcher
	}
	for b.Loop() {
		short, long := download(200), download(20_000)
		b.ReportMetric(float64(long.written)/float64(short.written), "size-ratio")
		b.ReportMetric(float64(long.most)/float64(short.most), "heap-ratio")
		b.ReportMetric(float64(long.written)/1e6, "file-MB")
		b.ReportMetric(float64(long.most)/1e6, "heap-MB")
	}
}
