package server

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/web"
	"github.com/moonhall/moonhall/wire"
)

// noWay stands for an empty list where that is hard to write.
const noWay = "none"

var (
	allWays = []string{wire.ByGuest, wire.ByPassword, wire.ByOIDC}

	errWayOff = map[string]*engine.Refusal{
		wire.ByGuest:    {Code: wire.CodeWayOff, Message: "guests cannot play on this server"},
		wire.ByPassword: {Code: wire.CodeWayOff, Message: "this server does not sign anyone in by password"},
		wire.ByOIDC:     {Code: wire.CodeWayOff, Message: "this server does not sign anyone in by OpenID Connect"},
	}
)

// CheckSignIn finds mistakes in SignIn and OIDC.
func (s Settings) CheckSignIn() error {
	for _, way := range s.SignIn {
		if !slices.Contains(allWays, way) && (way != noWay || len(s.SignIn) > 1) {
			return fmt.Errorf("--sign-in takes a list of guest, password and oidc, or none alone, not %q", way)
		}
	}
	if slices.Contains(s.SignIn, wire.ByOIDC) && s.OIDC.Issuer == "" {
		return errors.New("--sign-in has oidc, which needs --oidc-issuer")
	}
	return s.OIDC.Check()
}

func (s *Settings) isOn(way string) bool {
	return (s.SignIn == nil || slices.Contains(s.SignIn, way)) && (way != wire.ByOIDC || s.OIDC.Issuer != "")
}

// needs refuses a request while its way of signing in is off.
func (s *Settings) needs(way string, handle func(*request) (any, error)) func(*request) (any, error) {
	if s.isOn(way) {
		return handle
	}
	return func(*request) (any, error) { return nil, errWayOff[way] }
}

// checkMayPlay keeps out a guest who was made before guests were turned off.
func (s *Settings) checkMayPlay(caller engine.Caller) error {
	if caller.Guest && !s.isOn(wire.ByGuest) {
		return errWayOff[wire.ByGuest]
	}
	return nil
}

// checkIsAccount is checkMayPlay for a socket's token.
func (s *Server) checkIsAccount(token string) error {
	caller, err := s.front.Authenticate(token)
	if err != nil {
		return err
	}
	return s.settings.checkMayPlay(caller)
}

func (s *Server) look() web.Look {
	look := web.Look{Site: s.settings.Site, Address: s.pageAddress}
	look.SignIn = slices.DeleteFunc(slices.Clone(allWays), func(way string) bool { return !s.settings.isOn(way) })
	if s.settings.isOn(wire.ByOIDC) {
		look.Provider = s.settings.OIDC.Label()
	}
	return look
}

// pageAddress is the page's, as the client knows it.
func (s *Server) pageAddress(r *http.Request) string {
	scheme := "http"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	return scheme + "://" + s.hostOf(r) + s.settings.PathPrefix() + "/"
}
