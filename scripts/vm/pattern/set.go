package pattern

import "strings"

// set has a bit for each byte.
type set [4]uint64

func (s *set) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func span(first, last byte) (s set) {
	for c := int(first); c <= int(last); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
	return s
}

func (s set) union(other set) set {
	return set{s[0] | other[0], s[1] | other[1], s[2] | other[2], s[3] | other[3]}
}

func (s set) complement() set { return set{^s[0], ^s[1], ^s[2], ^s[3]} }

func (s set) disjoint(other set) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] == 0
}

// classes are those of the C locale, each written as pairs of first and last bytes.
var classes = func() map[byte]set {
	all := map[byte]set{}
	for letter, spans := range map[string]string{
		"a": "azAZ", "c": "\x00\x1f\x7f\x7f", "d": "09", "l": "az", "p": "!/:@[`{~",
		"s": "\t\r  ", "u": "AZ", "w": "azAZ09", "x": "09afAF", "z": "\x00\x00",
	} {
		var class set
		for i := 0; i < len(spans); i += 2 {
			class = class.union(span(spans[i], spans[i+1]))
		}
		all[letter[0]], all[strings.ToUpper(letter)[0]] = class, class.complement()
	}
	return all
}()

// escaped is what % followed by c matches.
func escaped(c byte) set {
	if class, ok := classes[c]; ok {
		return class
	}
	return span(c, c)
}
