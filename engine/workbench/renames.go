package workbench

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/bundle"
)

// A game's id is the name of its folder, and also names the files that it is stored in.

func sameFiles(a, b *bundle.Bundle) bool { return maps.EqualFunc(a.Files, b.Files, bytes.Equal) }

// followRenames moves the tabs of a game whose folder is gone to one that has the same rules.
func (b *Bench) followRenames() {
	for _, old := range slices.Collect(maps.Values(b.sessions)) {
		if _, known := b.versions[old.id]; known || old.table == nil {
			continue
		}
		rules := old.rules()
		if old.rejected != nil {
			rules = old.rejected.rules
		}
		ids := b.gameIDs()
		index := slices.IndexFunc(ids, func(id string) bool {
			return b.versions[id].rules != nil && sameFiles(b.versions[id].rules.Bundle, rules.Bundle)
		})
		if index < 0 {
			continue
		}
		delete(b.sessions, old.id)
		old.close()
		renamed := b.sessionOf(ids[index])
		for tab := range b.tabs {
			if tab.session == old {
				tab.session = renamed
			}
		}
	}
}

// claimRenamed gives a game that has nothing stored what was stored under its folder's old name.
func (s *session) claimRenamed() error {
	if _, err := os.Stat(s.path()); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	files, _ := os.ReadDir(s.folder()) // no folder, no games
	for _, file := range files {
		id, isGame := strings.CutSuffix(file.Name(), ".jsonl")
		if !isGame || !s.wasCalled(id) {
			continue
		}
		// The lines go first: if the game's own file is then left behind, the next start claims it.
		if err := os.Rename(filepath.Join(s.folder(), id+".lines"), s.linesFolder()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return os.Rename(filepath.Join(s.folder(), file.Name()), s.path())
	}
	return nil
}

// wasCalled is true of any game that is stored in this one's own folder. In the folder that all
// games share, it must have lost its own, and have the same rules.
func (s *session) wasCalled(id string) bool {
	if s.folder() != s.bench.config.Folder {
		return true
	}
	rules := s.bench.versions[s.id].rules
	if _, known := s.bench.versions[id]; known || rules == nil || s.bench.sessions[id] != nil {
		return false
	}
	recording, err := readLine(filepath.Join(s.folder(), id+".jsonl"), &storedSession{})
	return err == nil && sameFiles(recording.Bundle, rules.Bundle)
}
