package engine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// In doomed, the last seat loses unless another player throws the game away. A turn
// is any number of notes. No bot can answer in the fourth round, and the second waits
// for ever. The rules are careless, and each of the poisons breaks them.
const doomed = `return { players = { min = 2, max = 4 }, play = function(room)
	local players = room.players
	room.public.notes = {}
	room:on("bet", function(_, bet) room.public.bet = bet.amount + 1 end)
	for round = 1, 5 do
		for _, p in ipairs(players) do
			repeat
				local said = p:ask({
					name = "say", text = { max = 500 }, timeout = round ~= 2 and 30,
					validate = function(text) return text:byte() > 0 and round ~= 4 or text == "done" or #text == 500 end,
				})
				assert(said ~= "raise" and room.public.notes[#room.public.notes] ~= "raise next")
				while said == "spin" do end
				table.insert(room.public.notes, said)
			until #said < 500
		end
		if round == 2 and #players > 2 then players[2]:release(); players = { players[1], unpack(players, 3) } end
	end
	return { winners = { unpack(room.players, 1, #room.players - 1) } }
end }`

var poisons = []string{"", "raise", "spin", "raise next"}

func withRules(source string, more func(*engine.Config)) func(*engine.Config) {
	return func(c *engine.Config) {
		c.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(source)}})
		more(c)
	}
}

// openAsk is the id of the ask that a person was last shown, or "".
func (p *person) openAsk() string {
	for _, step := range slices.Backward(p.all("step")) {
		if len(step.Asks) > 0 {
			return step.Asks[0].ID
		} else if step.Asks != nil {
			break
		}
	}
	return ""
}

// tryAnswer says whether the person had an ask, and it took the text.
func (p *person) tryAnswer(text string) bool {
	id, reply := p.openAsk(), make(chan error, 1)
	p.Answer(id, []byte(`"`+text+`"`), false, func(err error) { reply <- err })
	return <-reply == nil
}

// messyGame is one game of doomed, in which some players misbehave.
type messyGame struct {
	*rig
	gameID   string
	random   *rand.Rand
	people   []*person
	villains []int
	// favourite is the trick that they mostly play, so that few games end before a rare one is tried.
	favourite int
	// backsUp is for some games only, as a restore takes longer than a game.
	backsUp bool
	// gone holds the seats that have left, were banned, or will never come back.
	gone map[int]bool
	// leavers lists those of them who gave up their seats while a rival played on.
	leavers []int
	// backupFile is from some time in the game, and wentBack says that restoring it has cost a move.
	backupFile string
	wentBack   bool
	// slept says that even those who behave may have missed a turn.
	slept bool
	// tried counts the mishaps of all games, by kind.
	tried map[string]int
}

func (g *messyGame) state() game.State {
	g.pass(0)
	games, err := g.RecordedGames("", store.Page{})
	g.must(err)
	return games[0].State
}

// tricks counts the ways to misbehave. The last are the poisons.
const tricks = 12

func (g *messyGame) misbehave(seat int) {
	p := g.people[seat-1]
	trick := g.favourite
	if g.random.IntN(4) == 0 {
		trick = g.random.IntN(tricks)
	}
	switch trick {
	case 0:
		g.walkOut(seat, p.Leave)
	case 1:
		g.walkOut(seat, func() error { return g.Ban(p.id, true, wire.Moderation{}) })
	case 2:
		g.gone[seat] = true
		p.Disconnect()
	case 3:
		p.Disconnect()
		g.wait(time.Duration(g.random.IntN(200)) * time.Second)
		g.people[seat-1] = g.connect(p)
	case 4:
		g.wait(31 * time.Second)
	case 5:
		for flood := strings.Repeat("x", 500); p.tryAnswer(flood) && g.random.IntN(120) > 0; {
		}
		// What is left of the view is filled too, so that another's move overruns it.
		for length := 490; length > 0 && !p.tryAnswer(strings.Repeat("x", length)); length -= 15 {
		}
	case 6:
		g.restart()
		g.reconnect()
	case 7:
		g.tried["action"]++
		reply := make(chan error, 1)
		p.Act("bet", []byte(`{}`), func(err error) { reply <- err })
		<-reply
	default:
		if poison := poisons[tricks-1-trick]; p.openAsk() != "" {
			g.tried["answer "+poison]++
			p.tryAnswer(poison)
		}
	}
}

