package server

import (
	"cmp"

	"github.com/moonhall/moonhall/net/web"
)

// webhookAPI serves a user's own Discord or Slack webhook.
type webhookAPI struct{ *Server }

func (s webhookAPI) show(r *request) (any, error) { return s.front.ChatWebhookOf(r.caller).Show() }

func (s webhookAPI) set(r *request) (any, error) {
	var body struct {
		URL  string `json:"url"`
		Page string `json:"page"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	return s.change(r, func() error {
		return s.front.ChatWebhookOf(r.caller).Set(body.URL, cmp.Or(s.settings.SharedURL, body.Page), web.Wishes(r.Request))
	})
}

func (s webhookAPI) setLanguage(r *request) (any, error) {
	return s.change(r, func() error { return s.front.ChatWebhookOf(r.caller).SetLanguage(web.Wishes(r.Request)) })
}

func (s webhookAPI) remove(r *request) (any, error) {
	return s.change(r, s.front.ChatWebhookOf(r.caller).Remove)
}

func (s webhookAPI) change(r *request, change func() error) (any, error) {
	if err := s.limits.messages.take(r.caller.ID); err != nil {
		return nil, err
	}
	if err := change(); err != nil {
		return nil, err
	}
	return s.show(r)
}

func (s webhookAPI) try(r *request) (any, error) {
	if err := s.limits.webhookTests.take(r.caller.ID); err != nil {
		return nil, err
	}
	return nil, s.front.ChatWebhookOf(r.caller).Try(r.Context(), s.settings.Site.Name())
}
