package hall

import (
	"encoding/base32"
	"math/rand/v2"
	"strings"
)

const (
	// CodeLength is that of the code of an unlisted room.
	CodeLength = 6
	// A display's code is read from afar and called across a room. It has no vowels, so it spells no word.
	displayLetters   = "BCDFGHJKLMNPQRSTVWXZ"
	minDisplayLength = 4
	// codesPerDisplay is how many wrong codes there are, at least, for each right one.
	codesPerDisplay = 10_000
)

// codes holds the unlisted rooms.
type codes struct {
	// rooms has nil for one that sleeps.
	rooms    map[string]*room
	displays int
}

// A code has no digits 0, 1 or 8, so people who type those mean letters.
var codeLookalikes = strings.NewReplacer("0", "O", "1", "I", "8", "B", " ", "", "-", "")

func asCode(typed string) string { return codeLookalikes.Replace(strings.ToUpper(typed)) }

func (c *codes) find(typed string) *room { return c.rooms[asCode(typed)] }

// reserve keeps the code of a sleeping room, which may have none.
func (c *codes) reserve(code string) {
	if code != "" {
		c.rooms[code] = nil
	}
}

func (c *codes) isReserved(code string) bool {
	r, taken := c.rooms[code]
	return taken && r == nil
}

func (c *codes) add(r *room) {
	if r.Code != "" {
		c.rooms[r.Code] = r
	}
	if r.Display {
		c.displays++
	}
}

func (c *codes) remove(r *room) {
	delete(c.rooms, r.Code)
	if r.Display {
		c.displays--
	}
}

// draw returns one that no room has.
func (c *codes) draw(random *rand.ChaCha8, forDisplay bool) (code string) {
	for code == "" || c.rooms[code] != nil || c.isReserved(code) {
		if forDisplay {
			code = c.drawShort(rand.New(random))
		} else {
			drawn := make([]byte, CodeLength)
			_, _ = random.Read(drawn) // never fails
			code = base32.StdEncoding.EncodeToString(drawn)[:CodeLength]
		}
	}
	return code
}

// drawShort gives a longer code on a server with many displays, so that a guess stays as poor.
func (c *codes) drawShort(random *rand.Rand) string {
	var code []byte
	for possible := 1; len(code) < minDisplayLength || possible < (c.displays+1)*codesPerDisplay; possible *= len(displayLetters) {
		code = append(code, displayLetters[random.IntN(len(displayLetters))])
	}
	return string(code)
}