func (g *messyGame) mayBeReleased(seat int) bool { return seat == 2 && len(g.people) > 2 }

// walkOut may be followed by a restore of the moment before it.
func (g *messyGame) walkOut(seat int, leave func() error) {
	if g.backsUp {
		g.backupFile = g.backup()
	}
	g.gone[seat] = true
	for i, rival := range g.people {
		if i+1 != seat && !g.mayBeReleased(seat) && !g.mayBeReleased(i+1) && rival.where().Seats > 0 {
			g.leavers = append(g.leavers, seat)
			break
		}
	}
	g.must(leave())
	if g.backsUp && g.state() == game.Playing {
		g.goBack()
	}
}

func (g *messyGame) reconnect() {
	for i, p := range g.people {
		if !g.gone[i+1] {
			g.people[i] = g.connect(p)
		}
	}
}

// suffer is what may befall the server at any moment, which a player could bring about or wait for.
func (g *messyGame) suffer() {
	switch roll := g.random.IntN(100); {
	case roll < 8 && !g.slept:
		g.tried["freeze"]++
		g.SimulateFreeze(time.Duration(10+g.random.IntN(600)) * time.Second)
		g.pass(heartbeat)
	case roll < 18 && g.backsUp && g.backupFile == "":
		g.backupFile = g.backup()
	case roll > 97 && g.backupFile != "" && !g.wentBack:
		g.goBack()
	}
}

func (g *messyGame) goBack() {
	before := len(g.movers())
	g.restore(g.backupFile)
	g.reconnect()
	if len(g.movers()) < before {
		g.wentBack = true
		g.tried["going back"]++
	}
	for _, seat := range g.leavers {
		if g.state() == game.Playing && g.people[seat-1].where().Seats > 0 {
			g.t.Errorf("a restore has put seat %d back in the game", seat)
		}
	}
}

const heartbeat = time.Second

// sleepADay passes one in which nobody answers. Its heartbeats would make the test slow, so
// the server goes without them from here on.
func (g *messyGame) sleepADay() {
	if !g.slept {
		g.slept, g.config.Timing.Heartbeat = true, 0
		g.restart()
		g.reconnect()
	}
	g.pass(24 * time.Hour)
}

func (g *messyGame) entries() []game.Entry {
	record, err := g.Store().Record(g.gameID)
	g.must(err)
	return record.Entries
}

func (g *messyGame) transcript() (all string) {
	for _, e := range g.entries() {
		all += fmt.Sprintf("%d ms: %s %d %s %.12s\n", e.At, e.Kind, e.Seat, e.Name, e.Value)
	}
	return all
}

// movers lists the seat of each stored answer that a person gave.
func (g *messyGame) movers() (seats []int) {
	for _, entry := range g.entries() {
		if entry.Kind == game.Answer && !entry.Refused {
			seats = append(seats, entry.Seat)
		}
	}
	return seats
}

// standings is all that the store says of how each player has done.
func (g *messyGame) standings() (all string) {
	for _, p := range g.people {
		standings, err := g.Store().Standings(p.id)
		g.must(err)
		history, err := g.Store().History(p.id, true, store.Page{Limit: 9})
		g.must(err)
		all += fmt.Sprintf("%+v %+v\n", standings, history)
	}
	return all
}

