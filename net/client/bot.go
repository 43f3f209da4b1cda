package client

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/wire"
)

const (
	// maxBotTries is how often one ask is answered, if the rules refuse the answers.
	maxBotTries = 10
	// botRetry is the pause before a table that was lost is taken up again.
	botRetry = time.Second
)

// ErrNotABot refuses to run a person's account as a Bot.
var ErrNotABot = errors.New("this is not a bot account, and so can have only one connection")

// Bot is a program that plays a bot account. Only Answer is needed.
type Bot struct {
	// Answer gives the value for an ask, or nil to pass. Each table calls it on its own goroutine.
	Answer func(ask Ask, table *Client) any
	// Accepts decides on a challenge, a match or a rematch. Without it, all are accepted.
	Accepts func(MyGame) bool
	// OnError hears of what the bot gets over by itself, other than an outage. Without it, that is logged.
	OnError func(error)
}

// botRun is a Bot at work. It has one connection in the hall, and one for each table.
type botRun struct {
	Bot
	server Server
	token  string
	hall   *Client
	// changed asks for another look at the account's games.
	changed chan struct{}
	// strayed says that the hall's connection has come back to a room, where it would miss news.
	strayed atomic.Bool
	// session counts the welcomes and the drops of the hall's connection, so it is odd while that is up.
	session atomic.Int64
	seated  sync.Map // the ids of the rooms that have a connection
	tables  sync.WaitGroup
}

// RunBot plays all the games of a bot account, until ctx ends or there is a final error.
func (s Server) RunBot(ctx context.Context, token string, bot Bot) (err error) {
	run := &botRun{Bot: bot, server: s, token: token, changed: make(chan struct{}, 1)}
	ctx, stop := context.WithCancelCause(ctx)
	defer run.tables.Wait()
	defer stop(nil)
	run.hall, err = s.Connect(ctx, token, Options{Deliver: func(m *Message) {
		if up := run.session.Load()%2 == 1; up && m.Type == Disconnected || !up && m.Type == "welcome" {
			run.session.Add(1)
		}
		switch {
		case m.Type == Disconnected && Final(m.Err):
			stop(m.Err)
		case m.Type == "welcome" && !m.User.Bot:
			stop(ErrNotABot)
		case m.Type == "room":
			run.strayed.Store(true)
			run.lookAgain()
		case m.Type == "welcome" || m.Type == "my_games":
			run.lookAgain()
		}
	}})
	if err != nil {
		return err
	}
	defer run.hall.Close()
	for {
		select {
		case <-run.changed:
			run.retryAfter(ctx, run.look(ctx))
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r *botRun) lookAgain() {
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// retryAfter reports no error that an outage explains, of which the hall's connection may hear a moment later.
func (r *botRun) retryAfter(ctx context.Context, err error) {
	if err == nil {
		return
	}
	session := r.session.Load()
	time.AfterFunc(botRetry, func() {
		if ctx.Err() == nil && session%2 == 1 && r.session.Load() == session {
			r.report(err)
		}
		r.lookAgain()
	})
}

func (r *botRun) report(err error) {
	if r.OnError != nil {
		r.OnError(err)
	} else {
		slog.Warn("a bot has met an error, and goes on", "error", err)
	}
}

// look opens a table for each game that needs one.
func (r *botRun) look(ctx context.Context) error {
	if r.strayed.Swap(false) {
		if err := r.hall.Away(ctx); err != nil {
			r.strayed.Store(true)
			return err
		}
	}
	mine, err := r.hall.MyGames(ctx)
	for _, game := range mine.Games {
		_, seated := r.seated.Load(game.RoomID)
		switch asked := game.Invited || game.RematchOffered; {
		case seated || !asked && (game.State == wire.Finished || game.State == wire.Failed):
		case asked && r.Accepts != nil && !r.Accepts(game):
			err = errors.Join(err, r.hall.Do(ctx, "leave", Fields{"room_id": game.RoomID}))
		default:
			r.seated.Store(game.RoomID, nil)
			r.tables.Go(func() {
				err := r.sit(ctx, game)
				r.seated.Delete(game.RoomID)
				r.retryAfter(ctx, err)
				time.AfterFunc(botRetry, r.lookAgain) // a rematch may have been offered meanwhile
			})
		}
	}
	return err
}

// sit plays in a room until its game is over or the connection drops.
func (r *botRun) sit(ctx context.Context, game MyGame) error {
	table, err := r.server.Connect(ctx, r.token, Options{})
	if err != nil {
		return err
	}
	defer table.Close()
	err = table.Return(ctx, game.RoomID)
	if err == nil && game.RematchOffered {
		err = table.Do(ctx, "rematch", nil)
	}
	tried := map[string]int{}
	isOpen := func(ask Ask) bool { return tried[ask.ID] < maxBotTries }
	for err == nil {
		table.catchUp(ctx)
		switch room, next := table.Room, slices.IndexFunc(table.Asks, isOpen); {
		case !table.Online || room == nil || room.ID != game.RoomID || len(table.You) == 0 || room.Over() && !room.Seats[table.You[0]-1].Ready:
			return nil
		case next < 0:
			_, err = table.Next(ctx)
		default:
			ask := table.Asks[next]
			tried[ask.ID]++
			err = table.Answer(ctx, ask.ID, r.Answer(ask, table))
			if _, refused := errors.AsType[*Error](err); refused && !isOpen(ask) {
				r.report(err)
			} else if err != nil && !refused {
				return err
			}
			err = nil
		}
	}
	return err
}

// catchUp applies the messages that have come, without waiting for more.
func (c *Client) catchUp(ctx context.Context) {
	ended, end := context.WithCancel(ctx)
	end()
	_ = c.Until(ended, func() bool { return false }) // it ends with the error of that context
}
