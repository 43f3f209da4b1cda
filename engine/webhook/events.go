package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

const (
	// The wait after a failed try doubles from firstRetry to longestRetry.
	firstRetry, longestRetry = time.Second, 10 * time.Minute
	// longestRetryAfter bounds the wait that a receiver can ask for.
	longestRetryAfter = time.Hour
	// An event is given up once it is too old, and has had fewestTries: its age may be the server's own outage.
	fewestTries = 20
	turnLife    = 24 * time.Hour
	tryTimeout  = 15 * time.Second
	closeWait   = 2 * time.Second
	// drainedBytes of an answer are read, so that its connection can be used again.
	drainedBytes = 4 << 10
)

type turnData struct {
	table
	Seat       int    `json:"seat"`
	UserID     string `json:"user_id"`
	DeadlineAt int64  `json:"deadline_at,omitempty"`
	Secret     bool   `json:"secret"`
	Waiting    bool   `json:"waiting"`
}

// Deliverer posts the stored events, on the server that holds the hall. A nil one does nothing.
type Deliverer struct {
	sender *Sender
	store  *store.Store
	// Retries have an outbox of their own, so that no backlog holds up what is new.
	untried, retries *outbox.Outbox
	ctx              context.Context
	stop             context.CancelFunc
	complain         rate.Sometimes
}

// Deliver begins with the events that an earlier process left. It gives nil if there is no URL for them.
// Results leave events from now on, or stop doing so.
func (s *Sender) Deliver(data *store.Store, poll time.Duration) (*Deliverer, error) {
	events, wanted := store.EventsIn(data), s.settings.Webhook != ""
	before, err := events.WantResults(wanted)
	if before && !wanted {
		s.log.Warn("this store last ran with --webhook; results and turns are not kept for it from now on")
	}
	if err != nil || !wanted {
		return nil, err
	}
	d := &Deliverer{sender: s, store: data, complain: rate.Sometimes{Interval: time.Minute}}
	d.ctx, d.stop = context.WithCancel(context.Background())
	start := func(pending func(limit int) ([]*store.Event, error)) *outbox.Outbox {
		return outbox.Start(outbox.Config[*store.Event]{
			Name: "a webhook", Logger: s.log, Poll: min(poll, firstRetry), Key: func(e *store.Event) string { return e.ID },
			Pending: pending, Deliver: d.try, Done: events.Settle,
		})
	}
	d.untried, d.retries = start(events.Untried), start(events.DueAgain)
	return d, nil
}

// Wake says that an event has been committed. It does not wait.
func (d *Deliverer) Wake() {
	if d != nil {
		d.untried.Wake()
	}
}

// Close gives the posts that are under way a moment to end.
func (d *Deliverer) Close() {
	if d != nil {
		defer d.stop()
		defer time.AfterFunc(closeWait, d.stop).Stop()
		d.untried.Close()
		d.retries.Close()
	}
}

// try posts an event once, and notes in it when to try again. Its errors are the store's.
func (d *Deliverer) try(event *store.Event) error {
	data, err := d.dataOf(event)
	if err != nil || data == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(d.ctx, tryTimeout)
	defer cancel()
	m := message{id: "msg_" + event.ID, Type: event.Type, Timestamp: time.UnixMilli(event.At), Data: data}
	a, err := d.sender.post(ctx, d.sender.settings.Webhook, m, drainedBytes)
	if a.accepted() {
		return nil
	}
	details := []any{"type", event.Type, "webhook-id", m.id, "game_id", event.GameID, "tries", event.Tries + 1, "error", whyNot(a, err)}
	if isTooOld(event) {
		d.sender.log.Error("a webhook is given up", details...)
		return nil
	}
	d.complain.Do(func() { d.sender.log.Warn("a webhook was not taken, and will be tried again", details...) })
	event.RetryAt = time.Now().Add(max(backOff(event.Tries), min(a.retryAfter, longestRetryAfter)))
	return nil
}

func isTooOld(event *store.Event) bool {
	life := store.EventLife
	if event.Type == store.EventTurn {
		life = turnLife
	}
	return event.Tries >= fewestTries && time.Since(time.UnixMilli(event.At)) > life
}

// backOff is partly random, so that events which failed together do not return together.
func backOff(earlierTries int) time.Duration {
	wait := min(firstRetry<<min(earlierTries, fewestTries), longestRetry)
	return wait - rand.N(wait/4)
}

// dataOf reads the game at each try, so that no copy keeps the name of a user who has been
// deleted since. It gives nil if there is nothing left to tell.
func (d *Deliverer) dataOf(event *store.Event) (data any, err error) {
	switch event.Type {
	case store.EventTurn:
		data, err = d.turnOf(event)
	case store.EventCalledOff:
		data, err = store.ResultsIn(d.store).Match(strings.TrimPrefix(event.About, store.MatchPrefix))
	case store.EventUserDeleted: // their subject was deleted with them
		data = map[string]string{"user_id": event.About}
	default:
		data, err = d.resultOf(event)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return data, err
}

func (d *Deliverer) resultOf(event *store.Event) (wire.GameResult, error) {
	result, err := store.ResultsIn(d.store).Of(event.GameID)
	if err == nil && event.Type == store.EventResult && result.EndedAt != event.At {
		err = store.ErrNotFound // the game was revived or reloaded, and its new ending has an event of its own
	}
	return result, err
}

// turnOf says whom to call to which room, and nothing of what they are asked.
func (d *Deliverer) turnOf(event *store.Event) (turnData, error) {
	g, err := d.store.Game(event.GameID)
	if err != nil {
		return turnData{}, err
	}
	turn, from := event.Turn, table{RoomID: g.RoomID, GameID: g.ID, Game: g.Game}
	for _, seat := range g.Seats {
		from.Users = append(from.Users, seat.UserID)
	}
	userID := from.Users[turn.Seat-1]
	if userID == "" { // they have been deleted
		return turnData{}, store.ErrNotFound
	}
	waiting, err := store.EventsIn(d.store).StillWaits(event)
	return turnData{from, turn.Seat, userID, turn.DeadlineAt, turn.Secret, waiting}, err
}