// checkLosses holds the game's outcomes against what its players did.
func (g *messyGame) checkLosses(outcomes []string, private bool) {
	loser, movers := len(g.people), g.movers()
	played := g.people[loser-1].lastPlayed()
	for _, seat := range g.leavers {
		if outcomes[seat-1] != store.Loss {
			g.t.Errorf("seat %d has left, and the outcomes are %q", seat, outcomes)
		}
	}
	if g.wentBack && played.Rated {
		g.t.Error("a game that has gone back is rated")
	}
	if len(g.villains) > 1 {
		return
	}
	for _, entry := range g.entries() {
		if entry.Kind == game.Timeout && entry.Seat != loser && !g.slept {
			g.t.Errorf("seat %d, who always answers, ran out of time at %d ms", entry.Seat, entry.At)
		}
	}
	for i, outcome := range outcomes {
		// A forfeit gives the game only to those who are still playing.
		mustWin := i+1 != loser && !g.mayBeReleased(i+1) && !g.slept
		if i+1 == loser && outcome != store.Loss || mustWin && outcome != store.Win {
			g.t.Errorf("the loser alone misbehaved, and the outcomes are %q", outcomes)
		}
	}
	slices.Sort(movers)
	if allMoved := len(slices.Compact(movers)) == loser; allMoved && !private && !g.wentBack && played.RatingChange >= 0 {
		g.t.Errorf("the loser has kept their rating: %+v", played)
	}
}

// wait passes time, in which those who behave answer whatever they are asked.
func (g *messyGame) wait(length time.Duration) {
	for ; length > 0; length -= 10 * time.Second {
		for seat, p := range g.people {
			if !slices.Contains(g.villains, seat+1) {
				p.tryAnswer("done")
			}
		}
		g.pass(10 * time.Second)
	}
}

func (g *messyGame) play() {
	for idle := 0; g.state() == game.Playing; {
		seat := 1 + g.random.IntN(len(g.people))
		switch {
		case g.gone[seat]:
			idle++
		case slices.Contains(g.villains, seat) && g.random.IntN(4) == 0:
			g.misbehave(seat)
		case g.people[seat-1].tryAnswer("done"):
			idle = 0
		default:
			idle++
		}
		switch {
		case idle > 100 && !slices.ContainsFunc(g.people, g.isAsked):
			g.sleepADay()
		case idle > 10:
			g.wait(time.Second)
		case g.state() == game.Playing:
			g.suffer()
		}
	}
}

func (g *messyGame) isAsked(p *person) bool {
	return !g.gone[slices.Index(g.people, p)+1] && p.openAsk() != ""
}

func winnersOf(t *testing.T, result json.RawMessage) []int {
	var decoded struct{ Winners []int }
	if err := json.Unmarshal(result, &decoded); result != nil && err != nil {
		t.Fatal(err)
	}
	return decoded.Winners
}

// checkAgreement holds everything that tells of the game against OnResult, and
// returns each seat's outcome.
func (g *messyGame) checkAgreement(told engine.Result) (outcomes []string) {
	t := g.t
	same := func(what string, got, want any) {
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s is %v, not %v", what, got, want)
		}
	}
	same("OnResult's data", winnersOf(t, told.Data), told.Winners)
	for i, p := range g.people {
		caller := engine.Caller{User: store.User{Identity: store.Identity{ID: p.id}}}
		history, err := g.History(caller, p.id, store.Page{})
		g.must(err)
		played := history[0]
		outcomes = append(outcomes, played.Outcome)
		same("the state in the history", played.State, told.State)
		if told.State != game.Finished {
			continue
		}
		replay, err := g.Replay(t.Context(), caller, told.GameID)
		g.must(err)
		var last message
		g.must(json.Unmarshal(replay.Steps[len(replay.Steps)-1], &last))
		same("the replay's result", winnersOf(t, last.Result), told.Winners)
		same("the result in the history", winnersOf(t, played.Result), told.Winners)
		won, standing := slices.Contains(told.Winners, i+1), p.standing()
		same("a win in the history", played.Outcome == store.Win, won)
		same("the standing", []any{standing.Wins == 1, standing.Losses == 1, math.Abs(standing.Rating-1500-played.RatingChange) < 1e-9}, []any{won, !won, true})
		if !g.gone[i+1] && p.where().RoomID != "" {
			room := p.last("room").Room
			same("the table's result", winnersOf(t, p.last("step").Result), told.Winners)
			same("the room's result", winnersOf(t, room.Result), told.Winners)
			same("the room's being rated", room.Rated, played.Rated)
			if room.Rated {
				same("the change at the table", *room.Seats[i].RatingChange, played.RatingChange)
			}
		}
	}
	return outcomes
}

