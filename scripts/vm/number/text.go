// Package number converts Lua's numbers to and from text, and computes the
// elementary functions so that every machine gets the same bits.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Spaces are the bytes that C's isspace accepts.
const Spaces = " \t\n\v\f\r"

// Format writes x as Lua 5.1 does, with 14 significant digits. The sign of a
// NaN depends on the processor, so it is never shown.
func Format(x float64) string {
	switch {
	case x == math.Trunc(x) && x != 0 && math.Abs(x) < 1e14:
		return strconv.FormatInt(int64(x), 10)
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

// Parse reads what C's strtod reads, with spaces allowed on either side.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, Spaces)
	if text == "" || strings.Contains(text, "_") {
		return 0, false
	}
	unsigned := text
	if text[0] == '+' || text[0] == '-' {
		unsigned = text[1:]
	}
	if strings.EqualFold(unsigned, "nan") {
		return math.NaN(), true
	}
	hex := strings.HasPrefix(unsigned, "0x") || strings.HasPrefix(unsigned, "0X")
	if hex && !strings.ContainsAny(unsigned, "pP") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// Mod is Lua 5.1's % operator. The conversion keeps the compiler from fusing
// the product with the subtraction.
func Mod(a, b float64) float64 {
	return a - float64(math.Floor(a/b)*b)
}
