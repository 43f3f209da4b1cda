package halltest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/net/openid"
)

// The one client that a Provider knows.
const (
	ClientID     = "hall"
	ClientSecret = "SECRET of the client"
)

const providerForm = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><title>Provider</title>
<form method="post"><input name="subject"><button>Allow</button><button name="deny" value="yes">Deny</button></form>`

var (
	encode      = base64.RawURLEncoding.EncodeToString
	providerKey = sync.OnceValue(func() *rsa.PrivateKey {
		key, _ := rsa.GenerateKey(rand.Reader, 2048) // the size is valid
		return key
	})
)

// Provider is an OpenID Connect provider on loopback, which demands PKCE. A subject's name is the subject.
type Provider struct {
	*httptest.Server
	// Down has it answer 503, Lax take a code any number of times, and Public want no secret.
	Down, Lax, Public atomic.Bool

	t     testing.TB
	codes sync.Map
}

// IDToken is one before it is signed. Without a Key it has no signature.
type IDToken struct {
	Header, Claims Object
	Key            *rsa.PrivateKey
}

type authorization struct {
	request url.Values
	subject string
	alter   func(*IDToken)
}

// StartProvider runs one until the test ends.
func StartProvider(t testing.TB) *Provider {
	p, mux := &Provider{t: t}, http.NewServeMux()
	mux.HandleFunc("GET /.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, Object{
			"issuer": p.URL, "authorization_endpoint": p.URL + "/authorize", "token_endpoint": p.URL + "/token", "jwks_uri": p.URL + "/keys",
			"userinfo_endpoint": p.URL + "/userinfo", "id_token_signing_alg_values_supported": []string{"RS256"},
		})
	})
	mux.HandleFunc("GET /keys", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, Object{"keys": []Object{{"kty": "RSA", "kid": "1", "e": "AQAB", "n": encode(providerKey().N.Bytes())}}})
	})
	mux.HandleFunc("GET /userinfo", func(w http.ResponseWriter, r *http.Request) {
		subject := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		reply(w, 200, Object{"sub": subject, "name": "Full " + subject})
	})
	mux.HandleFunc("GET /authorize", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, providerForm) })
	mux.HandleFunc("POST /authorize", func(w http.ResponseWriter, r *http.Request) {
		request := r.URL.Query()
		answer := url.Values{"state": request["state"], "error": {"access_denied"}}
		if r.PostFormValue("deny") == "" {
			answer = p.authorize(authorization{request: request, subject: r.PostFormValue("subject")})
		}
		http.Redirect(w, r, request.Get("redirect_uri")+"?"+answer.Encode(), http.StatusSeeOther)
	})
	mux.HandleFunc("POST /token", p.serveToken)
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.Down.Load() {
			reply(w, 503, Object{})
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(p.Close)
	return p
}

func reply(w http.ResponseWriter, status int, body Object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// Settings are those of its client.
func (p *Provider) Settings() openid.Settings {
	return openid.Settings{Issuer: p.URL, ClientID: ClientID, ClientSecret: ClientSecret, Name: "Acme ID"}
}

func (p *Provider) authorize(a authorization) url.Values {
	if r := a.request; r.Get("client_id") != ClientID || r.Get("response_type") != "code" || r.Get("scope") != "openid profile" || r.Get("code_challenge_method") != "S256" {
		p.t.Errorf("the provider was asked for %v", r)
	}
	code := "SECRET" + strings.Repeat(rand.Text(), 200) // as long as some providers' are
	p.codes.Store(code, a)
	return url.Values{"code": {code}, "state": a.request["state"]}
}

func (p *Provider) serveToken(w http.ResponseWriter, r *http.Request) {
	id, secret, _ := r.BasicAuth()
	if p.Public.Load() && r.FormValue("client_id") != ClientID || !p.Public.Load() && (id != ClientID || secret != url.QueryEscape(ClientSecret)) {
		reply(w, 401, Object{"error": "invalid_client"})
		return
	}
	take := p.codes.LoadAndDelete
	if p.Lax.Load() {
		take = p.codes.Load
	}
	found, _ := take(r.FormValue("code"))
	a, _ := found.(authorization)
	challenge := sha256.Sum256([]byte(r.FormValue("code_verifier")))
	if a.request.Get("code_challenge") != encode(challenge[:]) || a.request.Get("redirect_uri") != r.FormValue("redirect_uri") {
		reply(w, 400, Object{"error": "invalid_grant", "error_description": r.FormValue("code")})
		return
	}
	token := IDToken{Header: Object{"alg": "RS256", "kid": "1"}, Key: providerKey(), Claims: Object{
		"iss": p.URL, "aud": ClientID, "sub": a.subject, "name": a.subject, "nonce": a.request.Get("nonce"), "iat": time.Now().Unix(), "exp": time.Now().Unix() + 300,
	}}
	if a.alter != nil {
		a.alter(&token)
	}
	reply(w, 200, Object{"token_type": "Bearer", "access_token": a.subject, "id_token": token.signed()})
}

func (token IDToken) signed() string {
	header, _ := json.Marshal(token.Header)
	claims, _ := json.Marshal(token.Claims)
	text := encode(header) + "." + encode(claims)
	var signature []byte
	if token.Key != nil {
		digest := sha256.Sum256([]byte(text))
		signature, _ = rsa.SignPKCS1v15(nil, token.Key, crypto.SHA256, digest[:])
	}
	return text + "." + encode(signature)
}

// Visit begins a sign-in at a hall, with a bearer token and more fields unless they are zero, and lets a subject
// in. It returns the body for /api/oidc/finish. alter, unless nil, changes the ID token.
func (p *Provider) Visit(hall Hall, token string, fields Object, subject string, alter func(*IDToken)) Object {
	p.t.Helper()
	body := Object{"redirect_uri": hall.URL + "/oidc/callback"}
	maps.Copy(body, fields)
	begun := hall.HTTP("POST", "/api/oidc/start", token, body)
	address, _ := begun.JSON["url"].(string)
	query, found := strings.CutPrefix(address, p.URL+"/authorize?")
	request, err := url.ParseQuery(query)
	if !found || err != nil {
		p.t.Fatalf("the sign-in did not begin: %d %s", begun.Status, begun.Body)
	}
	answer := p.authorize(authorization{request, subject, alter})
	return Object{"ticket": begun.JSON["ticket"], "state": answer.Get("state"), "code": answer.Get("code")}
}

// SignIn is a whole sign-in, which must succeed.
func (p *Provider) SignIn(hall Hall, subject string) User {
	p.t.Helper()
	return hall.SignUp("/api/oidc/finish", p.Visit(hall, "", nil, subject, nil))
}
