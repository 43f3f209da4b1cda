package vm

import (
	"math"
	"strconv"
	"strings"
)

// directive is one conversion of C's printf.
type directive struct {
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

func stringFormat(t *luaThread) int {
	format := t.checkString(1)
	out := t.newBuffer()
	defer out.close()
	for n := 1; ; {
		literal, rest, found := strings.Cut(format, "%")
		out.add(literal)
		if !found {
			return t.push(out.value())
		}
		if strings.HasPrefix(rest, "%") {
			out.add("%")
			format = rest[1:]
			continue
		}
		n++
		if n > t.L.GetTop() {
			t.failArgument(n, "no value")
		}
		var d directive
		d, format = t.parseDirective(rest)
		t.charge(allocationCost)
		out.add(t.convert(d, n))
	}
}

func (t *luaThread) parseDirective(format string) (d directive, rest string) {
	rest = strings.TrimLeft(format, "-+ #0")
	d.flags = format[:len(format)-len(rest)]
	if len(d.flags) > 5 {
		t.fail("invalid format (repeated flags)")
	}
	digits := func() (n int) {
		for count := 0; rest != "" && rest[0]-'0' <= 9; count++ {
			if count == 2 {
				t.fail("invalid format (width or precision too long)")
			}
			n, rest = n*10+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	d.width, d.precision = digits(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = digits()
	}
	if rest == "" {
		t.fail("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

// convert formats the nth argument.
func (t *luaThread) convert(d directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(t.checkInt(n))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		x := math.Trunc(t.checkNumber(n))
		signed := d.verb == 'd' || d.verb == 'i'
		if fits := x >= -(1<<63) && (x < 1<<63 || !signed && x < 1<<64); !fits {
			t.failArgument(n, "number has no integer representation")
		}
		return d.integer(x, signed)
	case 'e', 'E', 'f', 'g', 'G':
		x := t.checkNumber(n)
		_, exponent := math.Frexp(x)
		t.charge(numberTextCost + d.precision + max(exponent, -exponent))
		return d.float(x)
	case 'q':
		text := t.checkString(n)
		t.charge(len(text) / 4)
		return `"` + quoter.Replace(text) + `"`
	case 's':
		text := t.checkString(n)
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad("", text, false)
	}
	t.fail("invalid option '%%%s' to 'format'", []byte{d.verb})
	return ""
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// pad fills the width. Zeros, where the 0 flag applies, go after the prefix.
func (d directive) pad(prefix, body string, zeros bool) string {
	switch missing := d.width - len(prefix) - len(body); {
	case missing <= 0:
		return prefix + body
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case zeros && d.has("0"):
		return prefix + strings.Repeat("0", missing) + body
	default:
		return strings.Repeat(" ", missing) + prefix + body
	}
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) integer(x float64, signed bool) string {
	prefix, magnitude, base := "", uint64(math.Abs(x)), 10
	if signed {
		prefix = d.sign(x < 0)
	} else if x < 0 {
		magnitude = -magnitude
	}
	switch d.verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has("#") && x != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if x == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.inCase(d.pad(prefix, digits, d.precision < 0))
}

func (d directive) inCase(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d directive) float(x float64) string {
	if math.IsNaN(x) {
		return d.inCase(d.pad(d.sign(false), "nan", false))
	}
	sign := d.sign(math.Signbit(x))
	x = math.Abs(x)
	if math.IsInf(x, 0) {
		return d.inCase(d.pad(sign, "inf", false))
	}
	style, precision := d.verb|('a'^'A'), d.precision
	if precision < 0 {
		precision = 6
	}
	trim := style == 'g' && !d.has("#")
	if style == 'g' {
		style, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(power); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	digits, power, scientific := strings.Cut(strconv.FormatFloat(x, style, precision, 64), "e")
	if precision > 0 && trim {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	} else if precision == 0 && d.has("#") {
		digits += "."
	}
	if scientific {
		digits += "e" + power
	}
	return d.inCase(d.pad(sign, digits, true))
}
