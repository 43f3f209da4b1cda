package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

const day = 86400_000

func people(count int, rated bool) game.Header {
	header := game.Header{Runtime: game.Runtime, Rated: rated}
	for _, name := range []string{"A", "B", "C"}[:count] {
		header.Seats = append(header.Seats, game.Seat{Name: name})
	}
	return header
}

func among(keys, body string) string {
	return `return { players = { min = 2, max = 3 }, ` + keys + ` play = function(room) local a, b, c = unpack(room.players)
` + body + "\nend }"
}

func (s *served) answer(seat int, value string) game.Output {
	for _, ask := range s.Asks() {
		if ask.Seat == seat {
			return s.step(game.Input{Kind: game.Answer, At: s.Now(), Seat: seat, ID: ask.ID, Value: []byte(value)})
		}
	}
	panic(fmt.Sprint("no ask is open for seat ", seat))
}

func (s *served) wantEnding(t *testing.T, want string) {
	t.Helper()
	if got := fmt.Sprintf("%s %s left %v early %v", s.State(), s.Result(), s.Left(), s.EndedEarly()); got != want {
		t.Errorf("the ending is\n%s\nnot\n%s\n(%v)", got, want, s.Failure())
	}
	s.checkReplay(t)
}

// round asks everyone once, and then seat 1 again, who wins.
const round = `for _, p in ipairs(room.players) do p:ask({ name = "n", choices = { 1 } }) end
if c then c:release() end
a:ask({ name = "n", choices = { 1 } })
return { winners = { a }, ranking = c and { { a }, { c }, { b } }, reason = "played best" }`

func TestWhoLeavesNeverWins(t *testing.T) {
	for _, c := range []struct {
		people, moves int
		rated         bool
		leave         []int
		want          string
	}{
		{2, 2, true, []int{1}, `finished {"reason":"A left the game","winners":[2]} left [1] early false`},
		{2, 1, true, []int{2}, `finished {"reason":"B left the game","winners":[1]} left [2] early true`},
		{2, 2, false, []int{1}, `finished {"reason":"A left the game","winners":[2]} left [1] early false`},
		{2, 2, false, []int{2, 1}, `abandoned  left [2] early false`},
		{3, 3, true, []int{1}, `finished {"ranking":[[3],[2],[1]],"reason":"A left the game","winners":[3]} left [1] early false`},
		{3, 3, true, []int{3}, `finished {"ranking":[[1],[3],[2]],"reason":"played best","winners":[1]} left [] early false`},
		{3, 3, true, []int{3, 2, 1}, `finished {"ranking":[[1],[3],[2]],"reason":"played best","winners":[1]} left [2] early false`},
		{3, 3, true, []int{2, 1}, `finished {"ranking":[[1],[3],[2]],"reason":"played best","winners":[1]} left [2] early false`},
	} {
		s := serve(t, among("", round), people(c.people, c.rated), game.DefaultLimits())
		for seat := 1; seat <= c.moves; seat++ {
			s.answer(seat, "1")
		}
		for _, seat := range c.leave {
			s.step(game.Input{Kind: game.Leave, Seat: seat})
		}
		if atOnce := s.State() != game.Playing; c.rated && c.people == 2 && !atOnce {
			t.Error("the one who stays has to play on")
		}
		s.playUntil(game.Never)
		s.wantEnding(t, c.want)
	}
}

func TestOnlyAReleasedPlayerIsToldSo(t *testing.T) {
	s := serve(t, among("", round), people(3, true), game.DefaultLimits())
	for seat := 1; seat <= 3; seat++ {
		s.answer(seat, "1")
	}
	for viewer := range 4 {
		for _, frame := range [][]byte{s.Frame(viewer), s.Snapshot(viewer, 0)} {
			if told := strings.Contains(string(frame), `"released":true`); told != (viewer == 3) {
				t.Errorf("viewer %d gets %s", viewer, frame)
			}
		}
	}
}

func TestSilenceOnAnAskThatNoBotCanAnswerIsAForfeit(t *testing.T) {
	const word = `a:ask({ name = "word", text = { max = 12 }, timeout = 10, validate = function(word) return word == "apple" end })`
	for _, leaves := range []bool{false, true} {
		s := serve(t, among("", word), people(3, false), game.DefaultLimits())
		if leaves {
			s.step(game.Input{Kind: game.Leave, Seat: 1})
		}
		s.playUntil(game.Never)
		s.wantEnding(t, `finished {"reason":"A gave no answer","winners":[2,3]} left [1] early true`)
	}
}

func TestAForfeitCrownsNobodyWhoIsOutOrAway(t *testing.T) {
	const word = ` a:ask({ name = "word", text = { max = 12 }, timeout = 10, validate = function(word) return word == "apple" end })`
	for _, released := range []bool{true, false} {
		s := serve(t, among("", fmt.Sprint("if ", released, " then c:release() end", word)), people(3, true), game.DefaultLimits())
		if !released {
			s.step(game.Input{Kind: game.Away, Seat: 3})
		}
		s.playUntil(game.Never)
		s.wantEnding(t, `finished {"reason":"A gave no answer","winners":[2]} left [1] early true`)
	}
}

