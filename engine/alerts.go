package engine

import (
	"cmp"

	"github.com/moonhall/moonhall/engine/alerts"
	"github.com/moonhall/moonhall/engine/store"
)

// Turn is what OnTurn hears.
type Turn = alerts.Turn

// PushKey is what a browser needs to subscribe to this server's alerts.
func (f *Front) PushKey() string { return f.push.PublicKey() }

// Subscribe has a browser get the caller's alerts, until their token ends.
func (f *Front) Subscribe(caller Caller, sub store.Subscription) error {
	return f.push.Subscribe(caller.ID, caller.TokenHash, sub)
}

// Unsubscribe ends the subscription of the caller's token, if it has one.
func (f *Front) Unsubscribe(caller Caller) error { return f.store.Unsubscribe(caller.TokenHash) }

// alertsOf sets up those of a hall.
func (f *Front) alertsOf(h *HeldHall) alerts.Config {
	return alerts.Config{
		Store: h.store, Push: f.push, Logger: f.Logger(), Poll: f.config.pollPause(), OnTurn: f.config.OnTurn,
		Looking: func(userID, roomID string) bool {
			where := h.Where(userID)
			return where.Online && where.RoomID == roomID
		},
		RematchOffered: h.RematchOffered,
		Title: func(game, language string) string {
			rules := f.library.Current()[game]
			if rules == nil {
				return game
			}
			if language == "" {
				return rules.Info.Title
			}
			return cmp.Or(f.Translations(language).Games[game][rules.Info.Title], rules.Info.Title)
		},
	}
}
