package workbench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// A stored session is two lines: its own fields with the cursor, and an exported
// game. That holds the rules, so the game comes back even if its folder is broken.
type storedSession struct {
	*session
	Cursor int `json:"cursor"`
}

func (s *session) path() string { return filepath.Join(s.bench.config.Folder, s.id+".jsonl") }

func (s *session) store() {
	if s.game == nil {
		return
	}
	err := s.write()
	if err != nil && s.unsaved == nil {
		s.bench.config.Logger.Error("cannot store the workbench's game", "game", s.id, "error", err)
	}
	s.unsaved = err
}

func (s *session) write() error {
	folder := s.bench.config.Folder
	if os.Mkdir(folder, 0o700) == nil { // otherwise it is there, or the write below says why not
		if err := os.WriteFile(filepath.Join(folder, ".gitignore"), []byte("*\n"), 0o600); err != nil {
			return err
		}
	}
	var content bytes.Buffer
	recording := playtest.Recording{Record: s.record, Bundle: s.game.Rules().Bundle}
	if err := errors.Join(json.NewEncoder(&content).Encode(storedSession{s, s.cursor()}), recording.Export(&content)); err != nil {
		return err
	}
	if err := os.WriteFile(s.path()+".new", content.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(s.path()+".new", s.path())
}

// restore takes up the stored game. One that cannot be used is set aside, not overwritten.
func (s *session) restore() {
	err := s.read()
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return
	}
	aside := s.path() + ".unreadable"
	err = errors.Join(err, os.Rename(s.path(), aside))
	*s = session{bench: s.bench, id: s.id, WaitForPeople: true}
	if rules := s.bench.versions[s.id].rules; rules != nil {
		s.follow(rules)
	}
	s.notice = &Notice{Warning: true, Text: fmt.Sprintf("The last game could not be taken up, and is now in %s: %v.", aside, err)}
}

func (s *session) read() error {
	content, err := os.ReadFile(s.path())
	if err != nil {
		return err
	}
	fields, exported, _ := bytes.Cut(content, []byte("\n"))
	stored := storedSession{session: s}
	if err := json.Unmarshal(fields, &stored); err != nil {
		return err
	}
	recording, err := playtest.ReadRecording(bytes.NewReader(exported))
	if err != nil {
		return err
	}
	if stored.Cursor < 0 || len(recording.Record.Entries) == 0 {
		return errors.New("it has no steps")
	}
	rules, err := game.LoadStored(recording.Bundle, s.bench.config.Limits)
	if err != nil {
		return err
	}
	return s.install(rules, recording.Record, stored.Cursor)
}
