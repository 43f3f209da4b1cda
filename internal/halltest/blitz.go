package halltest

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// BlitzRules is the game.lua of "blitz". Two people and a thinking bot take turns for
// ever, by turns of 5 s and by chess clocks of 5 s, and it notes who runs out of time.
const BlitzRules = `local clocks = require("moonhall.clocks")
return { players = 3, play = function(room)
  local clock = clocks.new(room, 5, 2)
  local move = { name = "move", choices = { 1 }, timeout = 5, default = false, bot = function()
    for _ = 1, 2e5 do end
    return 1
  end }
  for round = 1, math.huge do
    for _, p in ipairs(room.players) do
      local began, how = room:now()
      if round % 2 == 0 then _, how = p:ask(move) else _, how = clock:ask(p, move) end
      clock.left[p] = math.min(5, clock.left[p])
      if how ~= "answered" then room.public.late = ("seat %d in round %d, at %s s"):format(p.seat, round, began) end
    end
    room.public.round = round
  end
end }`

// blitzThinking is how long its people take: a fifth of their time.
const blitzThinking = time.Second

// Blitz is tables of that game, whose people always answer in time and come back
// as soon as any server lets them.
type Blitz struct {
	t       testing.TB
	people  []*blitzPerson
	stop    context.CancelFunc
	playing sync.WaitGroup
}

type blitzPerson struct {
	user  User
	halls []Hall
	round atomic.Int64
	late  atomic.Value
}

// StartBlitz spreads the people of so many tables over servers that have the game.
func StartBlitz(t testing.TB, tables int, halls ...Hall) *Blitz {
	ctx, stop := context.WithCancel(context.Background())
	b := &Blitz{t: t, stop: stop}
	t.Cleanup(b.end)
	for table := range tables {
		host, guest := halls[table%len(halls)].Guest("Host"), halls[(table+1)%len(halls)].Guest("Guest")
		guest.OK("join", Object{"room_id": host.OK("create", Object{"game": "blitz"})["room_id"]})
		guest.OK("ready", Object{"ready": true})
		host.OK("add_bot", nil)
		host.OK("start", nil)
		for seat, c := range []*Client{host, guest} {
			c.Close()
			first := (table + seat) % len(halls)
			p := &blitzPerson{user: c.User, halls: append(halls[first:len(halls):len(halls)], halls[:first]...)}
			b.people = append(b.people, p)
			b.playing.Go(func() { keepVisiting(ctx, func() []Hall { return p.halls }, p.visit) })
		}
	}
	return b
}

// keepVisiting opens a socket to the next of the halls whenever a visit has ended, until ctx does.
func keepVisiting(ctx context.Context, halls func() []Hall, visit func(*Client)) {
	for attempt := 0; ctx.Err() == nil; attempt++ {
		open := halls()
		if c, err := open[attempt%len(open)].Dial(); err == nil {
			stop := context.AfterFunc(ctx, c.Close)
			visit(c)
			stop()
			c.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (p *blitzPerson) visit(c *Client) {
	var writing sync.Mutex
	_, err := c.Post("hello", Object{"token": p.user.Token})
	for err == nil {
		var m Message
		m, err = c.Read()
		if m.Type != "step" {
			continue
		}
		if round, ok := c.Public()["round"].(float64); ok {
			p.round.Store(int64(round))
		}
		if late := c.Public()["late"]; late != nil {
			p.late.Store(late)
		}
		c.Seen = nil
		if m.Asks != nil && len(c.Asks) > 0 {
			answer := Object{"ask": c.Asks[0].ID, "value": 1}
			time.AfterFunc(blitzThinking, func() {
				writing.Lock()
				defer writing.Unlock()
				_, _ = c.Post("answer", answer) // after a failure, the next whole view asks again
			})
		}
	}
}

// Check waits for every table to play another round, and then fails the test if
// anybody has ever run out of time.
func (b *Blitz) Check() {
	b.t.Helper()
	var rounds []int64
	for _, p := range b.people {
		rounds = append(rounds, p.round.Load())
	}
	for i, p := range b.people {
		Eventually(b.t, "every blitz table has played on", func() bool { return p.round.Load() > rounds[i] })
		if late := p.late.Load(); late != nil && i%2 == 0 {
			b.t.Errorf("at blitz table %d, time ran out for %s", i/2, late)
		}
	}
	b.end()
}

func (b *Blitz) end() {
	b.stop()
	b.playing.Wait()
}
