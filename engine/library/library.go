// Package library has the games on a server and their versions: the rules that new
// games get, and older ones by hash.
package library

import (
	"encoding/json"
	"fmt"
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
	"github.com/moonhall/moonhall/wire"
)

// Config sets up a Library.
type Config struct {
	// Source is watched for changes if it is a bundle.Dir.
	Source bundle.Source
	Store  *store.Store
	Limits game.Limits
	Logger *slog.Logger
	// Dev takes no snapshots, as its games follow every save.
	Dev bool
	// Comments makes every game take them.
	Comments bool
	// OnRules, unless nil, hears of each game that loads, breaks or goes.
	OnRules func(gameID string, rules *game.Rules, err error)
}

// Library is safe for concurrent use.
type Library struct {
	config  Config
	watcher *bundle.Watcher // nil unless the source is a folder
	first   Change
	// reworded has room for one signal, so that nobody need listen.
	reworded chan struct{}
	// seen holds, for each game, the hash or the error that the last scan found.
	// Only scan uses it, and scans never overlap.
	seen map[string]string

	mutex   sync.Mutex
	current map[string]*game.Rules
	encoded json.RawMessage // the infos of current
	// snapshots holds the files that go with current. The map never changes.
	snapshots map[string]*snapshot.Snapshot
	// words holds the translations and help of each game. The map never changes.
	words map[string]*bundle.Words
	// versions keeps rules for as long as some room does.
	versions map[string]weak.Pointer[game.Rules]
	models   map[string]*model
	follower func(Change)
}

// Current returns the rules that new games get, by game. The map never changes.
func (l *Library) Current() map[string]*game.Rules {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.current
}

// ByHash finds any version of a game's rules. It may read the store.
func (l *Library) ByHash(hash string) (*game.Rules, error) {
	l.mutex.Lock()
	rules := l.versions[hash].Value()
	l.mutex.Unlock()
	if rules != nil {
		return rules, nil
	}
	b, err := l.config.Store.Rules(hash)
	if err != nil {
		return nil, err
	}
	if rules, err = game.LoadStored(b, l.config.Limits); err != nil {
		return nil, fmt.Errorf("%w: its rules no longer load: %w", store.ErrDamaged, err)
	}
	l.shareModel(rules)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.versions[hash] = weak.Make(rules)
	return rules, nil
}

// Games lists the games that can be played, by id.
func (l *Library) Games() []game.Info { return l.infosOf(l.Current(), l.allWords()) }

// EncodedGames is Games as JSON.
func (l *Library) EncodedGames() json.RawMessage {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.encoded
}

// TakesComments goes by the rules that new games get.
func (l *Library) TakesComments(gameID string) bool {
	rules := l.Current()[gameID]
	return rules != nil && (rules.Info.Comments || l.config.Comments)
}

func (l *Library) infosOf(all map[string]*game.Rules, words map[string]*bundle.Words) []game.Info {
	infos := []game.Info{}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		info := all[id].CurrentInfo()
		info.Comments = info.Comments || l.config.Comments
		if w := words[id]; w != nil {
			info.Help, info.Edition = len(w.Help) > 0, w.Edition
		}
		infos = append(infos, info)
	}
	return infos
}

// UseFolder lends out the folder of a game that can be played. It holds the
// rules too, which must never be served.
func (l *Library) UseFolder(gameID string, use func(folder fs.FS) error) error {
	if l.Current()[gameID] == nil {
		return &game.Refusal{Code: wire.CodeNotFound, Message: fmt.Sprintf("there is no game named %.40q", gameID)}
	}
	return l.config.Source.Use(gameID, use)
}
