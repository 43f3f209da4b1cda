package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const gameMoves = 60

// script is a game of gomoku that the second player wins on move 60.
var script = func() (moves [gameMoves][2]int) {
	// Pairs of stones, shifted from row to row, never make five.
	next := [2]int{0, 1}
	for i := 0; next[0] < gameMoves; i++ {
		x, y := i%15, i/15
		if side := (x/2 + y) % 2; side == 0 || next[1] < gameMoves-10 {
			moves[next[side]] = [2]int{x + 1, y + 1}
			next[side] += 2
		}
	}
	for x := range 5 {
		moves[gameMoves-9+2*x] = [2]int{x + 1, 15}
	}
	return moves
}()

// match is a game that every server has.
type match struct {
	id           string
	seats, moves int
	// rooms is how many of it have about as many players as a hundred of gomoku.
	rooms int
}

var (
	gomoku = match{"gomoku", 2, gameMoves, 100}
	// cards has secret hands, from which the driver plays the first card.
	cards = match{"cards", 8, 64, 25}
)

// dialect is what the driver must know of one server's protocol.
type dialect interface {
	// seat connects the players, and returns when the first may move.
	seat(ctx context.Context, t *table, index int) error
	move(t *table, mover *seat) error
	// shows says whether a message is the news of a move, or of a new game.
	shows(s *seat, message []byte) bool
	rematch(ctx context.Context, t *table) error
}

// table is a load.Table that plays the script, the same way for every server.
type table struct {
	dialect
	match match
	addr  string
	seats []*seat
	moves int
}

type seat struct {
	conn  *websocket.Conn
	inbox chan arrival
	// These are Moonhall's.
	token string
	ask   []byte
	card  []byte
}

type arrival struct {
	message []byte
	at      time.Time
}

var dialer = websocket.Dialer{ReadBufferSize: 1024, WriteBufferPool: &sync.Pool{}}

// connect reads in the background, which is also what answers pings.
func (s *seat) connect(ctx context.Context, url string) error {
	conn, response, err := dialer.DialContext(ctx, url, nil)
	if err != nil {
		return err
	}
	response.Body.Close()
	inbox := make(chan arrival, 32)
	s.conn, s.inbox = conn, inbox
	go func() {
		defer close(inbox)
		for {
			_, message, err := conn.ReadMessage()
			if err != nil {
				return
			}
			inbox <- arrival{message, time.Now()}
		}
	}()
	return nil
}

func (s *seat) await(ctx context.Context, wanted func([]byte) bool) (arrival, error) {
	for {
		select {
		case next, open := <-s.inbox:
			if !open || bytes.Contains(next.message, []byte(`"type":"error"`)) || bytes.Contains(next.message, []byte("refused")) {
				return next, fmt.Errorf("the server closed the socket or refused: %q", next.message)
			}
			if wanted(next.message) {
				return next, nil
			}
		case <-ctx.Done():
			return arrival{}, ctx.Err()
		}
	}
}

// awaitNews waits until all players have it, and returns when a seat had it.
func (t *table) awaitNews(ctx context.Context, timed *seat) (at time.Time, err error) {
	for _, s := range t.seats {
		news, err := s.await(ctx, func(message []byte) bool { return t.shows(s, message) })
		if err != nil {
			return at, err
		}
		if s == timed {
			at = news.at
		}
	}
	return at, nil
}

func (t *table) Prepare(ctx context.Context) (paused bool, err error) {
	if t.moves < t.match.moves {
		return false, nil
	}
	t.moves = 0
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	return true, t.rematch(ctx, t)
}

func (t *table) Move(ctx context.Context) (time.Time, error) {
	mover, opponent := t.seats[t.moves%len(t.seats)], t.seats[(t.moves+1)%len(t.seats)]
	if err := t.move(t, mover); err != nil {
		return time.Time{}, err
	}
	t.moves++
	return t.awaitNews(ctx, opponent)
}

func (t *table) Close() {
	for _, s := range t.seats {
		if s.conn != nil {
			s.conn.Close()
		}
	}
}

var httpClient = http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: time.Second}}

func postJSON(url, body string, reply any) error {
	response, err := httpClient.Post(url, "application/json", bytes.NewBufferString(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}
