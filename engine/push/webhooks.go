package push

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// These hosts serve much else, so only the paths of webhooks are taken there.
var (
	discordHosts = mustParseServices("https://discord.com", "https://ptb.discord.com", "https://canary.discord.com", "https://discordapp.com")
	discordPath  = regexp.MustCompile(`^/api(/v\d+)?/webhooks/\d+/[\w-]+$`)
	slackHosts   = mustParseServices("https://hooks.slack.com")
	slackPath    = regexp.MustCompile(`^/services(/\w+){3}$`)

	// pageAddress has no character that could end a link in either service's markup.
	pageAddress = regexp.MustCompile(`^https?://[\w.:\[\]-]{1,260}/[\w.~%/-]{0,200}$`)
)

var (
	errWebhook = &game.Refusal{Code: game.CodeInvalid, Message: "that is not the URL of a Discord or Slack webhook"}
	errPage    = &game.Refusal{Code: game.CodeInvalid, Message: "page must be the address of the page, and not a long one"}
	errGone    = &game.Refusal{Code: wire.CodeNotFound, Message: "the service does not know that webhook, so it is removed"}
	errNoReply = &game.Refusal{Code: wire.CodeConflict, Message: "the webhook's service is busy or does not answer; try again later"}
)

// Webhooks posts to users' own Discord and Slack webhooks. It is safe for concurrent use.
type Webhooks struct{ sender *Sender }

// Webhooks returns that part.
func (s *Sender) Webhooks() Webhooks { return Webhooks{s} }

// formatOf returns nil for an address to which the server does not post.
func (w Webhooks) formatOf(address string) *chatFormat {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	own := w.sender.operators.allow(address)
	switch {
	case discordPath.MatchString(u.EscapedPath()) && (own || discordHosts.allow(address)):
		return &discord
	case own || slackHosts.allow(address) && slackPath.MatchString(u.EscapedPath()):
		return &slack
	}
	return nil
}

// Set has a user's alerts posted to a webhook. It sends nothing.
func (w Webhooks) Set(hook store.Webhook) error {
	hook.URL = strings.TrimSpace(hook.URL)
	if w.formatOf(hook.URL) == nil {
		return errWebhook
	}
	if hook.Page != "" && !pageAddress.MatchString(hook.Page) {
		return errPage
	}
	return w.sender.store.Webhooks().Set(hook)
}

// Service names where a webhook posts without giving its secret away: "Discord", "Slack" or a host.
func (Webhooks) Service(hook store.Webhook) string {
	switch u, err := url.Parse(hook.URL); {
	case err != nil:
		return ""
	case discordHosts.allow(hook.URL):
		return "Discord"
	case slackHosts.allow(hook.URL):
		return "Slack"
	default:
		return u.Host
	}
}

// Send drops a webhook that its service no longer knows. Unless the post was taken, refusal
// tells its user why, and has none of the service's own words.
func (w Webhooks) Send(ctx context.Context, hook store.Webhook, post Post) (_ Outcome, refusal error) {
	s, format := w.sender, w.formatOf(hook.URL)
	if format == nil { // the settings have changed
		return Outcome{}, errWebhook
	}
	if held, isHeld := s.held(hook.URL); isHeld {
		return held, errNoReply
	}
	body, _ := json.Marshal(format.body(post)) // it is plain data
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return Outcome{}, errWebhook
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Moonhall")
	if format == &discord { // which otherwise answers before it knows whether the post is taken
		values := request.URL.Query()
		values.Set("wait", "true")
		request.URL.RawQuery = values.Encode()
	}
	answer := readAnswer(s.client.client.Do(request))
	if answer.isGone() || format.revoked(answer) {
		return Outcome{Retry: s.store.Webhooks().Drop(hook) != nil}, errGone
	}
	switch outcome := s.outcomeOf("a webhook's service", hook.URL, answer); {
	case outcome.Retry:
		return outcome, errNoReply
	case answer.status/100 != 2:
		return outcome, &game.Refusal{Code: wire.CodeConflict, Message: fmt.Sprintf("the webhook's service refused the message with status %d", answer.status)}
	default:
		return outcome, nil
	}
}
