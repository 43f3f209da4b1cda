package bundle

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime without an event ends a burst of saves.
	quietTime = 60 * time.Millisecond
	// maxSaveTime is how long a file may look half-saved before it is believed.
	maxSaveTime = 5 * time.Second
)

// Watcher tells when the games in a Dir may have changed.
type Watcher struct {
	dir     Dir
	system  string
	events  events
	writers *writers
	// inside holds the watched folders in which any name matters; steps, the
	// names on the way to them, which matter if a folder or link is swapped.
	inside, steps map[string]bool
	// inGame holds the slash path of each folder from its game's.
	inGame map[string]string
	files  []string
}

// Watch begins watching. Read the games after it returns, then call Run.
func Watch(dir Dir) (*Watcher, error) { return watchOn(runtime.GOOS, dir) }

func watchOn(system string, dir Dir) (_ *Watcher, err error) {
	w := &Watcher{dir: dir, system: system}
	if w.writers, err = newWriters(); err != nil {
		return nil, err
	}
	return w, w.writers.rearm(w.rearm)
}

// Close ends the watching, once Run has returned.
func (w *Watcher) Close() error { return errors.Join(w.events.Close(), w.writers.close()) }

// Run calls changed after each burst of changes, until ctx ends. Events can be lost, so changed must
// compare the content itself. After reading it must call whole, and discard what it read if that returns
// false: a file was being saved.
func (w *Watcher) Run(ctx context.Context, changed func(whole func() bool), failed func(error)) {
	quiet := time.NewTimer(time.Hour)
	quiet.Stop()
	var burstBegan time.Time
	hint := func() {
		if burstBegan.IsZero() {
			burstBegan = time.Now()
		}
		quiet.Reset(quietTime)
	}
	for {
		events, losses := w.events.channels()
		select {
		case <-ctx.Done():
			return
		case event := <-events:
			w.writers.catchUp()
			if w.matters(event) && (burstBegan.IsZero() || time.Since(burstBegan) < maxSaveTime) {
				hint()
			}
		case <-losses:
			hint()
		case <-quiet.C:
			if err := w.writers.rearm(w.rearm); err != nil {
				failed(err)
			}
			settled, readBegan := true, time.Now()
			changed(func() bool {
				settled = time.Since(burstBegan) > maxSaveTime || !w.saveUnderWay(readBegan)
				return settled
			})
			if settled {
				burstBegan = time.Time{}
			} else {
				hint()
			}
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	name := filepath.Clean(event.Name)
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		return w.steps[name] || w.inside[filepath.Dir(name)]
	}
	// A store or a log in the folder is written to all the time.
	return w.inside[filepath.Dir(name)] && w.belongsToGame(name)
}

func (w *Watcher) belongsToGame(path string) bool {
	name := w.inGame[filepath.Dir(path)] + filepath.Base(path)
	return strings.HasSuffix(name, ".lua") || name == ModelFile || isData(name) || isPublic(name) || wordFile.MatchString(name)
}

// saveUnderWay looks for a file that is open for writing, or that changed during the read or
// a moment before. A file that was just emptied is given longer: it is valid Lua, and
// the commonest half of a save.
func (w *Watcher) saveUnderWay(readBegan time.Time) bool {
	for _, path := range w.files {
		info, err := os.Stat(path)
		if err != nil {
			return true
		}
		if time.Since(info.ModTime()).Abs() >= maxSaveTime {
			continue
		}
		if info.Size() == 0 || w.writers.areWriting(path) {
			return true
		}
		// The last piece may have been written, and the file closed, since the look above.
		info, err = os.Stat(path)
		if err != nil || time.Since(info.ModTime()).Abs() < time.Since(readBegan)+quietTime/2 {
			return true
		}
	}
	return false
}

// rearm watches the tree as it is now. A new set of watches is simpler than
// finding which watches a rename has moved or killed.
func (w *Watcher) rearm() error {
	events, err := eventsOn(w.system)
	if err != nil {
		return err
	}
	if old := w.events; old != nil {
		go old.Close() // takes the kernel some milliseconds
	}
	w.events, w.inside, w.steps, w.inGame, w.files = events, map[string]bool{}, map[string]bool{}, map[string]string{}, nil
	top, err := filepath.Abs(string(w.dir))
	if err != nil {
		return err
	}
	w.addWayTo(top)
	if isGame(os.DirFS(top), ".") {
		return w.addTree(top)
	}
	if _, err := w.addFolder(top); err != nil {
		return err
	}
	entries, _ := os.ReadDir(top) // it may be away for a moment
	for _, entry := range entries {
		path := filepath.Join(top, entry.Name())
		if Ignored(entry.Name()) {
			continue
		}
		// The watch comes first, so that a game.lua saved just now is not missed.
		_, err = w.addFolder(path)
		if err == nil && isGame(os.DirFS(path), ".") {
			err = w.addTree(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Watcher) addWayTo(path string) {
	for ; path != filepath.Dir(path) && !w.steps[path]; path = filepath.Dir(path) {
		if parent, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			w.steps[path], w.steps[filepath.Join(parent, filepath.Base(path))] = true, true
			_ = w.events.addName(filepath.Join(parent, filepath.Base(path))) // one that cannot be read is hardly swapped by us
		}
	}
}

// addFolder watches path if it leads to a folder, and returns where it leads.
func (w *Watcher) addFolder(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if info, statErr := os.Stat(target); err != nil || statErr != nil || !info.IsDir() {
		return "", nil
	}
	w.addWayTo(target)
	w.inside[target] = true
	if err := cmp.Or(w.events.addFolder(target), w.writers.addFolder(target)); err != nil && !os.IsNotExist(err) && !os.IsPermission(err) {
		return "", err
	}
	return target, nil
}

func (w *Watcher) addTree(game string) error {
	root, err := w.addFolder(game)
	if root == "" {
		return err
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return nil
		case entry.IsDir() && Ignored(entry.Name()):
			return filepath.SkipDir
		case entry.IsDir():
			w.inGame[path] = filepath.ToSlash(path[len(root)+1:]) + "/"
			_, err = w.addFolder(path)
		case entry.Type().IsRegular() && w.belongsToGame(path) && !Ignored(entry.Name()):
			w.files = append(w.files, path)
		}
		return err
	})
}