func TestALimitThatOnePlayerFillsIsTheirForfeit(t *testing.T) {
	// It is always seat 2's step that hits the limit.
	const notes = `room.public.notes = {}
while true do
  local note = a:ask({ name = "note", text = { max = 500 } })
  b:ask({ name = "move", choices = { 1 } })
  room.public.notes[#room.public.notes + 1] = note
end`
	const freeMoves = `while true do for _ = 1, 9 do a:ask({ name = "note", text = { max = 500 } }) end b:ask({ name = "move", choices = { 1 } }) end`
	limits := game.DefaultLimits()
	limits.ViewBytes, limits.GameSteps, limits.BotInstructions = 50_000, 999, 200_000
	const forfeit = `finished {"reason":"A sent more than a game can hold","winners":[2]} left [1] early false`
	for _, c := range []struct{ body, note, want string }{
		{notes, strings.Repeat("x", 500), forfeit},
		{freeMoves, "x", forfeit},
		{notes, "x", "failed  left [] early false"}, // both have sent alike, so the rules are at fault
	} {
		s := serve(t, among("", c.body), people(2, true), limits)
		for s.State() == game.Playing {
			value := "1"
			if s.Asks()[0].Seat == 1 {
				value = `"` + c.note + `"`
			}
			if s.answer(s.Asks()[0].Seat, value).Refusal != nil {
				s.step(s.Next()) // its time runs out
			}
		}
		s.wantEnding(t, c.want)
	}
}

func TestWhoStandsIn(t *testing.T) {
	const body = `local pick, how = a:ask({ name = "n", number = { min = 1, max = 1e6 }, timeout = 600, bot = function() return 7 end })
room.public = { clever = pick == 7, how = how, away = a.away, at = room:now() }
return { winners = { a } }`
	const stoodIn = `{"at":90,"away":true,"clever":true,"how":"answered"} [2]`
	for _, c := range []struct {
		keys        string
		rated       bool
		turnSeconds int
		want        string
	}{
		{"", false, 0, stoodIn},
		{"", true, 0, `{"at":600,"away":false,"clever":false,"how":"timeout"} [1]`},
		{"stand_in = true,", true, 0, stoodIn},
		{"stand_in = false,", false, 0, `{"at":600,"away":false,"clever":false,"how":"timeout"} [1]`},
		{"daily = true, stand_in = true,", false, 3600, `{"at":3600,"away":false,"clever":false,"how":"timeout"} [1]`},
	} {
		header := people(2, c.rated)
		header.TurnSeconds = c.turnSeconds
		s := serve(t, among(c.keys, body), header, game.DefaultLimits())
		s.step(game.Input{Kind: game.Away, At: 10_000, Seat: 1, ID: 80_000})
		s.playUntil(day)
		if fmt.Sprintf("%s %v", s.Public(), s.Winners()) != c.want {
			t.Errorf("%+v: %s, won by %v", c, s.Public(), s.Winners())
		}
		s.checkReplay(t)
	}
}

func TestAClockInADailyGameHoldsOneTurn(t *testing.T) {
	header := people(2, true)
	header.TurnSeconds = 7200
	s := serve(t, among("daily = true,", `local clock = require("moonhall.clocks").new(room, 300, 2)
room.public.left, room.public.ends_at = clock.left, clock.ends_at
while true do clock:ask(a, { name = "n", choices = { 1 } }) end`), header, game.DefaultLimits())
	s.step(game.Input{Kind: game.Answer, At: 3600_000, Seat: 1, ID: 1, Value: []byte("1")})
	if got := string(s.Public()); got != `{"ends_at":{"1":10800},"left":{"1":7200,"2":7200}}` || s.Next().At != 10800_000 {
		t.Errorf("public is %s, and the ask is due at %d", got, s.Next().At)
	}
}

func TestNobodyHoldsAGameHostage(t *testing.T) {
	const untimed = `{ name = "n", choices = { 1 }, timeout = false }`
	const forfeit = `finished {"reason":"B stayed away too long","winners":[1]} left [2] early true`
	for _, c := range []struct {
		body string
		away []int
		want string
	}{
		{`b:ask(` + untimed + `)`, []int{2}, forfeit},
		{`b:ask(` + untimed + `)`, []int{1, 2}, forfeit},
		{`while true do b:ask({ name = "n", choices = { 1 }, timeout = 3 * 86400 }) end`, []int{2}, forfeit},
		{`room:ask_all(room.players, ` + untimed + `)`, []int{1, 2}, "abandoned  left [] early false"},
		{`while true do room:delay(86400) end`, []int{1, 2}, "abandoned  left [] early false"},
	} {
		s := serve(t, among("", c.body), people(2, true), game.DefaultLimits())
		s.step(game.Input{Kind: game.Away, Seat: 2})
		s.playUntil(5 * day)
		s.step(game.Input{Kind: game.Back, At: 5 * day, Seat: 2}) // which begins the count again
		for _, seat := range c.away {
			s.step(game.Input{Kind: game.Away, Seat: seat})
		}
		s.playUntil(19*day - 1)
		if s.State() != game.Playing {
			t.Errorf("%s: it ended early", c.body)
		}
		s.playUntil(19 * day)
		s.wantEnding(t, c.want)
	}
}

func TestAPlayersTextThatTheRulesCutFailsNoServedGame(t *testing.T) {
	s := serve(t, among("", `room.public.said = a:ask({ name = "say", text = { max = 9 } }):sub(1, 4) return { winners = { b } }`),
		people(2, true), game.DefaultLimits())
	s.answer(1, `"月光"`)
	s.wantEnding(t, `finished {"winners":[2]} left [] early true`)
}
