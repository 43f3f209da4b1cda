// Package push sends Web Push messages to the browsers that have asked for them, and posts to users' chat webhooks.
package push

import (
	"cmp"
	"context"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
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
	recordBytes = 2048
	authBytes   = 16
)

// Settings say where messages may go.
type Settings struct {
	PushServices []string `placeholder:"URL" help:"Hosts to allow for alerts beside the browsers' push services, Discord and Slack, such as https://push.example.org or https://*.example.org."`
	PushContact  string   `placeholder:"ADDRESS" help:"An email address or https:// URL at which push services can reach you. Without it, the server's public name."`
}

// Sender is safe for concurrent use.
type Sender struct {
	store *store.Store
	log   *slog.Logger
	// operators are those that the settings allow, and services has the browsers' own too.
	operators, services   services
	privateKey, publicKey string
	contact               string
	client                *jwtReuser
	// heldUntil has the endpoints whose services have sent a Retry-After.
	heldUntil expiring[time.Time]
}

// Open makes the server's keys if the store has none.
func Open(settings Settings, data *store.Store, log *slog.Logger) (*Sender, error) {
	operators, err := parseServices(settings.PushServices)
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
	s := &Sender{store: data, log: log, operators: operators, services: slices.Concat(browserServices, operators), contact: contact, client: &jwtReuser{client: &http.Client{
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
	if held, isHeld := s.held(sub.Endpoint); isHeld {
		return held
	}
	topic := sha256.Sum256([]byte(sub.Endpoint + message.Topic))
	answer := readAnswer(webpush.SendNotificationWithContext(ctx, append([]byte{}, message.Body...), // it pads in place
		&webpush.Subscription{Endpoint: sub.Endpoint, Keys: webpush.Keys{P256dh: sub.P256dh, Auth: sub.Auth}},
		&webpush.Options{
			HTTPClient: s.client, RecordSize: recordBytes, Subscriber: cmp.Or(s.contact, contactAt(sub.Site)),
			VAPIDPublicKey: s.publicKey, VAPIDPrivateKey: s.privateKey,
			Topic: base64.RawURLEncoding.EncodeToString(topic[:18]), TTL: int(message.Life.Seconds()), Urgency: webpush.UrgencyHigh,
		}))
	if answer.isGone() {
		return Outcome{Retry: s.store.DropSubscription(sub.Endpoint) != nil}
	}
	return s.outcomeOf("a push service", sub.Endpoint, answer)
}
