package tests

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/game"
)

var full = flag.Bool("full", false, "run the soak, churn and leak tests at their full length")

// soakPlayer plays tally for ever, through any number of restarts. Every number
// that it says is one that nobody has said before.
type soakPlayer struct {
	halltest.User
	// seen and accepted hold, by game, the moves that it was shown and the
	// numbers for which it got an ok.
	seen, accepted map[string][]any
	askAt          map[string]string
}

var lastNumber atomic.Int64

func (p *soakPlayer) run(ctx context.Context, t *testing.T, hall halltest.Hall) {
	for ctx.Err() == nil {
		c, err := hall.Dial()
		if err != nil {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		stop := context.AfterFunc(ctx, c.Close)
		p.play(t, c)
		stop()
		c.Close()
	}
}

func (p *soakPlayer) play(t *testing.T, c *halltest.Client) {
	type said struct {
		game   string
		number float64
	}
	pending, answered, rematched := map[any]said{}, "", ""
	_, err := c.Post("hello", object{"token": p.Token})
	for err == nil {
		var m halltest.Message
		if m, err = c.Read(); err != nil {
			return
		}
		id := c.Room.GameID
		c.Seen = nil
		switch {
		case m.Type == "error":
			t.Errorf("%s got %s", p.Name, m.Raw)
		case m.Type == "ok" && pending[m.ID].game != "":
			s := pending[m.ID]
			p.accepted[s.game] = append(p.accepted[s.game], s.number)
		case m.Type == "room" && c.Room.State == "finished" && rematched != id && !c.Room.Seats[c.You[0]-1].Ready:
			rematched = id
			_, err = c.Post("rematch", nil)
		case m.Type == "step":
			moves, before := c.Public()["moves"].([]any), p.seen[id]
			if len(moves) < len(before) || !slices.Equal(moves[:len(before)], before) {
				t.Errorf("%s saw %v, and then %v", p.Name, before, moves)
			}
			p.seen[id] = slices.Clone(moves)
			if len(c.Asks) == 0 || c.Asks[0].ID == answered {
				continue
			}
			answered = c.Asks[0].ID
			turn := fmt.Sprint(id, len(moves))
			if earlier := p.askAt[turn]; earlier != "" && earlier != answered {
				t.Errorf("an ask's id changed from %s to %s", earlier, answered)
			}
			p.askAt[turn] = answered
			var request float64
			number := float64(lastNumber.Add(1))
			request, err = c.Post("answer", object{"ask": answered, "value": number})
			pending[request] = said{id, number}
		}
	}
}

func TestSoakUnderKill9LosesNoStepAndDuplicatesNone(t *testing.T) {
	rooms, kills := 200, 5
	if *full {
		kills = 50
	} else if testing.Short() {
		rooms, kills = 20, 2
	}
	games := newTally(t).path
	halltest.Write(t, games+"/blitz/game.lua", halltest.BlitzRules)
	server := halltest.Start(t, "serve", games, "--no-rate-limits")
	blitz := halltest.StartBlitz(t, rooms/10, server.Hall)
	var players []*soakPlayer
	for range rooms {
		for _, c := range server.Table(2, tallyRoom) {
			c.Close()
			players = append(players, &soakPlayer{c.User, map[string][]any{}, map[string][]any{}, map[string]string{}})
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for _, p := range players {
		playing.Go(func() { p.run(ctx, t, server.Hall) })
	}
	random := rand.New(rand.NewPCG(1, 9))
	playFor := func(moves int) {
		goal := lastNumber.Load() + int64(moves)
		halltest.Eventually(t, "play has gone on", func() bool { return lastNumber.Load() >= goal })
	}
	for range kills {
		// Some kills come during recovery, and most in play.
		playFor(max(0, random.IntN(40*rooms)-5*rooms))
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		server.Kill()
		server.Restart()
	}
	playFor(60 * rooms)
	stop()
	playing.Wait()
	blitz.Check()
	server.Kill()
	checkSoak(t, server.Data, players)
}

func checkSoak(t *testing.T, data string, players []*soakPlayer) {
	s, err := store.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	games, err := s.Games("tally", store.Page{Limit: 1 << 30})
	if err != nil {
		t.Fatal(err)
	}
	journals, said, finished := map[string][]any{}, map[float64]bool{}, 0
	for _, g := range games {
		record, err := s.Record(g.ID)
		if err != nil || g.State != game.Playing && g.State != game.Finished {
			t.Fatalf("%+v: %v", g, err)
		}
		if g.State == game.Finished {
			finished++
		}
		for _, entry := range record.Entries[min(1, len(record.Entries)):] {
			if entry.Kind == game.Away || entry.Kind == game.Back { // on a slow machine, a player is long in returning
				continue
			}
			number, _ := strconv.ParseFloat(string(entry.Value), 64)
			if entry.Kind != game.Answer || said[number] {
				t.Errorf("%s has %+v, which is no answer or is there twice", g.ID, entry)
			}
			said[number], journals[g.ID] = true, append(journals[g.ID], number)
		}
	}
	wins, losses := 0, 0
	for _, p := range players {
		for id, seen := range p.seen {
			if journal := journals[id]; len(journal) < len(seen) || !slices.Equal(journal[:len(seen)], seen) {
				t.Errorf("%s saw %v, but the journal has %v", p.Name, seen, journal)
			}
		}
		for id, numbers := range p.accepted {
			if slices.ContainsFunc(numbers, func(n any) bool { return !slices.Contains(journals[id], n) }) {
				t.Errorf("%v were accepted, but the journal has %v", numbers, journals[id])
			}
		}
		standings, _ := s.Standings(p.ID)
		for _, standing := range standings {
			wins, losses = wins+standing.Wins, losses+standing.Losses
		}
	}
	if finished == 0 || wins != finished || losses != finished {
		t.Errorf("%d games finished, with %d wins and %d losses", finished, wins, losses)
	}
	t.Logf("%d moves in %d games, %d of them finished", len(said), len(games), finished)
}
