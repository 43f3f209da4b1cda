package bots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
)

// maxGuesses is how often the rules may refuse answers to one ask before it is
// left to its timeout.
const maxGuesses = 200

// table is a load.Table. Its players' sockets write to it as messages come.
type table struct {
	Config
	counts  *load.Counts
	random  *rand.Rand
	players []*player
	news    chan struct{}

	mutex sync.Mutex
	lost  error
	// moves and guesses, by ask, belong to the present game.
	moves   int
	guesses map[string]int
	// movedAt is the game time of the last move. An ask that opens later is a timer's.
	movedAt float64
	paused  bool
	mover   *player
	ask     client.Ask
}

type player struct {
	client.State
	client *client.Client
	// now is the game time of the last step; shown places the last public change.
	now     float64
	shown   mark
	shownAt time.Time
	// reply is to the last request, or is the loss of the connection.
	reply *client.Message
	// rematchOf is the game after which the player has asked for another.
	rematchOf string
}

// mark orders the steps that change room.public, which every player is sent.
type mark struct {
	now float64
	nth int // among those with that now
}

func (a mark) before(b mark) bool { return a.now < b.now || a.now == b.now && a.nth < b.nth }

func (t *table) hear(p *player, m *client.Message) {
	t.mutex.Lock()
	if err := p.Apply(m); err != nil {
		t.lost = fmt.Errorf("a patch does not fit the view: %w", err)
	}
	switch m.Type {
	case "step":
		p.noteStep(m)
	case "ok", "error":
		if m.ID != 0 {
			p.reply = m
		} else {
			t.counts.Fail(m.Code)
		}
	case "left":
		t.lost = errors.New("a player is out of the room: " + m.Reason)
	case client.Disconnected:
		p.reply, p.rematchOf = m, ""
		if client.Final(m.Err) {
			t.lost = m.Err
		} else {
			t.counts.Fail("reconnect")
		}
	}
	t.mutex.Unlock()
	select {
	case t.news <- struct{}{}:
	default:
	}
}

func (p *player) noteStep(m *client.Message) {
	p.now = m.Now
	public := slices.ContainsFunc(m.Patch, func(op client.PatchOp) bool { return strings.HasPrefix(op.Path, "/public") })
	switch {
	case m.View != nil:
		p.shown = mark{m.Now, 0}
	case !public && m.Result == nil:
		return
	case m.Now == p.shown.now:
		p.shown.nth++
	default:
		p.shown = mark{m.Now, 1}
	}
	p.shownAt = m.Received
}

func (t *table) all(holds func(*player) bool) bool {
	return !slices.ContainsFunc(t.players, func(p *player) bool { return !holds(p) })
}

// await waits until ready, which runs under the mutex, returns true.
func (t *table) await(ctx context.Context, ready func() bool) error {
	for {
		t.mutex.Lock()
		lost := t.lost
		done := lost != nil || ready()
		t.mutex.Unlock()
		if done {
			return lost
		}
		select {
		case <-t.news:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Prepare is load.Table's.
func (t *table) Prepare(ctx context.Context) (paused bool, err error) {
	for {
		var done *player
		err = t.await(ctx, func() bool {
			if !t.all(func(p *player) bool { return p.Online && p.Room != nil }) {
				return false
			}
			done = t.doneWithGame()
			if done != nil {
				return true
			}
			found := t.findAsk()
			paused = t.paused || !found || t.mover.now > t.movedAt
			return found
		})
		if err == nil && done != nil {
			err = cmp.Or(t.rematch(ctx, done), ctx.Err())
		}
		if err != nil || done == nil {
			return paused, err
		}
	}
}

func (t *table) doneWithGame() *player {
	for _, p := range t.players {
		if p.Room.Over() && p.rematchOf != p.Room.GameID && !p.Room.Seats[p.You[0]-1].Ready {
			return p
		}
	}
	return nil
}

func (t *table) rematch(ctx context.Context, p *player) error {
	t.mutex.Lock()
	gameID := p.Room.GameID
	t.paused, t.moves = true, 0
	clear(t.guesses)
	t.mutex.Unlock()
	// The end of a run does not cut this short, or the next would ask twice.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rematchTimeout)
	defer cancel()
	if err := p.client.Do(ctx, "rematch", nil); err != nil {
		return recoverable(err)
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	p.rematchOf = gameID
	if p == t.players[0] {
		t.counts.Add("games", 1)
	}
	return nil
}

func (t *table) findAsk() bool {
	gameID := t.players[0].Room.GameID
	if !t.all(func(p *player) bool { return p.View != nil && p.Room.GameID == gameID }) {
		return false
	}
	for _, p := range t.players {
		for _, ask := range p.Asks {
			if t.guesses[ask.ID] < maxGuesses {
				t.mover, t.ask = p, ask
				return true
			}
		}
	}
	return false
}

func (t *table) choose() any {
	if t.Choose != nil {
		return t.Choose(t.ask, t.moves)
	}
	if t.ask.Optional && t.random.IntN(4) == 0 {
		return nil
	}
	return t.ask.Random(t.random)
}

// Move is load.Table's. A move that changes nothing public tells the opponents
// nothing for certain, so it is timed to the mover's ok.
func (t *table) Move(ctx context.Context) (told time.Time, err error) {
	p := t.mover
	t.mutex.Lock()
	before := p.shown
	p.reply, t.paused = nil, false
	t.mutex.Unlock()
	id, err := p.client.Post("answer", client.AnswerFields(t.ask.ID, t.choose()))
	if err != nil {
		return told, recoverable(err)
	}
	var reply *client.Message
	var after mark
	err = t.await(ctx, func() bool {
		if reply == nil {
			if p.reply == nil || p.reply.ID != id && p.reply.Type != client.Disconnected {
				return false
			}
			reply, after, told, t.movedAt = p.reply, p.shown, p.reply.Received, p.now
		}
		if reply.Err != nil || after == before || len(t.players) == 1 {
			return true
		}
		told = time.Time{}
		return t.all(func(other *player) bool {
			if other != p && other.shownAt.After(told) {
				told = other.shownAt
			}
			return !other.shown.before(after)
		})
	})
	switch {
	case err != nil:
		return told, err
	case reply.Code == "invalid":
		return told, t.guessedWrong()
	case reply.Err != nil:
		return told, recoverable(reply.Err)
	case after == before:
		t.counts.Add("secret_moves", 1)
	}
	t.moves++
	return told, nil
}

func (t *table) guessedWrong() error {
	t.guesses[t.ask.ID]++
	if t.guesses[t.ask.ID] == maxGuesses {
		return &load.RecoverableError{Kind: "no legal answer found to " + t.ask.Name}
	}
	return &load.RecoverableError{Kind: "illegal_guesses", Illegal: true}
}

func recoverable(err error) error {
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case !refused:
		return &load.RecoverableError{Kind: "no_reply"}
	case refusal.Code == "stale": // the ask timed out, or another's answer closed it
		return &load.RecoverableError{Kind: "stale_answers", Illegal: true}
	}
	return &load.RecoverableError{Kind: refusal.Code}
}
