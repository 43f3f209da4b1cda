package library

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"weak"

	"github.com/moonhall/moonhall/engine/snapshot"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Change is what a scan found that the one before did not. Its maps are by game.
type Change struct {
	Current, Loaded map[string]*game.Rules
	// Snapshots names the assets/ and client/ that go with Current.
	Snapshots map[string]string
	// Broken games keep their last good rules.
	Broken  map[string]error
	Removed []string
	// Reworded holds the translations and help that are new.
	Reworded map[string]*bundle.Words
	// Retrained holds what is wrong with each model that came, changed or went while its rules stayed.
	Retrained map[string][]vm.Warning
	// unreadable is the error of the source itself.
	unreadable error
}

// Open loads the games. It reports nothing of them until Start.
func Open(config Config) (l *Library, err error) {
	l = &Library{config: config, encoded: []byte("[]"), versions: map[string]weak.Pointer[game.Rules]{}, reworded: make(chan struct{}, 1)}
	l.models = map[string]*model{}
	if dir, ok := config.Source.(bundle.Dir); ok {
		if l.watcher, err = bundle.Watch(dir); err != nil {
			return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
		}
	}
	l.first = l.scan(func() bool { return true })
	return l, nil
}

// Start reports what Open found.
func (l *Library) Start() { l.report(l.first) }

// Watch follows changes to the games' folder until ctx ends.
func (l *Library) Watch(ctx context.Context) {
	if l.watcher == nil {
		return
	}
	l.watcher.Run(ctx,
		func(whole func() bool) { l.report(l.scan(whole)) },
		func(err error) { l.config.Logger.Error("cannot watch all of the games for changes", "error", err) })
}

// Close frees the watcher, once Watch has returned.
func (l *Library) Close() {
	if l.watcher != nil {
		l.watcher.Close()
	}
}

// Follow gives follower the games as they are, and then each change, in place of
// any follower before it. It must not wait, or use the library.
func (l *Library) Follow(follower func(Change)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.follower = follower
	follower(Change{Current: l.current, Loaded: l.current, Snapshots: idsOf(l.snapshots)})
}

// WhyEmpty gives nil if Open found a game: one that loads, or with orBroken any.
func (l *Library) WhyEmpty(orBroken bool) (err error) {
	found := l.first
	switch {
	case len(found.Loaded) > 0 || orBroken && len(found.Broken) > 0:
		return nil
	case found.unreadable != nil:
		return fmt.Errorf("cannot read the games: %w", found.unreadable)
	case len(found.Broken) == 0:
		return fmt.Errorf("found no game: a game is a folder with a %s", game.MainFile)
	}
	for _, id := range slices.Sorted(maps.Keys(found.Broken)) {
		err = errors.Join(err, fmt.Errorf("%s does not load: %s", id, game.Report(found.Broken[id])))
	}
	return err
}

// scan reads the source, and then calls whole. If that returns false, a file was being saved meanwhile,
// and scan changes nothing.
func (l *Library) scan(whole func() bool) Change {
	ids, err := l.config.Source.List()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Change{unreadable: err}
	}
	bundles, failures := make([]*bundle.Bundle, len(ids)), make([]error, len(ids))
	snapshots := map[string]*snapshot.Snapshot{}
	for i, id := range ids {
		bundles[i], failures[i] = bundle.From(l.config.Source, id)
		if failures[i] == nil && !l.config.Dev {
			snapshots[id], failures[i] = snapshot.Take(l.config.Source, id)
		}
	}
	words := l.readWords(ids)
	if !whole() {
		return Change{}
	}

	before, seen := l.Current(), map[string]string{}
	found := Change{Current: map[string]*game.Rules{}, Loaded: map[string]*game.Rules{}, Broken: map[string]error{}, unreadable: err}
	found.Retrained = map[string][]vm.Warning{}
	for i, id := range ids {
		if before[id] != nil {
			found.Current[id] = before[id]
		}
		err := failures[i]
		if err != nil {
			seen[id] = err.Error()
		} else {
			seen[id] = bundles[i].Hash
			changed, warnings := l.renewModel(bundles[i])
			if changed && before[id] != nil && before[id].Bundle.Hash == seen[id] {
				found.Retrained[id] = warnings
			}
		}
		if seen[id] == l.seen[id] {
			continue
		}
		var rules *game.Rules
		if err == nil {
			rules, err = game.Load(bundles[i], l.config.Limits)
		}
		if err != nil {
			found.Broken[id] = err
			continue
		}
		l.shareModel(rules)
		found.Current[id], found.Loaded[id] = rules, rules
	}
	for id := range before {
		if found.Current[id] == nil {
			found.Removed = append(found.Removed, id)
		}
	}
	for i, id := range ids {
		if rules := found.Current[id]; rules == nil || failures[i] != nil || rules.Bundle.Hash != bundles[i].Hash {
			snapshots[id] = l.snapshots[id] // the last good rules keep their files
		} else {
			l.keep(id, snapshots[id])
		}
	}
	l.seen, found.Snapshots = seen, idsOf(snapshots)
	found.Reworded = l.rewordedIn(words)
	l.install(found, snapshots, words)
	return found
}

func (l *Library) install(found Change, snapshots map[string]*snapshot.Snapshot, words map[string]*bundle.Words) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	first := l.words == nil
	l.current, l.snapshots, l.words = found.Current, snapshots, words
	l.encoded, _ = json.Marshal(l.infosOf(l.current, words)) // plain data
	maps.DeleteFunc(l.versions, func(_ string, rules weak.Pointer[game.Rules]) bool { return rules.Value() == nil })
	for _, rules := range found.Loaded {
		l.versions[rules.Bundle.Hash] = weak.Make(rules)
	}
	if l.follower != nil {
		l.follower(found)
	}
	if len(found.Reworded)+len(found.Retrained) > 0 && !first {
		select {
		case l.reworded <- struct{}{}:
		default:
		}
	}
}

func (l *Library) report(found Change) {
	log, onRules := l.config.Logger, l.config.OnRules
	if onRules == nil {
		onRules = func(string, *game.Rules, error) {}
	}
	if found.unreadable != nil {
		log.Error("cannot read the games", "error", found.unreadable)
	}
	for _, id := range slices.Sorted(maps.Keys(found.Loaded)) {
		rules := found.Loaded[id]
		log.Info("loaded", "game", id, "version", rules.Info.Version)
		for _, warning := range rules.Warnings {
			log.Warn(warning.String(), "game", id)
		}
		onRules(id, rules, nil)
	}
	for id, err := range found.Broken {
		outcome := "the last good ones stay"
		if found.Current[id] == nil {
			outcome = "no new room can play it until they do"
		}
		log.Error("the rules do not load; "+outcome, "game", id, "error", game.Report(err))
		onRules(id, nil, err)
	}
	for id, words := range found.Reworded {
		for _, mistake := range words.Mistakes {
			log.Error("a language or help file does not load; the last good one stays", "game", id, "error", mistake)
		}
	}
	for id, warnings := range found.Retrained {
		log.Info("the bots follow a change to "+bundle.ModelFile, "game", id)
		for _, warning := range warnings {
			log.Warn(warning.String(), "game", id)
		}
	}
	for _, id := range found.Removed {
		log.Info("a game's folder is gone; its rooms go on", "game", id)
		onRules(id, nil, nil)
	}
}
