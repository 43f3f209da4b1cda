package journal

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Entry is one step in a journal. Beyond its input, it names the ask or host
// call that it closed, and Value holds what a bot answered: rules that have
// changed are fed from those.
type Entry struct {
	Input
	// Digest sums up what the step changed and asked.
	Digest  uint64 `json:"digest,string"`
	Refused bool   `json:"refused,omitempty"`
	// Overrun is the error of a step that hit a limit, or whose bot failed. It is never run again.
	Overrun string `json:"overrun,omitempty"`
	// Meaning says what the choices in Value stood for. Only a reload notes it, and it is not in the stored form.
	Meaning string `json:"meaning,omitempty"`

	marks marks
}

// EntryBytes is about what an entry costs beyond its value.
const EntryBytes = 32

// Describe names an entry's input in a few words, without its value.
func (e Entry) Describe() string {
	text := e.Kind.String()
	if e.Name != "" {
		text += fmt.Sprintf(" %q", e.Name)
	}
	if e.Seat != 0 {
		text += fmt.Sprintf(", seat %d", e.Seat)
	}
	return text
}

const refusedBit = 0x80

// Append adds the entry's stored form to b. Entries may be laid end to end.
func (e Entry) Append(b []byte) []byte {
	head := byte(e.Kind)
	if e.Refused {
		head |= refusedBit
	}
	b = binary.LittleEndian.AppendUint64(append(b, head), e.Digest)
	for _, number := range [...]int64{
		e.At, int64(e.Seat), int64(e.ID), int64(len(e.Name)), int64(len(e.Value)), int64(len(e.Overrun)),
	} {
		b = binary.AppendUvarint(b, uint64(number))
	}
	return append(append(append(b, e.Name...), e.Value...), e.Overrun...)
}

var errDamagedEntry = errors.New("the entry is damaged")

// ParseEntries reads entries laid end to end. They keep pointing into b. With
// an error come the entries before the damaged one.
func ParseEntries(b []byte) ([]Entry, error) {
	entries := make([]Entry, 0, len(b)/EntryBytes)
	for len(b) > 0 {
		if len(b) < 9 {
			return entries, errDamagedEntry
		}
		e := Entry{Digest: binary.LittleEndian.Uint64(b[1:]), Refused: b[0]&refusedBit != 0}
		e.Kind, b = Kind(b[0]&^refusedBit), b[9:]
		var numbers [6]uint64
		for i := range numbers {
			number, size := binary.Uvarint(b)
			if size <= 0 || number > 1<<53 {
				return entries, errDamagedEntry
			}
			numbers[i], b = number, b[size:]
		}
		e.At, e.Seat, e.ID = int64(numbers[0]), int(numbers[1]), int(numbers[2])
		nameEnd := numbers[3]
		valueEnd := nameEnd + numbers[4]
		end := valueEnd + numbers[5]
		if end > uint64(len(b)) {
			return entries, errDamagedEntry
		}
		e.Name, e.Overrun = string(b[:nameEnd]), string(b[valueEnd:end])
		if valueEnd > nameEnd {
			e.Value = b[nameEnd:valueEnd:valueEnd]
		}
		entries, b = append(entries, e), b[end:]
	}
	return entries, nil
}
