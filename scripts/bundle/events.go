package bundle

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// events tells of changes to some folders and names.
type events interface {
	// addFolder watches every entry of a folder, and addName at least one.
	addFolder(path string) error
	addName(path string) error
	// channels gives the events, and word that some were lost.
	channels() (<-chan fsnotify.Event, <-chan error)
	Close() error
}

// eventsOn avoids kqueue, for which fsnotify opens and closes every file in a watched
// folder. That would drop the POSIX locks of a store that lies in one.
func eventsOn(system string) (events, error) {
	if system != "linux" && system != "windows" {
		return startPoller(), nil
	}
	watcher, err := fsnotify.NewWatcher()
	return notifier{watcher}, err
}

type notifier struct{ *fsnotify.Watcher }

func (n notifier) addFolder(path string) error                     { return n.Add(path) }
func (n notifier) addName(path string) error                       { return n.Add(filepath.Dir(path)) }
func (n notifier) channels() (<-chan fsnotify.Event, <-chan error) { return n.Events, n.Errors }

// poller compares what the system says of files, and never opens one.
type poller struct {
	changes chan fsnotify.Event
	closed  chan struct{}

	mutex   sync.Mutex
	folders []string
	names   []string
	seen    listing
}

type listing map[string]os.FileInfo

func startPoller() *poller {
	p := &poller{changes: make(chan fsnotify.Event), closed: make(chan struct{}), seen: listing{}}
	go p.run()
	return p
}

func (p *poller) addFolder(path string) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.folders = append(p.folders, path)
	p.seen.addFolder(path)
	return nil
}

func (p *poller) addName(path string) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.names = append(p.names, path)
	p.seen.addName(path)
	return nil
}

func (p *poller) channels() (<-chan fsnotify.Event, <-chan error) { return p.changes, nil }

func (p *poller) Close() error {
	close(p.closed)
	return nil
}

func (p *poller) run() {
	const leastPause, pausePerWork = 100 * time.Millisecond, 50 // at most 2% of a core
	for pause := leastPause; ; {
		select {
		case <-time.After(pause):
		case <-p.closed:
			return
		}
		began := time.Now()
		changes := p.look()
		pause = min(max(leastPause, pausePerWork*time.Since(began)), maxSaveTime)
		for _, change := range changes {
			select {
			case p.changes <- change:
			case <-p.closed:
				return
			}
		}
	}
}

func (p *poller) look() (changes []fsnotify.Event) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	now := listing{}
	for _, folder := range p.folders {
		now.addFolder(folder)
	}
	for _, name := range p.names {
		now.addName(name)
	}
	for path, info := range now {
		switch before := p.seen[path]; {
		case before == nil || !os.SameFile(before, info) || info.Mode()&os.ModeSymlink != 0 && !before.ModTime().Equal(info.ModTime()):
			changes = append(changes, fsnotify.Event{Name: path, Op: fsnotify.Create})
		case !info.IsDir() && (before.Size() != info.Size() || !before.ModTime().Equal(info.ModTime())):
			changes = append(changes, fsnotify.Event{Name: path, Op: fsnotify.Write})
		}
		delete(p.seen, path)
	}
	for path := range p.seen {
		changes = append(changes, fsnotify.Event{Name: path, Op: fsnotify.Remove})
	}
	p.seen = now
	return changes
}

func (l listing) addFolder(path string) {
	entries, _ := os.ReadDir(path) // one that has gone has none
	for _, entry := range entries {
		l.addName(filepath.Join(path, entry.Name()))
	}
}

func (l listing) addName(path string) {
	if info, err := os.Lstat(path); err == nil {
		l[path] = info
	}
}
