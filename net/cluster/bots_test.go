package cluster_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

// botTables is pairs of bots who play tally, each on another node than their opponent,
// and keep what they were told.
type botTables struct {
	rig  *rig
	bots []*bot
	// turn says when to make the move after the nth.
	turn func(n int) <-chan time.Time
	// lastGames stops rematches.
	lastGames atomic.Bool
	stop      context.CancelFunc
	playing   sync.WaitGroup
}

type bot struct {
	tables *botTables
	user   halltest.User
	// homes are tried in turn; the first is never the opponent's.
	homes []halltest.Hall
	// moves counts the accepted answers, and attempts all of them.
	moves    atomic.Int64
	attempts int
	finished atomic.Bool

	// seen has the word that each game was said to have had at each turn, and
	// accepted the words that got an ok.
	seen     map[string]map[int]string
	accepted map[string]string // word to game
}

// news is a message, and what the client knew after it.
type news struct {
	halltest.Message
	game, word, ask string
	n               int
	wantsRematch    bool
}

func (r *rig) startBots(tables int, options object, turn func(n int) <-chan time.Time) *botTables {
	c := &botTables{rig: r, turn: turn}
	for table := range tables {
		ann, bo := r.table(table%3, (table+1)%3, options)
		for seat, client := range []*halltest.Client{ann, bo} {
			client.Close()
			c.bots = append(c.bots, &bot{
				tables: c, user: client.User, seen: map[string]map[int]string{}, accepted: map[string]string{},
				homes: []halltest.Hall{r.nodes[(table+seat)%3].Hall, r.nodes[(table+2)%3].Hall},
			})
		}
	}
	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	for _, b := range c.bots {
		c.playing.Go(func() { b.play(ctx) })
	}
	r.t.Cleanup(c.stopAll)
	return c
}

func (c *botTables) stopAll() {
	c.stop()
	c.playing.Wait()
}

// progress is the accepted moves of each table.
func (c *botTables) progress() []int64 {
	moves := make([]int64, len(c.bots)/2)
	for i, b := range c.bots {
		moves[i/2] += b.moves.Load()
	}
	return moves
}

// awaitMoves waits until every table has made so many more than it had.
func (c *botTables) awaitMoves(had []int64, more int64, after string) {
	c.rig.t.Helper()
	halltest.Eventually(c.rig.t, "every game goes on after "+after, func() bool {
		for table, moves := range c.progress() {
			if moves < had[table]+more {
				return false
			}
		}
		return true
	})
}

func (b *bot) play(ctx context.Context) {
	for ctx.Err() == nil {
		for i, home := range b.homes {
			if client, err := home.Dial(); err == nil && b.visit(ctx, client, i > 0) {
				break
			}
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// visit plays on one connection, and says whether it was let in. A bot that is away
// goes home for its next game.
func (b *bot) visit(ctx context.Context, client *halltest.Client, away bool) (welcomed bool) {
	incoming := make(chan news)
	go listen(client, incoming)
	defer func() {
		client.Close()
		for range incoming {
		}
	}()
	post := func(kind string, fields object) any {
		id, _ := client.Post(kind, fields) // the reader sees a broken connection too
		return id
	}
	post("hello", object{"token": b.user.Token})
	var now news
	var move, rematch <-chan time.Time
	var answered string // the ask that needs no answer until a whole view says so
	words := map[any][2]string{}
	for {
		select {
		case <-ctx.Done():
			return true
		case <-move:
			b.attempts++
			word := fmt.Sprint(b.user.ID, "-", b.attempts)
			words[post("answer", object{"ask": now.ask, "value": word})] = [2]string{word, now.game}
			move, answered = nil, now.ask
		case <-rematch:
			rematch = nil
			if now.wantsRematch && !b.tables.lastGames.Load() {
				post("rematch", nil)
				rematch = time.After(time.Second)
			}
		case next, open := <-incoming:
			if !open || away && now.game != "" && next.game != now.game {
				return welcomed
			}
			welcomed = welcomed || next.Type == "welcome"
			b.note(now, next)
			if said := words[next.ID]; next.Type == "ok" && said[0] != "" {
				b.accepted[said[0]] = said[1]
				b.moves.Add(1)
			}
			now = next
			if now.View != nil {
				answered = ""
			}
			if now.ask == "" || now.ask == answered {
				move = nil
			} else if move == nil {
				move = b.tables.turn(now.n)
			}
			if now.wantsRematch && rematch == nil {
				rematch = time.After(0)
			}
		}
	}
}

func listen(client *halltest.Client, incoming chan<- news) {
	defer close(incoming)
	for {
		m, err := client.Read()
		if err != nil {
			return
		}
		client.Seen = nil
		now := news{Message: m, game: client.Room.GameID, n: -1}
		if n, ok := client.Public()["n"].(float64); ok {
			now.n = int(n)
			now.word, _ = client.Public()["last"].(string)
		}
		if len(client.Asks) > 0 {
			now.ask = client.Asks[0].ID
		}
		now.wantsRematch = client.Room.State == "finished" && !client.Room.Seats[client.You[0]-1].Ready
		incoming <- now
	}
}

// note checks what can be checked of one message, and keeps the rest.
func (b *bot) note(before, now news) {
	t := b.tables.rig.t
	switch now.Type {
	case "room":
		b.finished.Store(now.Room.State == "finished")
	case "left":
		t.Errorf("%s was put out of the room: %s", b.user.ID, now.Raw)
	case "error":
		// An answer or a rematch that is sent again may find the first one done.
		if now.Code != "unavailable" && now.Code != "stale" && now.Code != "conflict" {
			t.Errorf("%s got %s", b.user.ID, now.Raw)
		}
	case "step":
		if b.seen[now.game] == nil {
			b.seen[now.game] = map[int]string{}
		}
		seen := b.seen[now.game]
		if word, known := seen[now.n]; known && word != now.word {
			t.Errorf("game %s: turn %d was %q, and is now %q", now.game, now.n, word, now.word)
		}
		if now.n < 0 || now.View == nil && now.n > before.n+1 {
			t.Errorf("game %s: a patch skips from turn %d to %d", now.game, before.n, now.n)
		}
		for n := range seen {
			if n > now.n {
				t.Errorf("game %s went back from turn %d to %d", now.game, n, now.n)
			}
		}
		seen[now.n] = now.word
	}
}
