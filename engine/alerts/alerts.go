// Package alerts tells players who are not looking that it is their turn, that it is
// nearly over, that they have an offer or a seat to take, or that the game has ended. What is due is
// stored with the move that led to it, so a crash can repeat an alert but not lose one.
package alerts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/push"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// startDelay gives players time to reconnect to a new hall, so that they count as looking.
	startDelay = 3 * time.Second
	// lookingPause is the wait before seeing whether a player has left their turn unplayed.
	lookingPause = 30 * time.Second
	// reminderSlack covers the lag of the stored clock.
	reminderSlack = 10 * time.Second
	// A push that fails is tried again after 5 s, 20 s and so on, for about two hours.
	firstRetry, maxTries = 5 * time.Second, 7
	// untimedLife is how long an alert with no deadline waits for its browser.
	untimedLife = 7 * 24 * time.Hour
	closeWait   = 2 * time.Second
	// These stand for OnTurn and the user's webhook in the list of endpoints that an alert has reached.
	host, webhook = "host", "webhook"
)

// Turn is an alert as the host program gets it.
type Turn struct {
	// Kind is "turn", "reminder", "offer", "end", "rematch", "challenge" or "table". The last two have no GameID.
	Kind                   string
	UserID, RoomID, GameID string
	// Game is the name of the game's folder.
	Game string
	Seat int
	// Remaining is the time to answer in, or 0 if there is no limit.
	Remaining time.Duration
	// Key is the same if an alert is repeated after a crash. It is not for players' eyes.
	Key string
}

// Config sets up the alerts of the server that holds the hall.
type Config struct {
	Store  *store.Store
	Push   *push.Sender
	Logger *slog.Logger
	// Poll is how often the store is asked what is due.
	Poll time.Duration
	// OnTurn may be nil.
	OnTurn  func(Turn)
	Looking func(userID, roomID string) bool
	// RematchOffered says whether such an offer still stands.
	RematchOffered func(userID, gameID string) bool
	// Title translates a game's, unless language is "".
	Title func(game, language string) string
}

// Alerts is a running sender.
type Alerts struct {
	*outbox.Outbox
	config Config
	ctx    context.Context
	stop   context.CancelFunc
}

// Start begins with the alerts that an earlier process left.
func Start(config Config) *Alerts {
	a, firstLookAt := &Alerts{config: config}, time.Now().Add(startDelay)
	a.ctx, a.stop = context.WithCancel(context.Background())
	a.Outbox = outbox.Start(outbox.Config[*store.NextAlert]{
		Name: "an alert", Logger: config.Logger, Poll: config.Poll, Key: func(next *store.NextAlert) string { return keyOf(next.After) },
		Pending: func(limit int) (steps []*store.NextAlert, _ error) {
			if time.Now().Before(firstLookAt) {
				return nil, nil
			}
			due, err := config.Store.DueAlerts(limit)
			for _, alert := range due {
				steps = append(steps, &store.NextAlert{After: alert})
			}
			return steps, err
		},
		Deliver: a.deliver, Done: config.Store.AdvanceAlerts,
	})
	return a
}

// Close gives the pushes that are under way a moment to end.
func (a *Alerts) Close() {
	cutOff := time.AfterFunc(closeWait, a.stop)
	a.Outbox.Close()
	cutOff.Stop()
	a.stop()
}

func keyOf(alert store.Alert) string {
	return fmt.Sprint(alert.GameID, ":", alert.Seat, ":", alert.TurnID, ":", alert.Kind)
}

// deliver sends an alert if it is time, and fills in what follows it.
func (a *Alerts) deliver(next *store.NextAlert) error {
	alert, now := next.After, time.Now()
	if alert.Kind == store.AlertRematch && !a.config.RematchOffered(alert.UserID, alert.GameID) {
		return nil
	}
	var untilReminder time.Duration
	if alert.ReminderMillis > 0 && alert.RemainingMillis != game.Never {
		untilReminder = time.Duration(alert.RemainingMillis-alert.ReminderMillis) * time.Millisecond
	}
	early := alert.Kind == store.AlertReminder && (alert.ReminderMillis == 0 || untilReminder > reminderSlack)
	looking := a.config.Looking(alert.UserID, alert.RoomID)
	if looking && (alert.Kind == store.AlertTurn || alert.Kind == store.AlertOffer) {
		next.Kind, next.At, next.Progress = alert.Kind, now.Add(lookingPause), alert.Progress
		return nil
	}
	if !early && !looking {
		reached, retryIn, err := a.send(alert)
		if err != nil {
			return err
		}
		if tries := alert.Tries + 1; retryIn > 0 && tries < maxTries {
			next.Kind, next.At, next.Progress = alert.Kind, time.Now().Add(retryIn), store.Progress{Tries: tries, Reached: reached}
			return nil
		}
	}
	if untilReminder > reminderSlack {
		next.Kind, next.At = store.AlertReminder, now.Add(untilReminder)
	}
	return nil
}

