// Package workbench is a designer's own table: one game for each set of rules,
// with every seat in the open, a history to move about in and a clock that stops.
// It shows every secret, so only moonhall dev has one.
//
// A game here is a journal like any other. Scrubbing, rewinding, reloading and
// coming back after a restart are all replays of it.
package workbench

import (
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// Config sets up a Bench.
type Config struct {
	// Games gets the saved tests, if it is a bundle.Dir.
	Games bundle.Source
	// Folder keeps each game between runs. It is made when it is first needed.
	Folder string
	// InGames stores each game in the folder of its rules instead, if Games is a bundle.Dir, so that it is
	// found from any working directory. A game stored only in Folder is still loaded.
	InGames  bool
	Limits   game.Limits
	BotPause time.Duration
	Logger   *slog.Logger
}

// Bench holds the games and the tabs that look at them. It is safe for concurrent use.
type Bench struct {
	config Config

	mutex    sync.Mutex
	versions map[string]version
	// sessions holds the games that some tab has open. The others rest on disk.
	sessions map[string]*session
	tabs     map[*Tab]struct{}
}

// version is what a game's folder holds now.
type version struct {
	rules  *game.Rules // the last that loaded, if any did
	broken error
}

// New makes a bench with no games. Give its SetRules to the engine as OnRules.
func New(config Config) *Bench {
	return &Bench{config: config, versions: map[string]version{}, sessions: map[string]*session{}, tabs: map[*Tab]struct{}{}}
}

// SetRules takes in a change to a game's folder, and moves its game onto it.
func (b *Bench) SetRules(gameID string, rules *game.Rules, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch {
	case err != nil:
		b.versions[gameID] = version{b.versions[gameID].rules, err}
	case rules != nil:
		b.versions[gameID] = version{rules: rules}
	default:
		delete(b.versions, gameID)
	}
	if s := b.sessions[gameID]; s != nil && rules != nil {
		s.change(func() { s.follow(rules) })
		s.probe(rules)
	}
	b.followRenames()
	for tab := range b.tabs {
		tab.notify()
	}
}

func (b *Bench) gameIDs() []string { return slices.Sorted(maps.Keys(b.versions)) }

// Tab is one browser tab's hold on a game. The game's clock stops while it has none.
type Tab struct {
	bench   *Bench
	session *session
	changed chan struct{}
	// expanded holds the paths of the variables whose fields this tab shows.
	expanded map[string]bool
}

// Open looks at a game, or at the first if there is none of that id. Close the tab when done.
func (b *Bench) Open(gameID string) *Tab {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if ids := b.gameIDs(); b.sessions[gameID] == nil && !slices.Contains(ids, gameID) {
		gameID = ""
		if len(ids) > 0 {
			gameID = ids[0]
		}
	}
	tab := &Tab{bench: b, session: b.sessionOf(gameID), changed: make(chan struct{}, 1)}
	b.tabs[tab] = struct{}{}
	tab.notify()
	return tab
}

// sessionOf takes up the stored game, unless some tab has.
func (b *Bench) sessionOf(gameID string) *session {
	if s := b.sessions[gameID]; s != nil {
		return s
	}
	s := newSession(b, gameID)
	b.sessions[gameID] = s
	if v, known := b.versions[gameID]; known {
		s.change(s.restore)
		s.watchFiles()
		if v.rules != nil {
			s.probe(v.rules)
		}
	}
	return s
}

// Changed gets a value whenever State may have changed, and once at the start.
func (t *Tab) Changed() <-chan struct{} { return t.changed }

func (t *Tab) notify() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// Close lets go of the game. It must be the last call.
func (t *Tab) Close() {
	b := t.bench
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.tabs, t)
	for other := range b.tabs {
		if other.session == t.session {
			return
		}
	}
	delete(b.sessions, t.session.id)
	t.session.close()
}
