package records

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// WritePersonal writes all that is stored about a user as one JSON object, a row to a line.
// It holds a page of rows and one game's journal at a time.
func (r *Records) WritePersonal(to io.Writer, userID string) error {
	out := bufio.NewWriterSize(to, 32<<10) // it keeps its first error, for the next write to return
	_, _ = fmt.Fprintf(out, `{"exported_at": %d`, time.Now().UnixMilli())
	for _, section := range r.store.Personal().Sections() {
		_, _ = fmt.Fprintf(out, ",\n%q: ", section.Name)
		if err := r.writeSection(out, section, userID); err != nil {
			return fmt.Errorf("exporting %s: %w", section.Name, err)
		}
	}
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}

func (r *Records) writeSection(out io.Writer, section store.Section, userID string) error {
	before, end, afterRows := "[\n  ", "[]", "\n]"
	if section.Single {
		before, end, afterRows = "", "null", ""
	}
	for row, err := range r.store.Personal().Rows(section, userID) {
		if err == nil && section.Name == store.GamesSection {
			err = r.addPlay(row)
		}
		if err != nil {
			return err
		}
		encoded, err := json.Marshal(row)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s%s", before, encoded); err != nil {
			return err
		}
		before, end = ",\n  ", afterRows
	}
	_, err := io.WriteString(out, end)
	return err
}

// ownMove is what a person sent to a game. Their seat's bot and the clock make other kinds.
type ownMove struct {
	Kind     string          `json:"kind"`
	AtMillis int64           `json:"at_ms"`
	Name     string          `json:"name,omitzero"`
	Value    json.RawMessage `json:"value,omitzero"`
	Refused  bool            `json:"refused,omitzero"`
}

// addPlay gives the row of a game that is over its seats, its result and the user's own moves.
func (r *Records) addPlay(row store.Row) error {
	id, _ := row["id"].(string)
	seat, _ := row["seat"].(int64)
	recorded, err := r.store.Game(id)
	if err != nil || recorded.State == game.Playing {
		return orIfMissing(err, nil) // it may have expired since it was listed
	}
	row["seats"], row["result"] = recorded.Seats, recorded.Result
	record, err := r.store.Record(id)
	if errors.Is(err, store.ErrDamaged) {
		row["damaged"] = true
		return nil
	}
	moves := []ownMove{}
	for _, entry := range record.Entries {
		if entry.Seat != int(seat) || entry.Kind != game.Answer && entry.Kind != game.Pass && entry.Kind != game.Act && entry.Kind != game.Undo {
			continue
		}
		move := ownMove{Kind: entry.Kind.String(), AtMillis: entry.At, Name: entry.Name, Refused: entry.Refused}
		if json.Valid(entry.Value) {
			move.Value = recorded.Mask.JSON(entry.Value)
		}
		moves = append(moves, move)
	}
	row["moves"] = moves
	return orIfMissing(err, nil)
}
