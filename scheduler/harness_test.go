package scheduler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func rulesOf(t testing.TB, play string) *game.Rules {
	t.Helper()
	source := "return { players = { min = 1, max = 8 }, play = function(room)\n" + play + "\nend }"
	rules, err := game.Load(bundle.New("test", map[string][]byte{"game.lua": []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// memoryJournal is a Journal whose commits a test can delay and fail.
type memoryJournal struct {
	mutex sync.Mutex
	clock int64
	games map[string]*storedGame
	// fault decides whether a commit fails. It may sleep.
	fault func() (apply bool, err error)
}

type storedGame struct {
	Stored
	due        int64
	attempts   int
	endings    []Ending
	turns      []Turn
	turnWrites int
}

var errDisk = errors.New("disk on fire")

func (j *memoryJournal) setFault(fault func() (bool, error)) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.fault = fault
}

func (j *memoryJournal) Commit(clock int64, writes []Write) error {
	j.mutex.Lock()
	fault := j.fault
	j.mutex.Unlock()
	apply, err := true, error(nil)
	if fault != nil {
		apply, err = fault()
	}
	if !apply {
		return err
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.clock = clock
	for _, w := range writes {
		g := j.games[w.Game]
		switch w.Kind {
		case Replace:
			g.Rules, g.Record, g.endings = w.Rewrite.Rules, game.Record{Header: w.Rewrite.Record.Header}, nil
			fallthrough
		case Append, Sleep:
			if w.Position != len(g.Record.Entries) {
				panic("a write leaves a gap in the journal, or repeats an entry")
			}
			entries, _ := game.ParseEntries(w.Entries)
			g.Record.Entries, g.due, g.Origin = append(g.Record.Entries, entries...), w.Due, w.Origin
		case BeginReplay:
			g.attempts++
		case EndReplay:
			g.attempts = 0
		}
		if w.Turns != nil {
			g.turns, g.turnWrites = *w.Turns, g.turnWrites+1
			for _, turn := range g.turns {
				g.TurnsAsOf = turn.AsOf
			}
		}
		if w.End != nil {
			g.endings = append(g.endings, *w.End)
		}
	}
	return err
}

func (j *memoryJournal) Load(id string) (Stored, error) { return j.game(id).Stored, nil }

func (j *memoryJournal) game(id string) storedGame {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	g := *j.games[id]
	g.Record.Entries = slices.Clone(g.Record.Entries)
	return g
}

// fixture is a scheduler inside a synctest bubble.
type fixture struct {
	*Scheduler
	t       *testing.T
	config  Config
	journal *memoryJournal
	log     *lockedText
	made    int
	// turnSeconds makes the games daily ones.
	turnSeconds int
}

type lockedText struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *lockedText) Write(b []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(b)
}

func (l *lockedText) has(text string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return strings.Contains(l.text.String(), text)
}

func inBubble(t *testing.T, test func(f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, journal: &memoryJournal{games: map[string]*storedGame{}}, log: &lockedText{}}
		f.config = Config{
			Journal: f.journal, Logger: slog.New(slog.NewTextHandler(f.log, nil)), Threads: 1,
			Limits: game.DefaultLimits(), Timing: DefaultTiming(),
			Call: func(context.Context, string, game.Call) (json.RawMessage, error) { return nil, errors.New("no host") },
		}
		f.config.WorkerCores = 1
		f.config.Timing.CommitWindow = 0 // so that a step takes no time
		f.config.Timing.Heartbeat = 0    // and days few wakes
		f.Scheduler = New(f.config)
		defer func() { f.Close() }()
		test(f)
	})
}

// crash ends the scheduler with no last commit, and starts another after a while.
func (f *fixture) crash(down time.Duration) {
	f.journal.setFault(func() (bool, error) { return false, errDisk })
	f.Close()
	f.journal.setFault(nil)
	time.Sleep(down)
	f.config.ClockMillis = f.journal.clock
	f.Scheduler = New(f.config)
}

// pass lets time go by, and everything that is due happen.
func (f *fixture) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// table is a room with what its listener has heard.
type table struct {
	*Room
	f     *fixture
	id    string
	seats []*screen

	mutex  sync.Mutex
	status Status
}

func (tb *table) GameChanged(status Status, show func()) {
	show()
	tb.mutex.Lock()
	defer tb.mutex.Unlock()
	tb.status = status
}

func (*table) GamePrinted(string) {}

func (tb *table) state() game.State {
	synctest.Wait()
	tb.mutex.Lock()
	defer tb.mutex.Unlock()
	return tb.status.State
}

func (tb *table) stored() storedGame { return tb.f.journal.game(tb.id) }

func (tb *table) kinds() string {
	var kinds []string
	for _, entry := range tb.stored().Record.Entries {
		kinds = append(kinds, entry.Kind.String())
	}
	return strings.Join(kinds, " ")
}

// open begins a game with a screen at each seat; bots sit after the people.
func (f *fixture) open(rules *game.Rules, people, bots int) *table {
	users := make([]string, people+bots)
	for i := range people {
		users[i] = fmt.Sprintf("user %d of game %d", i+1, f.made+1)
	}
	return f.openFor(rules, users...)
}

// openFor is open for these users, among whom "" is a bot.
func (f *fixture) openFor(rules *game.Rules, users ...string) *table {
	f.made++
	header := game.Header{ID: "game" + strconv.Itoa(f.made), Runtime: game.Runtime, Seed: game.SeedFrom(int64(f.made)), Options: []byte("{}"), TurnSeconds: f.turnSeconds}
	for _, user := range users {
		header.Seats = append(header.Seats, game.Seat{Name: "seat", Bot: user == ""})
	}
	f.journal.mutex.Lock()
	f.journal.games[header.ID] = &storedGame{Stored: Stored{Record: game.Record{Header: header}, Rules: rules}}
	f.journal.mutex.Unlock()
	tb := &table{f: f, id: header.ID, status: Status{Ending: Ending{State: game.Playing}}}
	tb.Room = f.Open(header, users, tb)
	for i, user := range users {
		if user != "" {
			tb.seats = append(tb.seats, tb.sit(i+1))
		}
	}
	tb.Begin(rules, header)
	return tb
}

// adopt takes the game up in the scheduler that followed a crash.
func (tb *table) adopt() {
	stored := tb.stored()
	tb.Room = tb.f.Adopt(Recovered{ID: tb.id, Seats: len(stored.Record.Header.Seats), Users: tb.people.users, Due: stored.due, Attempts: stored.attempts}, tb)
}

func (tb *table) sit(seat int) *screen {
	s := &screen{t: tb.f.t}
	s.Viewer = tb.Attach(seat, s)
	return s
}

// screen is a viewer's client.
type screen struct {
	*Viewer
	t *testing.T

	mutex  sync.Mutex
	frames [][]byte
	now    seen
	// check, unless nil, is called with each frame as it arrives.
	check func(seen)
}

type seen struct {
	View map[string]any
	Asks []openAsk
}

type openAsk struct {
	ID, Name    string
	RemainingMS int `json:"remaining_ms"`
}

func (s seen) public(key string) any { return s.View["public"].(map[string]any)[key] }

func (s *screen) Send(frame []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.frames = append(s.frames, frame)
	var step struct {
		View  map[string]any
		Patch []wire.PatchOp
		Asks  *[]openAsk
	}
	err := json.Unmarshal(frame, &step)
	if step.View != nil {
		s.now.View = step.View
	}
	if step.Asks != nil {
		s.now.Asks = *step.Asks
	}
	if err := errors.Join(err, wire.ApplyPatch(s.now.View, step.Patch)); err != nil {
		s.t.Errorf("%s: %v", frame, err)
	}
	if s.check != nil {
		s.check(s.now)
	}
}

func (s *screen) received() [][]byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.frames
}

