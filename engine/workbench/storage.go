package workbench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/history"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// A line is stored as two lines of text: its own fields, and an exported game.
// That holds the rules, so the game comes back even if its folder is broken.
type storedSession struct {
	pace
	line
	Cursor int `json:"cursor"`
	// Uncut is what the first release kept in place of History.
	Uncut []game.Entry `json:"uncut,omitempty"`
}

// ownFolder is hidden, so that it is no part of the rules, and a write to it no save.
const ownFolder = ".moonhall-workbench"

func (s *session) folder() string {
	if dir, onDisk := s.bench.config.Games.(bundle.Dir); onDisk && s.bench.config.InGames {
		return filepath.Join(dir.Path(s.id), ownFolder)
	}
	return s.bench.config.Folder
}

func (s *session) path() string { return filepath.Join(s.folder(), s.id+".jsonl") }

func (s *session) linesFolder() string { return filepath.Join(s.folder(), s.id+".lines") }

func (s *session) linePath(number int) string {
	return filepath.Join(s.linesFolder(), fmt.Sprint(number, ".jsonl"))
}

func (s *session) linePaths() (paths []string) {
	files, _ := os.ReadDir(s.linesFolder()) // no folder, no lines
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".jsonl" {
			paths = append(paths, filepath.Join(s.linesFolder(), file.Name()))
		}
	}
	return paths
}

func (s *session) store() {
	if s.table == nil {
		return
	}
	err := s.write()
	if err != nil && s.unsaved == nil {
		s.bench.config.Logger.Error("cannot store the workbench's game", "game", s.id, "error", err)
	}
	s.unsaved = err
}

// write stores a line that was left before it replaces it, so that a crash loses neither.
func (s *session) write() error {
	folder := s.folder()
	if os.Mkdir(folder, 0o700) == nil { // otherwise it is there, or the write below says why not
		if err := os.WriteFile(filepath.Join(folder, ".gitignore"), []byte("*\n"), 0o600); err != nil {
			return err
		}
	}
	for i, k := range s.kept {
		if k.stored {
			continue
		}
		if err := errors.Join(os.MkdirAll(s.linesFolder(), 0o700), writeLine(s.linePath(k.Number), k, k.record, k.bundle)); err != nil {
			return err
		}
		s.kept[i].stored = true
	}
	err := writeLine(s.path(), storedSession{pace: s.pace, line: s.line, Cursor: s.cursor()}, s.record, s.rules().Bundle)
	if err != nil || !s.linesChanged {
		return err
	}
	for _, path := range s.linePaths() {
		if !slices.ContainsFunc(s.kept, func(k keptLine) bool { return s.linePath(k.Number) == path }) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	s.linesChanged = err != nil
	return err
}

func writeLine(path string, fields any, record game.Record, b *bundle.Bundle) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false) // answers are compared by their bytes
	if err := errors.Join(encoder.Encode(fields), playtest.Recording{Record: record, Bundle: b}.Export(&content)); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", content.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func readLine(path string, fields any) (playtest.Recording, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return playtest.Recording{}, err
	}
	own, exported, _ := bytes.Cut(content, []byte("\n"))
	if err := json.Unmarshal(own, fields); err != nil {
		return playtest.Recording{}, err
	}
	recording, err := playtest.ReadRecording(bytes.NewReader(exported))
	if err == nil && len(recording.Record.Entries) == 0 {
		err = errors.New("it has no steps")
	}
	return recording, err
}

// restore takes up the stored lines. One that cannot be used is set aside, not overwritten.
func (s *session) restore() {
	var complaints []string
	if err := s.claimRenamed(); err != nil {
		complaints = append(complaints, fmt.Sprintf("The game that was stored under the folder's old name could not be taken up: %v.", err))
	}
	setAside := func(path string, err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			aside := path + ".unreadable"
			err = errors.Join(err, os.Rename(path, aside))
			complaints = append(complaints, fmt.Sprintf("A stored game could not be taken up, and is now in %s: %v.", aside, err))
		}
	}
	for _, path := range s.linePaths() {
		k := keptLine{stored: true}
		recording, err := readLine(path, &k)
		setAside(path, err)
		if err == nil {
			k.record, k.bundle = recording.Record, recording.Bundle
			s.kept = append(s.kept, k)
		}
	}
	slices.SortFunc(s.kept, func(a, b keptLine) int { return a.Number - b.Number })
	path := s.path()
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		path = filepath.Join(s.bench.config.Folder, filepath.Base(path))
	}
	setAside(path, s.read(path))
	if rules := s.bench.versions[s.id].rules; rules != nil {
		s.follow(rules)
	}
	if complaints != nil {
		s.notice = &Notice{Warning: true, Text: strings.Join(complaints, " ")}
	}
}

func (s *session) read(path string) error {
	var stored storedSession
	recording, err := readLine(path, &stored)
	if err != nil {
		return err
	}
	stored.record = recording.Record
	if len(stored.Uncut) > 0 {
		whole := game.Record{Header: stored.record.Header, Entries: stored.Uncut}
		whole.Header.Rules = "" // they were not noted
		stored.History, stored.Halted = history.History{{Before: whole, Steps: len(stored.record.Entries), Cut: true}}, true
	}
	err = s.switchToLine(stored.line, recording.Bundle, max(0, stored.Cursor))
	if err == nil {
		s.pace = stored.pace
	}
	return err
}
