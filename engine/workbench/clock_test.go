package workbench_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

func pass(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func TestTheClockWaitsForPeopleUnlessToldNotTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := open(t, adding)
		pass(time.Hour)
		equal(t, "the time", d.play().Clock.NowMillis, 0)
		d.must(command{Type: "wait_for_people", On: false})
		pass(20 * time.Second)
		d.must(command{Type: "pause"})
		pass(time.Hour)
		d.must(command{Type: "resume"})
		pass(9 * time.Second)

		d.Close() // with no tab, no time passes
		pass(time.Hour)
		d.Tab = d.bench.Open("g")
		equal(t, "the last step after 29 s", d.play().Last, 0)
		pass(time.Second)
		equal(t, "the step at 30 s", d.play().Steps[1].Kind, game.Timeout)

		d.must(command{Type: "seek", Step: 0}) // nor in the past
		pass(time.Hour)
		equal(t, "the last step", d.play().Last, 1)
	})
}

func TestDelaysRunAndCanBeSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := open(t, strings.Replace(adding, `print("got", n)`, `room:delay(10) room:delay(100) print(room:call("mail")) room:delay(100)`, 1))
		d.answer("4")
		pass(10 * time.Second)
		d.want(2, 2, 0)
		d.must(command{Type: "skip"})
		equal(t, "the time", d.play().Clock.NowMillis, 110_000)
		d.must(command{Type: "skip_ahead"})
		d.want(5, 5, 4)
		equal(t, "the host call", d.play().Printed[0].Text, "nil\tthere is no host function named \"mail\"")
	})
}

func TestSeatsSwitchBetweenPersonAndBot(t *testing.T) {
	for name, timeout := range map[string]string{"timed": "30", "untimed": "false"} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d := open(t, strings.Replace(adding, "timeout = 30", "bot = function() return 5 end, timeout = "+timeout, 1))
				d.answer("1")
				d.must(command{Type: "set_bots", Bots: []bool{false, true}})
				pass(time.Hour)
				d.want(2, 2, 6)
				d.must(command{Type: "set_bots", Bots: []bool{false, false}})
				equal(t, "the bot's step", d.play().Steps[2].Kind, game.BotTurn)
				d.must(d.reply("bot", ""))
				pass(time.Hour)
				d.want(3, 3, 11)
				d.refused(command{Type: "set_bots", Bots: []bool{true}}, "2 seats")
			})
		})
	}
}

func TestTheRulesSeeWhoIsABot(t *testing.T) {
	d := open(t, strings.Replace(adding, "total + n", "total + (p.bot and 10 * n or n)", 1))
	d.must(command{Type: "pause"})
	d.answer("1", "2")
	d.must(command{Type: "set_bots", Bots: []bool{false, true}})
	d.want(2, 2, 21)
}

func TestBotsPlayAtTheChosenLevel(t *testing.T) {
	d := open(t, strings.Replace(adding, "timeout = 30", "bot = function(p) return p.bot_level end", 1))
	d.must(command{Type: "pause"})
	d.must(d.reply("bot", ""))
	d.must(command{Type: "set_level", Level: 3})
	d.must(d.reply("bot", ""))
	d.want(2, 2, 5)
	d.must(command{Type: "restart"})
	d.must(d.reply("bot", ""))
	d.want(1, 1, 3)
	d.refused(command{Type: "set_level", Level: 4}, "from 1 to 3")
}
