// Package bots plays any game on a Moonhall server, for package load.
package bots

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
)

// Config says what the bots play.
type Config struct {
	Server  client.Server
	Game    string
	Players int
	// Options are the game's; nil for its defaults.
	Options map[string]any
	Seed    uint64
	// Choose, unless nil, answers in place of a random draw. move counts the
	// answers that the room's present game has taken. A nil answer is a pass.
	Choose func(ask client.Ask, move int) any
}

const (
	openTimeout    = time.Minute
	rematchTimeout = 10 * time.Second
	leaveTimeout   = 2 * time.Second
)

// Open is a load.Opener. It signs up a guest for each seat, and starts their game.
func (c Config) Open(ctx context.Context, index int, counts *load.Counts) (load.Table, error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	t := &table{
		Config: c, counts: counts, random: rand.New(rand.NewPCG(c.Seed, uint64(index))),
		news: make(chan struct{}, 1), guesses: map[string]int{},
	}
	if err := t.seat(ctx, index); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *table) seat(ctx context.Context, index int) (err error) {
	var roomID string
	for seat := 1; seat <= t.Players; seat++ {
		grant, err := t.Server.Guest(ctx, fmt.Sprintf("Load %d-%d", index+1, seat))
		if err != nil {
			return err
		}
		p := &player{}
		p.client, err = t.Server.Connect(ctx, grant.Token, client.Options{Deliver: func(m *client.Message) { t.hear(p, m) }})
		if err != nil {
			return err
		}
		t.players = append(t.players, p)
		if seat == 1 {
			roomID, err = p.client.Create(ctx, t.Game, client.Fields{"seat_count": t.Players, "options": t.Options})
		} else {
			err = p.client.Join(ctx, roomID, "")
		}
		if err != nil {
			return err
		}
	}
	if err := t.players[0].client.Do(ctx, "start", nil); err != nil {
		return err
	}
	return t.await(ctx, func() bool { return t.all(func(p *player) bool { return p.View != nil }) })
}

// Close leaves the room, so that the server does not play it on.
func (t *table) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), leaveTimeout)
	defer cancel()
	for _, p := range t.players {
		t.mutex.Lock()
		seated := p.Online && p.Room != nil
		t.mutex.Unlock()
		if seated {
			_ = p.client.Do(ctx, "leave", nil) // the room ends by itself otherwise
		}
		p.client.Close()
	}
}
