package playtest

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// RecordingFormat is the version of the exported file, which users store.
const RecordingFormat = 1

// Recording is a game with its rules: all that is needed to replay it anywhere.
// It holds the seed, and so every secret of the game.
type Recording struct {
	Record game.Record
	Bundle *bundle.Bundle
}

type recordingFile struct {
	Format int    `json:"moonhall_recording"`
	Game   string `json:"game"`
	game.Record
	Files map[string][]byte `json:"files"`
}

// Export writes the recording as one JSON file.
func (r Recording) Export(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(recordingFile{RecordingFormat, r.Bundle.ID, r.Record, r.Bundle.Files})
}

// ReadRecording reads what Export wrote.
func ReadRecording(r io.Reader) (Recording, error) {
	var file recordingFile
	err := json.NewDecoder(r).Decode(&file)
	b := bundle.New(file.Game, file.Files)
	switch seats := len(file.Header.Seats); {
	case file.Format > RecordingFormat:
		return Recording{}, fmt.Errorf("it is from a newer release of Moonhall (format %d)", file.Format)
	case err != nil:
		return Recording{}, fmt.Errorf("it is not an exported game: %w", err)
	case file.Format < 1 || seats < 1 || seats > game.MaxSeats:
		return Recording{}, fmt.Errorf("it is not an exported game: it lacks moonhall_recording, or has %d seats", seats)
	case b.Hash != file.Header.Rules:
		return Recording{}, fmt.Errorf("its rules are not those that the game %s was played on", file.Header.ID)
	}
	return Recording{file.Record, b}, nil
}
