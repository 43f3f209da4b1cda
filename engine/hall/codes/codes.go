// Package codes gives out the codes of unlisted rooms, and finds a room by its code.
package codes

import (
	"encoding/base32"
	"math/rand/v2"
	"strings"
)

const (
	// Length is that of the code of an unlisted room.
	Length = 6
	// A display's code is read from afar and called across a room. It has no vowels, so it spells no word.
	displayLetters   = "BCDFGHJKLMNPQRSTVWXZ"
	minDisplayLength = 4
	// codesPerDisplay is how many wrong codes there are, at least, for each right one.
	codesPerDisplay = 10_000
)

// Book holds the unlisted rooms. Its zero value is empty.
type Book[Room any] struct {
	// rooms has nil for one that sleeps.
	rooms    map[string]*Room
	displays int
}

// A code has no digits 0, 1 or 8, so people who type those mean letters.
var lookalikes = strings.NewReplacer("0", "O", "1", "I", "8", "B", " ", "", "-", "")

// Read gives the code that someone meant.
func Read(typed string) string { return lookalikes.Replace(strings.ToUpper(typed)) }

// Size counts all that it remembers.
func (b *Book[Room]) Size() int { return len(b.rooms) + b.displays }

// Find gives nil unless a room that is awake has the code.
func (b *Book[Room]) Find(typed string) *Room { return b.rooms[Read(typed)] }

// Reserve keeps the code of a sleeping room, which may have none.
func (b *Book[Room]) Reserve(code string) { b.Add(code, nil, false) }

// IsReserved says that a sleeping room has the code.
func (b *Book[Room]) IsReserved(code string) bool {
	r, taken := b.rooms[code]
	return taken && r == nil
}

// Add does nothing for a room with no code and no display.
func (b *Book[Room]) Add(code string, r *Room, display bool) {
	if b.rooms == nil {
		b.rooms = map[string]*Room{}
	}
	if code != "" {
		b.rooms[code] = r
	}
	if display {
		b.displays++
	}
}

// Remove undoes an Add.
func (b *Book[Room]) Remove(code string, display bool) {
	delete(b.rooms, code)
	if display {
		b.displays--
	}
}

// Draw returns one that no room has.
func (b *Book[Room]) Draw(random *rand.ChaCha8, forDisplay bool) (code string) {
	for code == "" || b.rooms[code] != nil || b.IsReserved(code) {
		if forDisplay {
			code = b.drawShort(rand.New(random))
		} else {
			drawn := make([]byte, Length)
			_, _ = random.Read(drawn) // never fails
			code = base32.StdEncoding.EncodeToString(drawn)[:Length]
		}
	}
	return code
}

// drawShort gives a longer code on a server with many displays, so that a guess stays as poor.
func (b *Book[Room]) drawShort(random *rand.Rand) string {
	var code []byte
	for possible := 1; len(code) < minDisplayLength || possible < (b.displays+1)*codesPerDisplay; possible *= len(displayLetters) {
		code = append(code, displayLetters[random.IntN(len(displayLetters))])
	}
	return string(code)
}
