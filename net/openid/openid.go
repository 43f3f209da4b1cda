// Package openid asks an OpenID Connect provider who a player is, by the code flow with PKCE.
package openid

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/moonhall/moonhall/engine/names"
)

const (
	// patience is for all that one of a player's requests asks of the provider.
	patience        = 8 * time.Second
	rediscoverAfter = 5 * time.Minute

	maxReplyBytes   = 1 << 20
	maxSubjectBytes = 255
)

// ErrAway wraps the errors of a provider that does not answer, or not as one.
var ErrAway = errors.New("the provider cannot be used")

// ErrSetUp wraps the errors that last until the operator changes a setting.
var ErrSetUp = errors.New("the settings do not fit the provider")

// Provider asks nothing until a player signs in, so a server starts without it. It is safe for concurrent use.
type Provider struct {
	settings Settings
	client   *http.Client
	known    atomic.Pointer[discovery]
}

type discovery struct {
	*oidc.Provider
	at time.Time
}

// New takes settings that have passed Check.
func New(settings Settings) *Provider {
	return &Provider{settings: settings, client: &http.Client{Timeout: patience, Transport: guardedTransport{}}}
}

// Attempt is one sign-in, from Begin to Finish. All but its State must be kept from the provider's and others' sight.
type Attempt struct {
	State, Nonce, Verifier, RedirectURI string
}

// Person is whom the provider vouches for. Name is fit for a user, or "".
type Person struct{ Subject, Name string }

func (p *Provider) within(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(oidc.ClientContext(ctx, p.client), patience)
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, error) {
	if known := p.known.Load(); known != nil && time.Since(known.at) < rediscoverAfter {
		return known.Provider, nil
	}
	found, err := oidc.NewProvider(ctx, p.settings.Issuer)
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		return nil, fmt.Errorf("%w: oidc_issuer is %q, but the provider spells it %q", ErrSetUp, mismatch.Provided, mismatch.Discovered)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrAway, err)
	}
	if address, err := url.Parse(found.Endpoint().AuthURL); err != nil || !isSafe(address) {
		return nil, fmt.Errorf("%w: its authorization_endpoint is no https URL", ErrAway)
	}
	p.known.Store(&discovery{found, time.Now()})
	return found, nil
}

func (p *Provider) config(found *oidc.Provider, attempt Attempt) *oauth2.Config {
	config := &oauth2.Config{
		ClientID: p.settings.ClientID, ClientSecret: p.settings.ClientSecret, Endpoint: found.Endpoint(),
		RedirectURL: attempt.RedirectURI, Scopes: []string{oidc.ScopeOpenID},
	}
	var offers struct {
		Scopes []string `json:"scopes_supported"`
	}
	if found.Claims(&offers) != nil || offers.Scopes == nil || slices.Contains(offers.Scopes, "profile") {
		config.Scopes = append(config.Scopes, "profile")
	}
	if config.ClientSecret == "" {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return config
}

// Begin returns the address to send a player to.
func (p *Provider) Begin(ctx context.Context, redirectURI string) (string, Attempt, error) {
	ctx, cancel := p.within(ctx)
	defer cancel()
	found, err := p.discover(ctx)
	if err != nil {
		return "", Attempt{}, err
	}
	attempt := Attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), RedirectURI: redirectURI}
	return p.config(found, attempt).AuthCodeURL(attempt.State, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)), attempt, nil
}

// Finish trades the code that a player came back with. The caller checks the attempt's State and
// age, and that it is used once.
func (p *Provider) Finish(ctx context.Context, attempt Attempt, code string) (Person, error) {
	ctx, cancel := p.within(ctx)
	defer cancel()
	found, err := p.discover(ctx)
	if err != nil {
		return Person{}, err
	}
	tokens, err := p.config(found, attempt).Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if refusal, refused := errors.AsType[*oauth2.RetrieveError](err); refused && refusal.Response.StatusCode < http.StatusInternalServerError {
		// Its description may repeat the code.
		return Person{}, fmt.Errorf("the provider did not take the code: %s %.40q", refusal.Response.Status, refusal.ErrorCode)
	} else if err != nil {
		p.known.Store(nil) // so that the next player hears of it before they leave the page
		return Person{}, fmt.Errorf("%w: %w", ErrAway, err)
	}
	signed, _ := tokens.Extra("id_token").(string)
	token, err := found.Verifier(&oidc.Config{ClientID: p.settings.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Person{}, err
	}
	var claims struct {
		AuthorizedParty string `json:"azp"`
	}
	switch err := token.Claims(&claims); {
	case err != nil:
		return Person{}, err
	case token.Nonce != attempt.Nonce:
		return Person{}, errors.New("the ID token has the nonce of another sign-in")
	case claims.AuthorizedParty != "" && claims.AuthorizedParty != p.settings.ClientID:
		return Person{}, errors.New("the ID token was issued to another client")
	case token.Subject == "" || len(token.Subject) > maxSubjectBytes:
		return Person{}, fmt.Errorf("the ID token needs a subject of 1 to %d bytes", maxSubjectBytes)
	}
	person := Person{token.Subject, nameIn(token)}
	if person.Name == "" { // a provider may keep the profile out of the token
		if info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(tokens)); err == nil && info.Subject == token.Subject {
			person.Name = nameIn(info)
		}
	}
	return person, nil
}

// nameIn prefers what tells least of a person, and never takes an e-mail address: everyone sees a user's name.
func nameIn(source interface{ Claims(any) error }) string {
	var claims map[string]any
	_ = source.Claims(&claims) // without them there is no name
	for _, key := range []string{"nickname", "preferred_username", "given_name", "name"} {
		given, _ := claims[key].(string)
		name, err := names.Clean(fmt.Sprintf("%.*s", names.MaxLength, given))
		if err == nil && !strings.Contains(given, "@") {
			return name
		}
	}
	return ""
}

// guardedTransport bounds what the provider sends, and keeps the secret and the keys off plain HTTP.
type guardedTransport struct{}

func (guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isSafe(request.URL) {
		return nil, errors.New("the address is not https")
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}
