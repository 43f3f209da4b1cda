package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/openid"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	maxRedirectBytes = 512
	// Some providers' codes are thousands of bytes long.
	maxFinishBytes = 16 << 10
)

var (
	errNotBegunHere = &engine.Refusal{Code: "unauthorized", Message: "that sign-in was not begun in this browser, or is already over; sign in again"}
	errTooLate      = &engine.Refusal{Code: "unauthorized", Message: "the sign-in took too long; sign in again"}
	errDeclined     = &engine.Refusal{Code: "unauthorized", Message: "the sign-in was cancelled"}
	errNotVouched   = &engine.Refusal{Code: "unauthorized", Message: "the provider did not confirm the sign-in; sign in again"}
	errProviderAway = &engine.Refusal{Code: "unavailable", Message: "the sign-in provider is not answering; try again later"}
	errNotSetUp     = &engine.Refusal{Code: "unavailable", Message: "signing in this way is not set up correctly; please tell the operator"}
	errOnlyWay      = &engine.Refusal{Code: wire.CodeConflict, Message: "you would have no way left to sign in"}
)

// signInAPI says which ways of signing in there are, and serves that by OpenID Connect.
type signInAPI struct {
	*Server
	provider *openid.Provider
	tickets  sealer
}

// ticket is sealed, and kept by the client that began a sign-in. Nothing in an address can finish one without it.
type ticket struct {
	openid.Attempt
	ExpiresAt time.Time
	// Linking is the token of the user whom the provider's subject will stand for, or "".
	Linking string
}

func signInRoutes(s *Server) []route {
	api := signInAPI{s, openid.New(s.settings.OIDC), newSealer("sign-in by "+s.settings.OIDC.Issuer, s.front.PageSecret())}
	about := s.look().Describe()
	return []route{
		{pattern: "GET /api/site", access: anyone, handle: func(*request) (any, error) { return about, nil }},
		{pattern: "GET /api/me/sign-in", access: users, handle: api.ways},
		{pattern: "POST /api/oidc/start", access: anyone, handle: s.settings.needs(wire.ByOIDC, api.start)},
		{pattern: "GET /oidc/callback", access: anyone, raw: handToPage},
		{pattern: "POST /api/oidc/finish", access: anyone, handle: s.settings.needs(wire.ByOIDC, api.finish)},
		{pattern: "POST /api/oidc/unlink", access: users, handle: s.settings.needs(wire.ByOIDC, api.unlink)},
	}
}

func (a signInAPI) identities() store.Identities { return store.IdentitiesIn(a.front.Store()) }

func (a signInAPI) ways(r *request) (any, error) {
	issuers, err := a.identities().Issuers(r.caller.ID)
	ways := object{wire.ByPassword: r.caller.Password != "", wire.ByOIDC: slices.Contains(issuers, a.settings.OIDC.Issuer)}
	if slices.Contains(issuers, store.ServiceIssuer) {
		ways["service"] = true
	}
	return ways, err
}

