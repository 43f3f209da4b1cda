// Package webhook posts to the operator's own back end, signed as Standard Webhooks: the stored
// events of games, and room:call. Players' webhooks, which may reach only a few hosts, are in package push.
package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/time/rate"
)

const (
	secretPrefix = "whsec_"
	// safeSecretBytes is the least that the standard asks for.
	safeSecretBytes = 24
	secretHint      = `make one with: echo "whsec_$(openssl rand -base64 32)"`
	// idleConnections lets a burst of events use the same connections again.
	idleConnections = 512
)

// Settings say where the operator's back end is.
type Settings struct {
	Webhook       string   `placeholder:"URL" help:"Where results and turns are posted."`
	CallURL       string   `name:"call-url" placeholder:"URL" help:"Where room:call is posted."`
	WebhookSecret []string `placeholder:"whsec_…" help:"The secret with which both are signed. Give two while you change it."`
}

// Sender is safe for concurrent use.
type Sender struct {
	settings Settings
	signers  []*standard.Webhook
	client   *http.Client
	log      *slog.Logger
	// faults limits the log's lines about calls.
	faults *rate.Limiter
}

// NewSender checks the settings. Its errors quote neither a secret nor a URL, which may hold one.
func NewSender(settings Settings, log *slog.Logger) (*Sender, error) {
	s := &Sender{settings: settings, log: log, faults: rate.NewLimiter(rate.Every(faultPause), faultsAtOnce), client: &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for _, secret := range settings.WebhookSecret {
		encoded, hasPrefix := strings.CutPrefix(strings.TrimSpace(secret), secretPrefix)
		signer, err := standard.NewWebhook(encoded)
		if err != nil || !hasPrefix {
			return nil, errors.New("--webhook-secret must be whsec_ and then base64; " + secretHint)
		}
		if base64.StdEncoding.DecodedLen(len(encoded)) < safeSecretBytes {
			log.Warn("--webhook-secret is short enough to be guessed; " + secretHint)
		}
		s.signers = append(s.signers, signer)
	}
	return s, errors.Join(s.checkURL("--webhook", settings.Webhook), s.checkURL("--call-url", settings.CallURL))
}

func (s *Sender) checkURL(flag, address string) error {
	parsed, err := url.Parse(address)
	switch {
	case address == "":
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return fmt.Errorf("%s must be a URL that begins with http:// or https://", flag)
	case len(s.signers) == 0:
		return fmt.Errorf("%s needs --webhook-secret; %s", flag, secretHint)
	}
	return nil
}

// Close closes the connections that are kept open.
func (s *Sender) Close() { s.client.CloseIdleConnections() }

// message is the body of a post, and its id.
type message struct {
	id        string
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      any       `json:"data"`
}

// answer is what a receiver said.
type answer struct {
	status int
	// body is cut after the bytes that were asked for.
	body       []byte
	retryAfter time.Duration
}

func (a answer) accepted() bool { return a.status/100 == 2 }

// post makes one try.
func (s *Sender) post(ctx context.Context, address string, m message, answerBytes int) (answer, error) {
	m.Timestamp = m.Timestamp.UTC()
	body, err := json.Marshal(m)
	if err != nil {
		return answer{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err == nil {
		err = s.sign(request.Header, m.id, body)
	}
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Moonhall")
	response, err := s.client.Do(request)
	if err != nil {
		return answer{}, errors.Unwrap(err) // without the URL
	}
	defer response.Body.Close()
	a := answer{status: response.StatusCode}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
		a.retryAfter = time.Duration(seconds) * time.Second
	}
	a.body, err = io.ReadAll(io.LimitReader(response.Body, int64(answerBytes)))
	return a, err
}

func (s *Sender) sign(header http.Header, id string, body []byte) (err error) {
	now, signatures := time.Now(), make([]string, len(s.signers))
	for i, signer := range s.signers {
		if signatures[i], err = signer.Sign(id, now, body); err != nil {
			return err
		}
	}
	header.Set(standard.HeaderWebhookID, id)
	header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standard.HeaderWebhookSignature, strings.Join(signatures, " "))
	return nil
}
