package wire

import (
	"encoding/json"
	"math"
	"strconv"
	"unicode/utf8"
)

// AppendNumber adds a finite number as JSON.
func AppendNumber(b []byte, f float64) []byte {
	if f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		return strconv.AppendInt(b, int64(f), 10)
	}
	return strconv.AppendFloat(b, f, 'g', -1, 64)
}

// AppendString adds a string as JSON. It copies one that needs no escapes, which is most of every frame.
func AppendString(b []byte, s string) []byte {
	plain, bits := true, byte(0)
	for i := 0; plain && i < len(s); i++ {
		plain, bits = s[i] >= ' ' && s[i] != '"' && s[i] != '\\', bits|s[i]
	}
	if plain && (bits < utf8.RuneSelf || utf8.ValidString(s)) {
		return append(append(append(b, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // a string always marshals
	return append(b, quoted...)
}
