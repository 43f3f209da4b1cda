package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// SavedTest is the game so far as a test.
type SavedTest struct {
	// Path is where it was written. Games that have no folder get Download instead,
	// and Path is then a name for it.
	Path     string `json:"path"`
	Download string `json:"download,omitempty"`
	// Fails says that the game ended in an error, as the test will until that is mended.
	Fails bool `json:"fails"`
}

func testName(number int) string { return fmt.Sprint("recorded_", number, bundle.TestSuffix) }

// saveTest writes the game as far as the cursor.
func (s *session) saveTest() (*SavedTest, error) {
	if s.rejected != nil || s.bench.versions[s.id].broken != nil {
		return nil, errors.New("this game is not on the rules in the folder, so its test would fail; mend the error first")
	}
	title := fmt.Sprintf("seed %d as far as step %d", s.Seed, s.cursor())
	text, err := playtest.TestOf(s.rules(), s.table.Record, s.bench.config.Limits, title)
	if err != nil {
		return nil, err
	}
	saved := &SavedTest{Fails: s.failure != nil}
	dir, onDisk := s.bench.config.Games.(bundle.Dir)
	if !onDisk {
		saved.Path, saved.Download = testName(1), text
		return saved, nil
	}
	if saved.Path, err = writeNew(dir.Path(s.id), text); err != nil {
		return nil, fmt.Errorf("cannot save the test: %w", err)
	}
	return saved, nil
}

// writeNew takes the first name that is free, unless the test is there already.
func writeNew(folder, text string) (string, error) {
	for number := 1; ; number++ {
		path := filepath.Join(folder, testName(number))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			if there, _ := os.ReadFile(path); string(there) == text { // one that cannot be read is another
				return path, nil
			}
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.WriteString(text)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
