package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/net/client"
)

type player struct {
	*client.Client
	token string
}

func newPlayer(ctx context.Context, api client.Server) player {
	token := must(api.Guest(ctx, "player")).Token
	return player{must(api.Connect(ctx, token, client.Options{})), token}
}

// nextAsk reads on until the player has an ask other than one.
func (p player) nextAsk(ctx context.Context, other string) string {
	check(p.Until(ctx, func() bool { return len(p.Asks) > 0 && p.Asks[0].ID != other }))
	return p.Asks[0].ID
}

func millisOf(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds() * 1000
}

// measureJournal times what has to replay a game.
func measureJournal(c contender, record recorder) {
	for _, moves := range []int{200, 2000} {
		c.serving(func(_ *process, api client.Server) {
			ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
			defer cancel()
			figure := func(what string, work func()) {
				record(fmt.Sprintf("ms for %s, after %d moves", what, moves), millisOf(work))
			}
			p := newPlayer(ctx, api)
			must(p.Create(ctx, "count", client.Fields{"options": client.Fields{"moves": moves + 1}}))
			check(p.Do(ctx, "add_bot", nil))
			check(p.Do(ctx, "start", nil))
			ask := p.nextAsk(ctx, "")
			answer := func() {
				check(p.Answer(ctx, ask, 1))
				ask = p.nextAsk(ctx, ask)
			}
			for range moves {
				answer()
			}
			figure("an undo", func() { check(p.Undo(ctx)) })
			ask = p.nextAsk(ctx, ask)
			answer()

			p.Close()
			time.Sleep(time.Second)
			figure("a wake", func() {
				p.Client = must(api.Connect(ctx, p.token, client.Options{}))
				ask = p.nextAsk(ctx, "")
			})
			defer p.Close()
			check(p.Answer(ctx, ask, 1))
			check(p.Until(ctx, func() bool { return p.Room.Over() }))
			figure("a replay over HTTP", func() { check(api.Call(ctx, "GET", "/api/replays/"+p.Room.GameID, p.token, nil, new(struct{}))) })
		}, "bench/games", "--sleep-after", "100ms")
	}
}

// measureQueue has players queue, play a game of four moves and queue again, for a few seconds.
func measureQueue(c contender, record recorder) {
	for _, players := range []int{20, 200} {
		c.serving(func(server *process, api client.Server) {
			seated := make([]player, players)
			for i := range seated {
				seated[i] = newPlayer(context.Background(), api)
				defer seated[i].Close()
			}
			ctx, cancel := context.WithTimeout(context.Background(), 4*time.Second)
			defer cancel()
			var results atomic.Int64
			var playing sync.WaitGroup
			before := server.cpu()
			for _, p := range seated {
				playing.Go(func() {
					for p.queueAndPlay(ctx) == nil {
						results.Add(1)
					}
				})
			}
			playing.Wait()
			if ctx.Err() == nil {
				check(errors.New("the players were stopped early"))
			}
			record(fmt.Sprintf("µs of CPU for a game from the queue to its result, %d players", players), float64((server.cpu()-before).Microseconds())/float64(results.Load()/2))
		}, "bench/games")
	}
}

func (p player) queueAndPlay(ctx context.Context) error {
	before := p.gameID()
	if err := p.Do(ctx, "queue", client.Fields{"game": "count"}); err != nil {
		return err
	}
	return p.playGameAfter(ctx, before)
}

func (p player) gameID() string {
	if p.Room == nil {
		return ""
	}
	return p.Room.GameID
}

// playGameAfter plays a game of count, other than one, to its end.
func (p player) playGameAfter(ctx context.Context, before string) error {
	answered := ""
	return p.Until(ctx, func() bool {
		if len(p.Asks) > 0 && p.Asks[0].ID != answered {
			answered = p.Asks[0].ID
			_, _ = p.Post("answer", client.AnswerFields(answered, 1)) // Until sees a lost connection
		}
		return p.Room != nil && p.Room.GameID != before && p.Room.Over()
	})
}