func (a signInAPI) start(r *request) (any, error) {
	var body struct {
		RedirectURI string `json:"redirect_uri"`
		Link        bool   `json:"link"`
		Password    string `json:"password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if !a.mayReturnTo(r, body.RedirectURI) {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "redirect_uri must be an address on this server, or on a site that --origins lists"}
	}
	held := ticket{ExpiresAt: time.Now().Add(a.settings.SignInTimeout)}
	err := a.limits.logins.take(r.address)
	if err == nil && body.Link {
		held.Linking = r.token()
		r.caller, err = a.front.Authenticate(held.Linking)
		if err == nil {
			err = account.CheckMayAddWayIn(a.front.Store(), r.caller.ID)
		}
		if err == nil {
			err = a.confirm(r, body.Password)
		}
	}
	if err != nil {
		return nil, err
	}
	var address string
	address, held.Attempt, err = a.provider.Begin(r.Context(), body.RedirectURI)
	if err != nil {
		return nil, a.explain(err)
	}
	plain, err := json.Marshal(held)
	return object{"url": address, "ticket": a.tickets.seal(plain)}, err
}

// confirm keeps whoever has only a token from changing an account's ways in.
func (a signInAPI) confirm(r *request, password string) error {
	return a.tryPassword(r, r.caller.Name, func() error { return a.front.Confirm(r.caller, password) })
}

func (a signInAPI) mayReturnTo(r *request, address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && len(address) <= maxRedirectBytes &&
		(strings.EqualFold(parsed.Host, a.hostOf(r.Request)) || a.settings.listsOrigin(parsed.Scheme+"://"+parsed.Host))
}

// handToPage moves the provider's answer into the page's fragment, which no request carries.
func handToPage(w http.ResponseWriter, r *http.Request) {
	answer := url.Values{}
	for _, key := range []string{"code", "state", "error"} {
		if value := r.URL.Query().Get(key); value != "" {
			answer.Set(key, value)
		}
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Location", "../#/oidc/"+answer.Encode()) // relative, for any prefix
	w.WriteHeader(http.StatusSeeOther)
}

func (a signInAPI) finish(r *request) (any, error) {
	var body struct {
		Ticket string `json:"ticket"`
		State  string `json:"state"`
		Code   string `json:"code"`
		Error  string `json:"error"`
	}
	if err := r.decodeUpTo(maxFinishBytes, &body); err != nil {
		return nil, err
	}
	if err := a.limits.logins.take(r.address); err != nil {
		return nil, err
	}
	var held ticket
	switch plain, err := a.tickets.open(body.Ticket); {
	case err != nil || json.Unmarshal(plain, &held) != nil || held.State != body.State:
		return nil, errNotBegunHere
	case !time.Now().Before(held.ExpiresAt):
		return nil, errTooLate
	case body.Error == "access_denied":
		return nil, errDeclined
	case body.Code == "":
		return nil, a.explain(fmt.Errorf("the provider sent no code, and the error %.40q", body.Error))
	}
	person, err := a.provider.Finish(r.Context(), held.Attempt, body.Code)
	if err != nil {
		return nil, a.explain(err)
	}
	// Not every provider refuses a code the second time.
	if err := a.identities().UseSignIn(held.State, held.ExpiresAt); errors.Is(err, store.ErrNotFound) {
		return nil, errNotBegunHere
	} else if err != nil {
		return nil, err
	}
	if held.Linking != "" {
		return a.link(held.Linking, person)
	}
	return a.signIn(r, person)
}

// link gives no new token, as a second one would outlast the signing out of the first.
func (a signInAPI) link(token string, person openid.Person) (any, error) {
	caller, err := a.front.Authenticate(token)
	if err != nil {
		return nil, err
	}
	user, err := a.front.Link(caller.ID, engine.Outsider{Issuer: a.settings.OIDC.Issuer, Subject: person.Subject})
	return wire.Grant{Token: token, User: user}, err
}

// signIn uses the provider's name only for a new user, who may then choose their own.
func (a signInAPI) signIn(r *request, person openid.Person) (any, error) {
	outsider := engine.Outsider{Issuer: a.settings.OIDC.Issuer, Subject: person.Subject}
	_, err := a.identities().User(outsider.Issuer, outsider.Subject)
	if errors.Is(err, store.ErrNotFound) {
		outsider.Name, err = cmp.Or(person.Name, "Player"), a.limits.signups.take(r.address)
	}
	if err != nil {
		return nil, err
	}
	return a.front.SignInAs(outsider)
}

func (a signInAPI) unlink(r *request) (any, error) {
	var body struct {
		Password string `json:"password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if r.caller.Password == "" || !a.settings.isOn(wire.ByPassword) {
		return nil, errOnlyWay
	}
	if err := a.confirm(r, body.Password); err != nil {
		return nil, err
	}
	return nil, a.identities().Unlink(r.caller.ID, a.settings.OIDC.Issuer)
}

// explain tells the operator the cause, and the player only its kind.
func (a signInAPI) explain(err error) error {
	if a.limits.log.take("sign-in") == nil {
		a.log.Warn("a sign-in by OpenID Connect failed", "error", fmt.Sprintf("%.400s", err))
	}
	if errors.Is(err, openid.ErrAway) {
		return errProviderAway
	} else if errors.Is(err, openid.ErrSetUp) {
		return errNotSetUp
	}
	return errNotVouched
}