// sender takes an alert to one endpoint.
type sender struct {
	endpoint string
	send     func() push.Outcome
}

// send tells the host, the webhook and each browser that earlier tries did not reach. retryIn is 0
// if none is left, and else the wait until the first of them may be tried again.
func (a *Alerts) send(alert store.Alert) (reached []string, retryIn time.Duration, err error) {
	subscriptions, err := a.config.Store.Subscriptions(alert.UserID)
	if err != nil {
		return nil, 0, err
	}
	hook, err := a.config.Store.Webhooks().Of(alert.UserID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, 0, err
	}
	turn := Turn{Kind: alert.Kind, UserID: alert.UserID, RoomID: alert.RoomID, GameID: alert.GameID, Game: alert.Game, Seat: alert.Seat, Key: keyOf(alert)}
	if alert.Topic == store.AlertSeat {
		turn.GameID = ""
	}
	if alert.RemainingMillis != game.Never {
		turn.Remaining = time.Duration(max(1, alert.RemainingMillis)) * time.Millisecond
	}
	reached = alert.Reached
	if a.config.OnTurn != nil && !slices.Contains(reached, host) {
		a.config.OnTurn(turn)
		reached = append(reached, host)
	}
	message, senders := a.messageOf(turn), []sender{}
	for _, sub := range subscriptions {
		senders = append(senders, sender{sub.Endpoint, func() push.Outcome { return a.config.Push.Send(a.ctx, sub, message) }})
	}
	if hook.URL != "" {
		senders = append(senders, sender{webhook, func() push.Outcome {
			outcome, _ := a.config.Push.Webhooks().Send(a.ctx, hook, a.postOf(turn, hook)) // nobody waits to hear why it failed
			return outcome
		}})
	}
	senders = slices.DeleteFunc(senders, func(s sender) bool { return slices.Contains(reached, s.endpoint) })
	outcomes := make([]push.Outcome, len(senders))
	var sending sync.WaitGroup
	for i, s := range senders {
		sending.Go(func() { outcomes[i] = s.send() })
	}
	sending.Wait()
	for i, outcome := range outcomes {
		wait := max(firstRetry<<(2*alert.Tries), outcome.After)
		if !outcome.Retry {
			reached = append(reached, senders[i].endpoint)
		} else if retryIn == 0 || wait < retryIn {
			retryIn = wait
		}
	}
	return reached, retryIn, nil
}

// messageOf has nothing of the game's state, as a lock screen may show it.
func (a *Alerts) messageOf(turn Turn) push.Message {
	var deadline int64 // a browser that was off gets the message late
	if turn.Remaining > 0 {
		deadline = time.Now().Add(turn.Remaining).UnixMilli()
	}
	body, _ := json.Marshal(struct { // it is plain data
		Kind        string `json:"kind"`
		RoomID      string `json:"room_id"`
		Game        string `json:"game"`
		Title       string `json:"title"`
		RemainingMS int64  `json:"remaining_ms,omitempty"`
		DeadlineAt  int64  `json:"deadline_at,omitempty"`
	}{turn.Kind, turn.RoomID, turn.Game, fmt.Sprintf("%.60s", a.config.Title(turn.Game, "")), turn.Remaining.Milliseconds(), deadline})
	topic := turn.RoomID
	if turn.Kind == store.AlertOffer { // it must not replace word of a turn
		topic += " " + turn.Kind
	}
	return push.Message{Body: body, Topic: topic, Life: min(cmp.Or(turn.Remaining, untimedLife), 2*untimedLife)}
}
