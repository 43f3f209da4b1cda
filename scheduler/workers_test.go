package scheduler

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// holdWorkers keeps all long work waiting, as if it took for ever.
func (f *fixture) holdWorkers() (release func()) {
	var held []*job
	for range f.workers.cores {
		j := f.newJob(&roomJobs{}, "", plainJob)
		j.yield()
		held = append(held, j)
	}
	return func() {
		for _, j := range held {
			j.end()
		}
	}
}

func TestLongWorkGivesTheThreadBack(t *testing.T) {
	const then = ` room.public.done = true; room:wait("never")`
	for name, play := range map[string]string{
		"a step":    `room:delay(1) for _ = 1, 1e6 do end`,
		"a pattern": `room:delay(1) string.find(("a"):rep(60), "a-a-a-a-[bc]")`,
		"a view":    `room:delay(1) room.public.big = big`,
		"a bot":     `room.players[2]:ask({ name = "n", choices = { 1 }, bot = function() return 1 end })`,
		"a timeout": `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = 1, validate = function() return true end })`,
	} {
		inBubble(t, func(f *fixture) {
			slow := f.open(rulesOf(t, `local big = {} for i = 1, 20000 do big[i] = i end `+play+then), 1, 1)
			bystander := f.open(rulesOf(t, counting), 1, 0).seats[0]
			f.pass(0)
			release := f.holdWorkers()
			f.pass(5 * time.Second)
			bystander.answer("1")
			if slow.seats[0].look().public("done") != nil {
				t.Errorf("%s ran on the thread", name)
			}
			late := slow.sit(game.Watcher)
			release()
			late.expect("done", true)
		})
	}
}

func TestReplaysAndReloadsGiveTheThreadBack(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, counting)
		asleep, reloaded, bystander := f.open(rules, 1, 0), f.open(rules, 1, 0), f.open(rules, 1, 0).seats[0]
		f.pass(0)
		asleep.Close(false)
		asleep.adopt()
		release, reply := f.holdWorkers(), make(chan error, 1)
		waking := asleep.sit(1)
		reloaded.Rewrite(func(stored Stored, _ game.Config) (Rewritten, error) {
			return Rewritten{Rules: stored.Rules, Record: stored.Record}, nil
		}, func(err error) { reply <- err })
		bystander.answer("1")
		if len(waking.look().Asks)+len(reply) > 0 {
			t.Error("one of them ran on the thread")
		}
		release()
		waking.answer("1")
		if <-reply != nil {
			t.Error("the reload failed")
		}
	})
}

func TestAGameGoesOnWhileItsBotThinksAndTheBotIsNeverLate(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `
			local _, hows = room:ask_all(room.players, { name = "n", choices = { 1 }, timeout = 5, default = false, bot = function() return 1 end })
			room.public.hows = hows[room.players[1]] .. " " .. hows[room.players[2]]
			room.players[1]:ask({ name = "next", choices = { 1 }, timeout = 5 })`), 1, 1)
		f.pass(0)
		release := f.holdWorkers()
		f.pass(2 * time.Second)
		tb.seats[0].answer("1")
		f.pass(time.Minute)
		release()
		tb.seats[0].expect("hows", "answered answered")
		f.pass(4 * time.Second)
		tb.seats[0].answer("1")
	})
}

func TestABotsErrorIsLoggedAndTheGameGoesOn(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, bot = function() error("oops") end })`), 0, 1)
		f.pass(time.Minute)
		if tb.state() != game.Finished || !f.log.has("a legal draw stood in") || !f.log.has("the bot of seat 1: oops") {
			t.Errorf("it is %s, and the log has %s", tb.state(), f.log.text.String())
		}
	})
}

func TestAGameSleepsOnlyWhenThatIsCheaper(t *testing.T) {
	for play, wantAwake := range map[string]int64{
		`while true do room:delay(11) end`:                        1,
		`while true do room:delay(600) end`:                       0,
		`for _ = 1, 5e6 do end while true do room:delay(600) end`: 1,
	} {
		inBubble(t, func(f *fixture) {
			f.open(rulesOf(t, play), 1, 0).seats[0].Detach()
			for range 60 {
				f.pass(time.Second)
				if f.Stats().AwakeRooms < wantAwake {
					t.Fatalf("%s: it sleeps", play)
				}
			}
			if f.Stats().AwakeRooms != wantAwake {
				t.Errorf("%s: it is awake", play)
			}
		})
	}
}

func TestTurnsAreStoredOnlyForThoseWhoNeedTelling(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		tb.seats[0].answer("1")
		if tb.stored().turnWrites != 0 {
			t.Error("a move of someone who is there stored turns")
		}
		f.pass(time.Second)
		tb.seats[0].Detach()
		f.pass(0)
		if turns := tb.stored().turns; len(turns) != 1 || turns[0].Seat != 1 || turns[0].RemainingMillis != 29_000 {
			t.Errorf("once they have gone, the store has %+v", turns)
		}
		tb.sit(1).look()
		if len(tb.stored().turns) != 0 {
			t.Errorf("once they are back, it has %+v", tb.stored().turns)
		}
	})
}
