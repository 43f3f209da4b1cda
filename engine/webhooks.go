package engine

import (
	"context"
	"errors"

	"github.com/moonhall/moonhall/engine/alerts"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// ChatWebhook is a user's own Discord or Slack webhook, to which their alerts are posted.
type ChatWebhook struct {
	front  *Front
	userID string
}

// ChatWebhookOf returns the caller's, whether or not they have set one.
func (f *Front) ChatWebhookOf(caller Caller) ChatWebhook { return ChatWebhook{f, caller.ID} }

// ShownWebhook is all that even its user is told of one. It is zero if they have none.
type ShownWebhook struct {
	Service  string `json:"service"`
	Language string `json:"language"`
}

// Show leaves out the URL.
func (c ChatWebhook) Show() (ShownWebhook, error) {
	hook, err := c.front.store.Webhooks().Of(c.userID)
	if errors.Is(err, store.ErrNotFound) {
		return ShownWebhook{}, nil
	}
	return ShownWebhook{c.front.push.Webhooks().Service(hook), hook.Language}, err
}

// Set replaces it. page is for links to rooms, and wishes is a list of languages.
func (c ChatWebhook) Set(url, page, wishes string) error {
	return c.front.push.Webhooks().Set(store.Webhook{UserID: c.userID, URL: url, Page: page, Language: c.front.Translations(wishes).Language})
}

// SetLanguage changes that of later alerts.
func (c ChatWebhook) SetLanguage(wishes string) error {
	return c.front.store.Webhooks().SetLanguage(c.userID, c.front.Translations(wishes).Language)
}

// Remove does nothing if there is none.
func (c ChatWebhook) Remove() error { return c.front.store.Webhooks().Remove(c.userID) }

// Try posts once, now, and not through the outbox, as its user waits to hear how that went.
func (c ChatWebhook) Try(ctx context.Context, siteName string) error {
	hook, err := c.front.store.Webhooks().Of(c.userID)
	if errors.Is(err, store.ErrNotFound) {
		return &Refusal{Code: wire.CodeNotFound, Message: "you have no webhook"}
	} else if err != nil {
		return err
	}
	_, refusal := c.front.push.Webhooks().Send(ctx, hook, alerts.TrialPost(hook, siteName))
	return refusal
}
