package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/moonhall/moonhall/engine/snapshot"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// library holds the rules that new games get, and finds older ones by hash.
type library struct {
	source bundle.Source
	store  *store.Store
	limits game.Limits
	log    *slog.Logger
	// dev takes no snapshots, as its games follow every save.
	dev bool
	// seen holds, for each game, the hash or the error that the last scan found.
	// Only scan uses it, and scans never overlap.
	seen map[string]string

	mutex   sync.Mutex
	current map[string]*game.Rules
	encoded json.RawMessage // the infos of current
	// snapshots holds the files that go with current. The map never changes.
	snapshots map[string]*snapshot.Snapshot
	// versions keeps rules for as long as some room does.
	versions map[string]weak.Pointer[game.Rules]
}

func newLibrary(config Config, s *store.Store) *library {
	return &library{
		source: config.Games, store: s, limits: config.Limits, log: config.Logger, dev: config.Dev,
		encoded: []byte("[]"), versions: map[string]weak.Pointer[game.Rules]{},
	}
}

// scanResult is what has changed since the scan before.
type scanResult struct {
	loaded  []*game.Rules
	broken  map[string]error // their last good rules stay
	removed []string
	// unreadable is the error of the source itself.
	unreadable error
}

func (r scanResult) each(visit func(gameID string, rules *game.Rules, err error)) {
	for _, rules := range r.loaded {
		visit(rules.Info.ID, rules, nil)
	}
	for id, err := range r.broken {
		visit(id, nil, err)
	}
	for _, id := range r.removed {
		visit(id, nil, nil)
	}
}

func (r scanResult) whyNoGames() error {
	if r.unreadable != nil {
		return fmt.Errorf("cannot read the games: %w", r.unreadable)
	}
	var err error
	for _, id := range slices.Sorted(maps.Keys(r.broken)) {
		err = errors.Join(err, fmt.Errorf("%s does not load: %s", id, game.Report(r.broken[id])))
	}
	if err == nil {
		err = fmt.Errorf("found no game: a game is a folder with a %s", game.MainFile)
	}
	return err
}

// scan reads the source. It changes nothing if whole, asked after the reading,
// says that a save was under way.
func (l *library) scan(whole func() bool) scanResult {
	result := scanResult{broken: map[string]error{}}
	ids, err := l.source.List()
	if result.unreadable = err; err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result
	}
	bundles, failures := make([]*bundle.Bundle, len(ids)), make([]error, len(ids))
	snapshots := map[string]*snapshot.Snapshot{}
	for i, id := range ids {
		if bundles[i], failures[i] = bundle.From(l.source, id); failures[i] == nil && !l.dev {
			snapshots[id], failures[i] = snapshot.Take(l.source, id)
		}
	}
	if !whole() {
		return scanResult{}
	}

	before := l.all()
	current, seen := map[string]*game.Rules{}, map[string]string{}
	for i, id := range ids {
		if before[id] != nil {
			current[id] = before[id]
		}
		err := failures[i]
		if err != nil {
			seen[id] = err.Error()
		} else {
			seen[id] = bundles[i].Hash
		}
		if seen[id] == l.seen[id] {
			continue
		}
		var rules *game.Rules
		if err == nil {
			rules, err = game.Load(bundles[i], l.limits)
		}
		if err != nil {
			result.broken[id] = err
			continue
		}
		current[id], result.loaded = rules, append(result.loaded, rules)
	}
	for id := range before {
		if current[id] == nil {
			result.removed = append(result.removed, id)
		}
	}

	for i, id := range ids {
		if current[id] == nil || failures[i] != nil || current[id].Bundle.Hash != bundles[i].Hash {
			snapshots[id] = l.snapshots[id] // the last good rules keep their files
		} else {
			l.keep(id, snapshots[id])
		}
	}

	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.current, l.snapshots, l.encoded, l.seen = current, snapshots, encode(infosOf(current)), seen
	maps.DeleteFunc(l.versions, func(_ string, rules weak.Pointer[game.Rules]) bool { return rules.Value() == nil })
	for _, rules := range result.loaded {
		l.versions[rules.Bundle.Hash] = weak.Make(rules)
	}
	return result
}

// all returns the current rules by game. The map never changes.
func (l *library) all() map[string]*game.Rules {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.current
}

// newest returns the rules that a new game gets, or nil, and its snapshot.
func (l *library) newest(id string) (*game.Rules, string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.current[id], l.snapshots[id].ID()
}

func (l *library) keep(id string, files *snapshot.Snapshot) {
	if files == nil {
		return
	}
	if err := files.Keep(l.store); err != nil {
		l.log.Error("cannot store a game's assets/ and client/", "game", id, "error", err)
	}
}

// renewSnapshots saves the current ones from the sweep, and mends any that failed.
func (l *library) renewSnapshots() {
	l.mutex.Lock()
	snapshots := l.snapshots
	l.mutex.Unlock()
	for id, files := range snapshots {
		l.keep(id, files)
	}
}

func (l *library) find(id string) (*game.Rules, error) {
	if rules := l.all()[id]; rules != nil {
		return rules, nil
	}
	return nil, refuse(CodeNotFound, "there is no game named %.40q", id)
}

// byHash may read the store.
func (l *library) byHash(hash string) (*game.Rules, error) {
	l.mutex.Lock()
	rules := l.versions[hash].Value()
	l.mutex.Unlock()
	if rules != nil {
		return rules, nil
	}
	b, err := l.store.Rules(hash)
	if err != nil {
		return nil, err
	}
	if rules, err = game.LoadStored(b, l.limits); err != nil {
		return nil, fmt.Errorf("%w: its rules no longer load: %w", store.ErrDamaged, err)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.versions[hash] = weak.Make(rules)
	return rules, nil
}

// Games lists the games that can be played, by id.
func (e *Engine) Games() []game.Info { return infosOf(e.library.all()) }

func (l *library) encodedGames() json.RawMessage {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.encoded
}

func infosOf(all map[string]*game.Rules) []game.Info {
	infos := []game.Info{}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		infos = append(infos, all[id].Info)
	}
	return infos
}

// UseFolder lends out the folder of a game that can be played. It holds the
// rules too, which must never be served.
func (e *Engine) UseFolder(gameID string, use func(folder fs.FS) error) error {
	if _, err := e.library.find(gameID); err != nil {
		return err
	}
	return e.library.source.Use(gameID, use)
}

// OpenKept finds a file of assets/ or client/ in a snapshot.
func (e *Engine) OpenKept(snapshotID, name string) (io.ReadSeeker, error) {
	return snapshot.Open(e.store, snapshotID, name)
}
