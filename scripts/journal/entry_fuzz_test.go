package journal_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/mutate"
	"github.com/moonhall/moonhall/scripts/journal"
)

func storedForm(entries []journal.Entry) (stored []byte) {
	for _, e := range entries {
		stored = e.Append(stored)
	}
	return stored
}

func randomJournals() (journals [][]journal.Entry) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func(bits int) int64 { return random.Int64N(1 << random.IntN(bits+1)) }
	for range 200 {
		entries := make([]journal.Entry, 1+random.IntN(5))
		for i := range entries {
			e := &entries[i]
			e.Kind, e.At, e.Seat, e.ID = journal.Kind(random.IntN(int(journal.Undo)+1)), number(53), int(number(6)), int(number(30))
			e.Digest, e.Refused = random.Uint64(), random.IntN(2) == 0
			e.Name, e.Overrun = strings.Repeat("月", int(number(6))), strings.Repeat("!", int(number(4)))
			if random.IntN(2) == 0 {
				e.Value = json.RawMessage(`"` + strings.Repeat("v", int(number(8))) + `"`)
			}
		}
		journals = append(journals, entries)
	}
	return journals
}

func TestEntriesComeBackAsTheyWereStored(t *testing.T) {
	for _, entries := range randomJournals() {
		stored := storedForm(entries)
		if read, err := journal.ParseEntries(stored); err != nil || !reflect.DeepEqual(read, entries) {
			t.Fatalf("%+v came back as %+v, %v", entries, read, err)
		}
		// A journal that is cut gives its whole entries, and an error if there is more.
		for length := range stored {
			read, err := journal.ParseEntries(stored[:length])
			whole := storedForm(read)
			if !bytes.HasPrefix(stored, whole) || (err == nil) != (len(whole) == length) || len(storedForm(entries[:len(read)+1])) <= length {
				t.Fatalf("%d bytes of %+v gave %+v, %v", length, entries, read, err)
			}
		}
	}
}

// checkEntries says whether bytes are a journal. What is read of any must be fit to store again.
func checkEntries(t *testing.T, stored []byte) bool {
	entries, err := journal.ParseEntries(stored)
	again, errAgain := journal.ParseEntries(storedForm(entries))
	if errAgain != nil || len(entries) > 0 && !reflect.DeepEqual(again, entries) || len(storedForm(entries)) > len(stored) {
		t.Fatalf("%x is %+v, and then %+v, %v", stored, entries, again, errAgain)
	}
	for _, e := range entries {
		if e.At < 0 || e.Seat < 0 || e.ID < 0 || cap(e.Value) > len(e.Value) {
			t.Fatalf("%x has %+v", stored, e)
		}
	}
	return err == nil
}

func TestSpoiledEntriesAreReadOrRefused(t *testing.T) {
	const count = 20_000
	var samples [][]byte
	for _, entries := range randomJournals() {
		samples = append(samples, storedForm(entries))
	}
	read := 0
	for stored := range mutate.Samples(count, samples, []string{"\x00", "\x80", "\xff", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "\x80\x80\x80\x80\x80\x80\x80\x10"}) {
		if checkEntries(t, stored) {
			read++
		}
	}
	if read < count/50 || read > count/2 {
		t.Errorf("%d of %d were read, so reading or refusing is hardly tried", read, count)
	}
}

func FuzzParseEntries(f *testing.F) {
	for _, entries := range randomJournals()[:10] {
		f.Add(storedForm(entries))
	}
	f.Fuzz(func(t *testing.T, stored []byte) { checkEntries(t, stored) })
}