// look returns what the screen shows once all has come to rest.
func (s *screen) look() seen {
	synctest.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	public, _ := s.now.View["public"].(map[string]any)
	return seen{map[string]any{"public": maps.Clone(public)}, s.now.Asks}
}

func (s *screen) ask() openAsk {
	s.t.Helper()
	asks := s.look().Asks
	if len(asks) != 1 {
		s.t.Fatalf("the open asks are %v", asks)
	}
	return asks[0]
}

// post answers without waiting, and returns where the reply will come.
func (s *screen) post(askID, value string) chan error {
	reply := make(chan error, 1)
	s.Answer(askID, json.RawMessage(value), false, func(err error) { reply <- err })
	return reply
}

func (s *screen) answer(value string) {
	s.t.Helper()
	if err := <-s.post(s.ask().ID, value); err != nil {
		s.t.Fatal(err)
	}
}

func (s *screen) expect(key string, want any) {
	s.t.Helper()
	if got := s.look().public(key); got != want {
		s.t.Fatalf("public.%s is %v, not %v", key, got, want)
	}
}

// counting asks seat 1 for ever, and publishes how each ask closed.
const counting = `
	room.public.answered, room.public.timeout, room.public.sum = 0, 0, 0
	while true do
		local n, how = room.players[1]:ask({ name = "n", number = { min = 1, max = 9 }, timeout = 30, default = false })
		room.public[how], room.public.sum = room.public[how] + 1, room.public.sum + (n or 0)
	end`
