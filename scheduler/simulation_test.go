package scheduler

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// trailing folds every input into room.public.trail, and into the reason of each
// refusal, so that whatever is shown names the very history that it came from.
const trailing = `
	local function fold(n) room.public.trail = (room.public.trail * 31 + n) % 1000000007 end
	room.public.trail = 1
	room:on("offline", function() fold(-1) end)
	for _ = 1, 40 do
		local _, hows = room:ask_all(room.players, {
			name = "n", number = { min = 1, max = 1e9 }, timeout = 2,
			validate = function(n) fold(7); return n % 5 ~= 0, tostring(room.public.trail) end,
		}, { on_answer = function(_, n) fold(n) end })
		room:delay(0.05)
		fold(3)
	end`

// oracle replays what a game's journal has committed, to learn what may be shown.
type oracle struct {
	tb    *table
	mutex sync.Mutex
	game  *game.Game
	steps int
	// trails holds the trail after each committed step; answers counts values.
	trails, answers map[string]int
}

func (o *oracle) committed(kind, value string) int {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	stored := o.tb.stored()
	if o.game == nil {
		o.game = game.New(stored.Rules, stored.Record.Header, game.Config{Limits: game.DefaultLimits()})
	}
	for ; o.steps < len(stored.Record.Entries); o.steps++ {
		entry := stored.Record.Entries[o.steps]
		if _, err := o.game.Redo(o.steps, entry); err != nil {
			o.tb.f.t.Error(err)
		}
		o.trails[strings.Trim(string(o.game.Public()), `{"trail:}`)]++
		o.answers[string(entry.Value)]++
	}
	return map[string]map[string]int{"trail": o.trails, "answer": o.answers}[kind][value]
}

func (o *oracle) mustHave(what, trail string) {
	if o.committed("trail", trail) == 0 {
		o.tb.f.t.Errorf("%s of %s came from a step that is not committed", what, o.tb.id)
	}
}

func (o *oracle) connect(seat int) {
	s := &screen{t: o.tb.f.t, check: func(now seen) {
		o.mustHave("a frame", strconv.Itoa(int(now.public("trail").(float64))))
	}}
	s.Viewer = o.tb.Attach(seat, s)
	o.tb.seats[seat-1] = s
}

func (o *oracle) answer(seat int, value string) {
	s := o.tb.seats[seat-1]
	s.mutex.Lock()
	asks := s.now.Asks
	s.mutex.Unlock()
	if len(asks) == 0 {
		return
	}
	s.Answer(asks[0].ID, []byte(value), false, func(err error) {
		refusal, _ := errors.AsType[*game.Refusal](err)
		if err == nil && o.committed("answer", value) != 1 {
			o.tb.f.t.Errorf("the accepted answer %s is not in the journal exactly once", value)
		} else if err != nil && refusal.Code == game.CodeInvalid {
			o.mustHave("a refusal", refusal.Message)
		}
	})
}

func TestNothingIsShownOfAnUncommittedStep(t *testing.T) {
	rules, seeds := rulesOf(t, trailing), 40
	if testing.Short() {
		seeds = 5
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inBubble(t, func(f *fixture) { simulate(f, rules, seed) })
		})
	}
}

func simulate(f *fixture, rules *game.Rules, seed uint64) {
	random, diskRandom := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
	faults := 0
	disk := func() (bool, error) {
		time.Sleep(time.Duration(diskRandom.ExpFloat64() * float64(20*time.Millisecond)))
		if diskRandom.IntN(25) > 0 {
			return true, nil
		}
		faults++
		return diskRandom.IntN(2) == 0, errDisk
	}
	f.config.Threads, f.config.Timing = 2, DefaultTiming()
	f.crash(0)
	f.journal.setFault(disk)
	var oracles []*oracle
	for range 4 {
		o := &oracle{tb: f.open(rules, 2, 1), trails: map[string]int{}, answers: map[string]int{}}
		for seat, unchecked := range o.tb.seats {
			unchecked.Detach()
			o.connect(seat + 1)
		}
		oracles = append(oracles, o)
	}

	for move := range 1500 {
		o, seat := oracles[random.IntN(len(oracles))], 1+random.IntN(2)
		switch n := random.IntN(300); {
		case n == 0:
			f.crash(time.Duration(random.IntN(100)) * time.Second)
			f.journal.setFault(disk)
			for _, o := range oracles {
				o.tb.adopt()
				o.connect(1)
				o.connect(2)
			}
		case n < 15:
			o.tb.seats[seat-1].Detach()
			o.connect(seat)
		default:
			o.answer(seat, strconv.Itoa(move+1))
		}
		time.Sleep(time.Duration(random.IntN(30)) * time.Millisecond)
	}

	f.journal.setFault(nil)
	f.pass(10 * time.Minute)
	for _, o := range oracles {
		if endings := o.tb.stored().endings; len(endings) != 1 || endings[0].State != game.Finished || o.tb.state() != game.Finished {
			f.t.Errorf("%s ended as %+v", o.tb.id, endings)
		}
		o.committed("", "")
		for _, s := range o.tb.seats {
			if shown := fmt.Sprintf(`{"trail":%.0f}`, s.look().public("trail")); shown != string(o.game.Public()) {
				f.t.Errorf("a viewer was left with %s, not %s", shown, o.game.Public())
			}
		}
		o.game.Close()
	}
	if faults == 0 {
		f.t.Error("no commit failed, so nothing was shown")
	}
}
