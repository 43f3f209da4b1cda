package game

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// notice is an event or a line of the log, encoded.
type notice struct {
	to   seatSet // empty for everyone, watchers too
	json []byte
}

func (n notice) reaches(viewer int) bool { return n.to == 0 || n.to.has(viewer) }

// spend counts bytes against what one step may send.
func (g *Game) spend(bytes int, at vm.Position) error {
	if g.step.bytesLeft -= bytes; g.step.bytesLeft < 0 {
		return g.limitError(at, "step-bytes", g.limits.StepBytes, "this step sends too much")
	}
	return nil
}

func (g *Game) countNotice(L *lua.LState, bytes int) vm.Position {
	at := g.sandbox.Where(L)
	if len(g.step.events)+len(g.step.log) >= g.limits.StepEvents {
		g.must(L, g.limitError(at, "step-events", g.limits.StepEvents, "this step sends too many events and log lines"))
	}
	g.must(L, g.spend(bytes, at))
	return at
}

func roomSend(L *lua.LState) int { return checkRoom(L, "send").send(L, 0) }

func playerSend(L *lua.LState) int {
	g, s := checkPlayer(L, "send")
	return g.send(L, s.viewers())
}

func (g *Game) send(L *lua.LState, to seatSet) int {
	name := g.checkName(L, 2, "send")
	data, err := g.copyValue("the event's data", L.Get(3), g.countNotice(L, len(name)))
	g.must(L, err)
	encoded := append(make([]byte, 0, 32+len(name)+2*nodeBytes(data)), `{"name":`...)
	encoded = appendNode(appendKey(appendString(encoded, name), "data"), data)
	g.step.events = append(g.step.events, notice{to, append(encoded, '}')})
	g.step.digest = g.step.digest.text("event").word(uint64(to)).text(name).node(data)
	return 0
}

func roomLog(L *lua.LState) int { return checkRoom(L, "log").narrate(L, 0) }

func playerLog(L *lua.LState) int {
	g, s := checkPlayer(L, "log")
	return g.narrate(L, s.viewers())
}

func (g *Game) narrate(L *lua.LState, to seatSet) int {
	var text string
	ok := L.GetTop() == 2
	if ok {
		text, ok = g.wording(L.Get(2))
	}
	if !ok && g.legacy() {
		L.RaiseError("log takes one string; build it with .. or string.format")
	} else if !ok {
		text = g.checkText(L, 2, "log").marked
	}
	if g.isCut(text) {
		L.RaiseError("the line for the log %s", cutText)
	}
	g.countNotice(L, len(text))
	g.step.log = append(g.step.log, notice{to, appendString(nil, text)})
	g.step.digest = g.step.digest.text("log").word(uint64(to)).text(text)
	return 0
}

func luaText(value lua.LValue) (string, bool) {
	if number, ok := value.(lua.LNumber); ok {
		return vm.FormatNumber(float64(number)), true
	}
	text, ok := value.(lua.LString)
	return string(text), ok
}

// logRing holds recent lines for a returning viewer. The public lines and each
// seat's have rings of their own, since secret lines that pushed public ones
// out could be counted.
type logRing struct {
	lines []logLine
	bytes int
}

type logLine struct {
	order int
	json  []byte
}

const (
	recentLogLines = 100
	recentLogBytes = 64 << 10
)

func (r *logRing) add(line logLine) {
	r.lines, r.bytes = append(r.lines, line), r.bytes+len(line.json)
	for len(r.lines) > recentLogLines || r.bytes > recentLogBytes {
		r.bytes -= len(r.lines[0].json)
		r.lines[0] = logLine{}
		r.lines = r.lines[1:]
	}
}

// latest is the order of the last line, or 0.
func (r *logRing) latest() int {
	if len(r.lines) == 0 {
		return 0
	}
	return r.lines[len(r.lines)-1].order
}

func (g *Game) keepLog() {
	for _, n := range g.step.log {
		g.logCount++
		line := logLine{g.logCount, n.json}
		if n.to == 0 {
			g.log.add(line)
			continue
		}
		for _, s := range g.seats {
			if n.to.has(s.number) {
				s.log.add(line)
			}
		}
	}
}

func (g *Game) appendRecentLog(b []byte, viewer int) []byte {
	lines := g.log.lines
	if viewer != Watcher {
		lines = slices.Concat(lines, g.seats[viewer-1].log.lines)
		slices.SortFunc(lines, func(a, b logLine) int { return cmp.Compare(a.order, b.order) })
	}
	if len(lines) == 0 {
		return b
	}
	b = append(appendKey(b, "log"), '[')
	for _, line := range lines {
		b = append(appendComma(b), line.json...)
	}
	return append(b, ']')
}

// appendNotices adds a list under key, unless it would be empty.
func appendNotices(b []byte, key string, notices []notice, viewer int) []byte {
	opened := false
	for _, n := range notices {
		if !n.reaches(viewer) {
			continue
		}
		if !opened {
			b, opened = append(appendKey(b, key), '['), true
		}
		b = append(appendComma(b), n.json...)
	}
	if opened {
		b = append(b, ']')
	}
	return b
}
