package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/wire"
)

func (s *Server) trusted(address netip.Addr) bool {
	return slices.ContainsFunc(s.settings.TrustedProxies, func(n Network) bool { return n.Contains(address) })
}

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // all peers on a Unix socket count as one
	return peer.Addr().Unmap()
}

// addressOf is the key of a client's limits. Of the forwarded addresses, only
// those that trusted proxies added are believed; the client wrote the rest.
func (s *Server) addressOf(r *http.Request) string {
	address := peerOf(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		forwarded, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !s.trusted(address) {
			break
		}
		address = forwarded.Unmap()
	}
	if address.Is6() { // one customer has a whole /64
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// parseHop reads an address as proxies write it: bare, in brackets, or with a port.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// hostOf is the server's name and port, as the client knows them.
func (s *Server) hostOf(r *http.Request) string {
	if forwarded := r.Header.Get("X-Forwarded-Host"); forwarded != "" && s.trusted(peerOf(r)) {
		return forwarded
	}
	return r.Host
}

// checkOrigin admits the server's own page, the listed sites, and clients that
// are no browser.
func (s *Server) checkOrigin(w http.ResponseWriter, r *http.Request) error {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	host := s.hostOf(r)
	if page, err := url.Parse(origin); err == nil && strings.EqualFold(page.Host, host) {
		return nil
	}
	if s.allowOrigin(w, origin) {
		return nil
	}
	// A browser hides a refusal from the page unless it may read that, and sends no request after a
	// refused preflight. So the preflight passes, which does nothing, and the request itself is refused.
	shareWith(w, origin)
	if r.Method == http.MethodOptions {
		return nil
	}
	origin = origin[:min(len(origin), 200)]
	if s.limits.log.take("origin") == nil {
		s.log.Warn("refused a page from another origin; to allow it, add it to --origins, or if it is this server behind a proxy, pass the Host header on",
			"origin", origin, "host", host[:min(len(host), 200)])
	}
	return &engine.Refusal{Code: wire.CodeForbidden, Message: fmt.Sprintf("pages from %s may not use this server; its operator can allow them with --origins", origin)}
}

// allowOrigin lets a listed site's pages read the response.
func (s *Server) allowOrigin(w http.ResponseWriter, origin string) bool {
	w.Header().Set("Vary", "Origin")
	listed := s.settings.listsOrigin(origin)
	if listed {
		shareWith(w, origin)
	}
	return listed
}

func (s *Settings) listsOrigin(origin string) bool {
	return origin != "" && slices.ContainsFunc(s.Origins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	})
}

func shareWith(w http.ResponseWriter, origin string) {
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
}

// sharedWithOrigins lets the listed sites import the SDK and fetch games' files.
func (s *Server) sharedWithOrigins(files http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.allowOrigin(w, r.Header.Get("Origin"))
		files.ServeHTTP(w, r)
	})
}
