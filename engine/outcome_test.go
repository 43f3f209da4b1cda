package engine_test

import (
	"encoding/json"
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
// for ever.
const doomed = `return { players = { min = 2, max = 4 }, play = function(room)
	local players = room.players
	room.public.notes = {}
	for round = 1, 5 do
		for _, p in ipairs(players) do
			repeat
				local said = p:ask({
					name = "say", text = { max = 500 }, timeout = round ~= 2 and 30,
					validate = function(text) return round ~= 4 or text == "done" or #text == 500 end,
				})
				table.insert(room.public.notes, said)
			until #said < 500
		end
		if round == 2 and #players > 2 then players[2]:release(); players = { players[1], unpack(players, 3) } end
	end
	return { winners = { unpack(room.players, 1, #room.players - 1) } }
end }`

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
	random   *rand.Rand
	people   []*person
	villains []int
	// gone holds the seats that have left, were banned, or will never come back.
	gone map[int]bool
}

func (g *messyGame) state() game.State {
	g.pass(0)
	games, err := g.RecordedGames("", store.Page{})
	g.must(err)
	return games[0].State
}

func (g *messyGame) misbehave(seat int) {
	p := g.people[seat-1]
	switch g.random.IntN(7) {
	case 0:
		g.gone[seat] = true
		g.must(p.Leave())
	case 1:
		g.gone[seat] = true
		g.must(g.Ban(p.id, true, wire.Moderation{}))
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
	case 6:
		g.restart()
		for i, p := range g.people {
			if !g.gone[i+1] {
				g.people[i] = g.connect(p)
			}
		}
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
			g.pass(24 * time.Hour)
		case idle > 10:
			g.wait(time.Second)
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
			if same("the room's being rated", room.Rated, played.Rated); room.Rated {
				same("the change at the table", *room.Seats[i].RatingChange, played.RatingChange)
			}
		}
	}
	return outcomes
}

func TestEveryAccountOfAGameAgreesAndNoLoserEscapes(t *testing.T) {
	seeds, reasons := uint64(40), map[string]int{}
	if testing.Short() {
		seeds = 20
	}
	for seed := range seeds {
		var mutex sync.Mutex
		var told []engine.Result
		inHall(t, withRules(doomed, func(c *engine.Config) {
			c.Limits.ViewBytes = 10_000
			c.OnResult = func(r engine.Result) {
				mutex.Lock()
				defer mutex.Unlock()
				told = append(told, r)
			}
		}), func(h *rig) {
			g := &messyGame{rig: h, random: rand.New(rand.NewPCG(seed, 1)), gone: map[int]bool{}}
			for seat := 1; seat <= 2+int(seed%3); seat++ {
				if g.people = append(g.people, h.guest()); seed%2 == 1 || seat == 2+int(seed%3) {
					g.villains = append(g.villains, seat)
				}
			}
			h.gather(newRoom{Private: seed%5 == 0}, g.people...)
			h.must(g.people[0].Start())
			g.play()
			h.pass(time.Second)
			mutex.Lock()
			defer mutex.Unlock()
			if len(told) != 1 || told[0].State == game.Failed {
				t.Fatalf("seed %d: OnResult got %+v", seed, told)
			}
			outcomes := g.checkAgreement(told[0])
			if len(g.villains) == 1 && outcomes[len(outcomes)-1] != store.Loss {
				t.Errorf("the loser, who alone misbehaved, got %q", outcomes)
			}
			if t.Failed() {
				t.Fatalf("seed %d: %s", seed, told[0].Data)
			}
			for _, reason := range []string{"left the game", "gave no answer", "sent more", "stayed away"} {
				reasons[reason] += strings.Count(string(told[0].Data), reason)
			}
		})
	}
	if !testing.Short() && slices.Contains([]int{reasons["left the game"], reasons["gave no answer"], reasons["sent more"], reasons["stayed away"]}, 0) {
		t.Errorf("some endings never came: %v", reasons)
	}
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
		if h.must(err); board[0].User.ID != farmer.id || board[1].User.ID != lucky.id || !board[1].Provisional || board[1].Rating < 1560 {
			t.Errorf("%+v", board[:2])
		}
	})
}
