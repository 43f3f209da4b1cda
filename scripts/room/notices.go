package room

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// notices takes a step's events and log lines, and keeps the recent lines.
type notices struct {
	*core
	// recent holds the public lines. Each seat's have a ring of their own, since
	// secret lines that pushed public ones out could be counted.
	recent logRing
	// count and events are the numbers of lines and of events so far.
	count, events int
}

// notice is an event, or a line of the log.
type notice struct {
	to    world.Seats // empty for everyone, watchers too
	event view.Fragment
	line  text.Text
}

func (n *notices) weigh(L *lua.LState, bytes int) vm.Position {
	at, limit := n.world.Sandbox.Where(L), n.world.Limits.StepEvents
	if len(n.step.events)+len(n.step.log) >= limit {
		n.world.Must(L, n.world.LimitError(at, "step-events", limit, "this step sends too many events and log lines"))
	}
	n.world.Must(L, n.publisher.Spend(bytes, at))
	return at
}

// send is room:send and p:send.
func (n *notices) send(L *lua.LState, to world.Seats) int {
	name := n.world.CheckName(L, "send")
	data, err := n.publisher.Copy("the event's data", L.Get(3), n.weigh(L, len(name)))
	n.world.Must(L, err)
	event := view.NewWriter().Object().Key("name").String(name).Key("data").Node(data).End().Fragment()
	n.events++
	n.step.events = append(n.step.events, notice{to: to, event: event})
	n.step.digest = n.step.digest.String("event").Word(uint64(to)).String(name).Node(data)
	return 0
}

// log is room:log and p:log.
func (n *notices) log(L *lua.LState, to world.Seats) int {
	var line text.Text
	whole := L.GetTop() == 2
	if whole {
		line, whole = n.texts.Words(L.Get(2))
	}
	if !whole && !n.runtime.logTemplates {
		L.RaiseError("log takes one string; build it with .. or string.format")
	} else if !whole {
		line = n.texts.Template(L, 2, "log")
	}
	if n.texts.IsCut(line.String()) {
		L.RaiseError("the line for the log %s", text.CutComplaint)
	}
	n.weigh(L, line.Bytes())
	n.addLine(to, line)
	return 0
}

func (n *notices) addLine(to world.Seats, line text.Text) {
	n.step.log = append(n.step.log, notice{to: to, line: line})
	n.step.digest = n.step.digest.String("log").Word(uint64(to)).Text(line)
}

// keepLog follows a step.
func (n *notices) keepLog() {
	for _, added := range n.step.log {
		n.count++
		line := logLine{n.count, added.line}
		if added.to == 0 {
			n.recent.add(line)
			continue
		}
		for _, s := range n.seats {
			if added.to.Has(s.Seat) {
				s.log.add(line)
			}
		}
	}
}

func (n *notices) writeRecentLog(w *view.Writer, viewer int) {
	lines := n.recent.lines
	if viewer != world.Watcher {
		lines = slices.Concat(lines, n.seats.at(viewer).log.lines)
		slices.SortFunc(lines, func(a, b logLine) int { return cmp.Compare(a.order, b.order) })
	}
	if len(lines) == 0 {
		return
	}
	w.Key("log").List()
	for _, line := range lines {
		w.Text(line.text)
	}
	w.End()
}

// writeNotices adds a list under key, unless it would be empty.
func writeNotices(w *view.Writer, key string, list []notice, viewer int) {
	opened := false
	for i := range list {
		n := &list[i]
		if n.to != 0 && !n.to.Has(viewer) {
			continue
		}
		if !opened {
			w.Key(key).List()
			opened = true
		}
		if n.event.IsEmpty() {
			w.Text(n.line)
		} else {
			w.Insert(n.event)
		}
	}
	if opened {
		w.End()
	}
}

// logRing holds recent lines for a returning viewer.
type logRing struct {
	lines []logLine
	bytes int
}

type logLine struct {
	order int
	text  text.Text
}

const (
	recentLogLines = 100
	recentLogBytes = 64 << 10
)

func (r *logRing) add(line logLine) {
	r.lines, r.bytes = append(r.lines, line), r.bytes+line.text.Bytes()
	for len(r.lines) > recentLogLines || r.bytes > recentLogBytes {
		r.bytes -= r.lines[0].text.Bytes()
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
