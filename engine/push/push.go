// Package push sends Web Push messages to the browsers that have asked for them.
package push

import (
	"cmp"
	"context"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	keysSetting = "push keys"
	sendTimeout = 10 * time.Second
	// Every message is padded to recordBytes, so that its size says nothing.
	recordBytes   = 2048
	authBytes     = 16
	maxRetryAfter = 24 * time.Hour
)

// Settings say where messages may go.
type Settings struct {
	PushServices []string `placeholder:"URL" help:"Push services to allow beside the browsers' own, such as https://push.example.org or https://*.example.org."`
	PushContact  string   `placeholder:"ADDRESS" help:"An email address or https:// URL at which push services can reach you. Without it, the server's public name."`
}

// Sender is safe for concurrent use.
type Sender struct {
	store                 *store.Store
	log                   *slog.Logger
	services              services
	privateKey, publicKey string
	contact               string
	client                *jwtReuser
	// heldUntil has the endpoints whose services have sent a Retry-After.
	heldUntil expiring[time.Time]
}

// Open makes the server's keys if the store has none.
func Open(settings Settings, data *store.Store, log *slog.Logger) (*Sender, error) {
	services, err := parseServices(settings.PushServices)
	if err != nil {
		return nil, err
	}
	contact, err := parseContact(settings.PushContact)
	if err != nil {
		return nil, err
	}
	privateKey, publicKey, err := webpush.GenerateVAPIDKeys()
	if err != nil {
		return nil, err
	}
	keys, err := data.FirstSetting(keysSetting, privateKey+" "+publicKey)
	if err != nil {
		return nil, fmt.Errorf("cannot store the keys for Web Push: %w", err)
	}
	s := &Sender{store: data, log: log, services: services, contact: contact, client: &jwtReuser{client: &http.Client{
		Timeout:       sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }, // it could lead anywhere
	}}}
	s.privateKey, s.publicKey, _ = strings.Cut(keys, " ")
	return s, nil
}

// PublicKey is a browser's applicationServerKey, in base64url.
func (s *Sender) PublicKey() string { return s.publicKey }

var (
	errEndpoint = &game.Refusal{Code: game.CodeInvalid, Message: "this server does not send to that push service; its operator can allow it with --push-services"}
	errKeys     = &game.Refusal{Code: game.CodeInvalid, Message: "keys needs p256dh, a P-256 public key, and auth, 16 bytes, both in base64url"}
)

// Subscribe has a browser get a user's messages for as long as a token lasts.
func (s *Sender) Subscribe(userID, tokenHash string, sub store.Subscription) error {
	if !s.services.allow(sub.Endpoint) {
		return errEndpoint
	}
	sub.P256dh, sub.Auth = strings.TrimRight(sub.P256dh, "="), strings.TrimRight(sub.Auth, "=")
	key, keyErr := base64.RawURLEncoding.DecodeString(sub.P256dh)
	auth, authErr := base64.RawURLEncoding.DecodeString(sub.Auth)
	if _, err := ecdh.P256().NewPublicKey(key); errors.Join(err, keyErr, authErr) != nil || len(auth) != authBytes {
		return errKeys
	}
	return s.store.Subscribe(userID, tokenHash, sub)
}

// Message is for one browser.
type Message struct {
	Body []byte
	// Topic lets a newer message replace one that still waits at the push service.
	Topic string
	// Life is how long it may wait there.
	Life time.Duration
}

// Outcome says whether a message should be sent again.
type Outcome struct {
	Retry bool
	// After is the least wait that the service asks for, or 0.
	After time.Duration
}

// Send drops a subscription that its service no longer knows.
func (s *Sender) Send(ctx context.Context, sub store.Subscription, message Message) Outcome {
	if !s.services.allow(sub.Endpoint) { // the settings have changed
		return Outcome{}
	}
	if until := s.heldUntil.get(sub.Endpoint); !until.IsZero() {
		return Outcome{Retry: true, After: time.Until(until)}
	}
	topic := sha256.Sum256([]byte(sub.Endpoint + message.Topic))
	response, err := webpush.SendNotificationWithContext(ctx, append([]byte{}, message.Body...), // it pads in place
		&webpush.Subscription{Endpoint: sub.Endpoint, Keys: webpush.Keys{P256dh: sub.P256dh, Auth: sub.Auth}},
		&webpush.Options{
			HTTPClient: s.client, RecordSize: recordBytes, Subscriber: cmp.Or(s.contact, contactAt(sub.Site)),
			VAPIDPublicKey: s.publicKey, VAPIDPrivateKey: s.privateKey,
			Topic: base64.RawURLEncoding.EncodeToString(topic[:18]), TTL: int(message.Life.Seconds()), Urgency: webpush.UrgencyHigh,
		})
	endpoint, _ := url.Parse(sub.Endpoint) // allow has parsed it
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // the rest of the URL is a secret
	}
	if err != nil {
		s.log.Warn("cannot reach a push service", "service", endpoint.Host, "error", err)
		return Outcome{Retry: true}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 4096)) // also so that the connection is used again
	status := response.StatusCode
	switch {
	case status/100 == 2:
		return Outcome{}
	case status == http.StatusNotFound || status == http.StatusGone:
		return Outcome{Retry: s.store.DropSubscription(sub.Endpoint) != nil}
	}
	reason := withoutSecrets(response.Header.Get("X-WNS-Error-Description")+" "+string(body), endpoint)
	s.log.Warn("a push service refused a message", "service", endpoint.Host, "status", status, "reason", reason)
	// Microsoft's service throttles with 406.
	if status != http.StatusTooManyRequests && status != http.StatusNotAcceptable && status < 500 {
		return Outcome{}
	}
	wait := parseRetryAfter(response.Header.Get("Retry-After"))
	s.heldUntil.getOrSet(sub.Endpoint, time.Now().Add(wait), wait)
	return Outcome{Retry: true, After: wait}
}

// withoutSecrets shortens a service's words for the log, and takes out any long piece
// of the endpoint's path or query that they repeat.
func withoutSecrets(text string, endpoint *url.URL) string {
	for _, piece := range strings.FieldsFunc(endpoint.RequestURI(), func(r rune) bool { return strings.ContainsRune("/?&=", r) }) {
		if len(piece) > 5 {
			text = strings.ReplaceAll(text, piece, "…")
		}
	}
	return fmt.Sprintf("%.300s", strings.TrimSpace(text))
}

// parseRetryAfter reads seconds or a date, and gives 0 for anything else.
func parseRetryAfter(header string) time.Duration {
	seconds, _ := strconv.ParseInt(header, 10, 64)
	if date, err := http.ParseTime(header); err == nil {
		seconds = date.Unix() - time.Now().Unix()
	}
	return time.Duration(max(0, min(seconds, int64(maxRetryAfter/time.Second)))) * time.Second
}