var messyGames = flag.Uint64("games", 40, "how many games the property test of results plays")

func TestEveryAccountOfAGameAgreesAndNoLoserEscapes(t *testing.T) {
	seeds, reasons, tried := *messyGames, map[string]int{}, map[string]int{}
	if testing.Short() {
		seeds = 20
	}
	for seed := range seeds {
		var mutex sync.Mutex
		var told []engine.Result
		inHall(t, withRules(doomed, func(c *engine.Config) {
			c.Limits.ViewBytes, c.Limits.StepInstructions, c.Timing.Heartbeat = 10_000, 20_000, heartbeat
			c.OnResult = func(r engine.Result) {
				mutex.Lock()
				defer mutex.Unlock()
				told = append(told, r)
			}
		}), func(h *rig) {
			g := &messyGame{rig: h, random: rand.New(rand.NewPCG(seed, 1)), gone: map[int]bool{}, tried: tried, favourite: int(seed / 3 % tricks), backsUp: seed%7 < 2}
			for seat := 1; seat <= 2+int(seed%3); seat++ {
				g.people = append(g.people, h.guest())
				if seed%2 == 1 || seat == 2+int(seed%3) {
					g.villains = append(g.villains, seat)
				}
			}
			h.gather(newRoom{Private: seed%5 == 0}, g.people...)
			h.must(g.people[0].Start())
			g.gameID = g.people[0].last("room").Room.GameID
			g.play()
			h.pass(time.Second)
			mutex.Lock()
			defer mutex.Unlock()
			if len(told) != 1 || told[0].State == game.Failed {
				h.t.Fatalf("seed %d: OnResult got %+v after\n%s", seed, told, g.transcript())
			}
			outcomes := g.checkAgreement(told[0])
			g.checkLosses(outcomes, seed%5 == 0)
			if g.backupFile != "" {
				tried["restore after the end"]++
				before := g.standings()
				g.restore(g.backupFile)
				if after := g.standings(); after != before {
					t.Errorf("a restore has turned\n%sinto\n%s", before, after)
				}
			}
			if h.t.Failed() {
				h.t.Fatalf("seed %d: %s after\n%s", seed, told[0].Data, g.transcript())
			}
			for _, reason := range []string{"left the game", "gave no answer", "sent more", "stayed away"} {
				reasons[reason] += strings.Count(string(told[0].Data), reason)
			}
		})
	}
	if !testing.Short() && slices.Contains([]int{reasons["left the game"], reasons["gave no answer"], reasons["sent more"], reasons["stayed away"]}, 0) {
		t.Errorf("some endings never came: %v", reasons)
	}
	if !testing.Short() && len(tried) < len(poisons)+4 {
		t.Errorf("some mishaps never came: %v", tried)
	}
	t.Log(reasons, tried)
}

func TestThrowAwayGuestsLiftNobody(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		farmer := h.guest()
		h.pass(24 * time.Hour)
		for range 10 {
			leaver := h.guest()
			h.gather(newRoom{}, farmer, leaver)
			h.must(farmer.Start())
			h.must(leaver.Leave())
			h.pass(0)
		}
		if s := farmer.standing(); s.Wins != 10 || s.RatedGames != 0 || s.Rating != 1500 {
			t.Errorf("after games that were left at once: %+v", s)
		}
		for range 40 {
			h.play(newRoom{}, "1", farmer, h.guest())
		}
		if s := farmer.standing(); s.RatedGames != 40 || s.Rating >= 1600 || s.Provisional {
			t.Errorf("after forty wins over newcomers: %+v", s)
		}

		lucky := h.guest()
		for range 4 {
			h.play(newRoom{}, "1", lucky, farmer)
		}
		board, err := h.Leaderboard("pick", 0)
		h.must(err)
		if board[0].User.ID != farmer.id || board[1].User.ID != lucky.id || !board[1].Provisional || board[1].Rating < 1560 {
			t.Errorf("%+v", board[:2])
		}
	})
}
