package vm

import (
	"math"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
	lua "github.com/yuin/gopher-lua"
)

// The os library knows only game time, which it takes for seconds since 1970 in UTC.
func osLibrary() []entry {
	return []entry{
		{"clock", builtin(func(t *luaThread) int { return t.push(box(t.now())) })},
		{"date", builtin(osDate)},
		{"difftime", builtin(func(t *luaThread) int { return t.push(boxInt(t.checkInt(1) - t.optionalInt(2, 0))) })},
		{"setlocale", builtin(osSetLocale)},
		{"time", builtin(osTime)},
	}
}

func (s *Sandbox) now() float64 {
	if s.config.Now == nil {
		return 0
	}
	return s.config.Now()
}

// osSetLocale knows only the C locale.
func osSetLocale(t *luaThread) int {
	if name := t.optionalString(1, ""); name != "" && name != "C" && name != "POSIX" {
		return t.push(lua.LNil)
	}
	return t.push(lua.LString("C"))
}

func osTime(t *luaThread) int {
	if isNil(t.L.Get(1)) {
		return t.push(box(math.Floor(t.now())))
	}
	date := t.checkTable(1)
	t.charge(slowCallCost / 4)
	const required = -1
	field := func(name string, otherwise int) int {
		x, ok := t.toNumber(t.index(date, lua.LString(name)))
		if ok && math.Abs(x) <= math.MaxInt32 {
			return int(x)
		}
		if ok || otherwise == required {
			t.fail("field '%s' missing in date table", name)
		}
		return otherwise
	}
	second, minute, hour := field("sec", 0), field("min", 0), field("hour", 12)
	day, month, year := field("day", required), field("month", required), field("year", required)
	return t.push(lua.LNumber(time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC).Unix()))
}

func osDate(t *luaThread) int {
	format := strings.TrimPrefix(t.optionalString(1, "%c"), "!")
	at := time.Unix(int64(t.optionalInt(2, int(t.now()))), 0).UTC()
	t.charge(slowCallCost/2 + len(format)*numberTextCost)
	if format != "*t" {
		return t.push(t.newString(strftime.Format(format, at)))
	}
	t.allocate(tableBytes + hashBytes + 9*keyBytes)
	return t.push(tableOf(
		entry{"year", boxInt(at.Year())}, entry{"month", boxInt(int(at.Month()))}, entry{"day", boxInt(at.Day())},
		entry{"hour", boxInt(at.Hour())}, entry{"min", boxInt(at.Minute())}, entry{"sec", boxInt(at.Second())},
		entry{"wday", boxInt(int(at.Weekday()) + 1)}, entry{"yday", boxInt(at.YearDay())}, entry{"isdst", lua.LFalse},
	))
}
