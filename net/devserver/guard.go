package devserver

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Guard says who may reach a development server. Its zero value admits only this
// machine, and of the pages in its browsers only the server's own.
type Guard struct {
	AllowRemote bool     `help:"Let --addr be one that other machines can reach. Whoever does sees every secret and can save tests."`
	AllowHosts  []string `placeholder:"NAME" help:"Host names to answer to besides localhost, such as a tunnel's."`
	// Sandbox begins the paths that games' own pages ask for. Their origin is foreign, and the hall checks them.
	Sandbox string `kong:"-"`
}

// CheckAddr refuses to listen where other machines could connect.
func (g Guard) CheckAddr(addr string) error {
	host, _, err := net.SplitHostPort(addr)
	if err != nil || g.AllowRemote || isLocal(host) {
		return err
	}
	return fmt.Errorf("%s is not a loopback address, and dev shows every secret with no sign-in; "+
		"use 127.0.0.1, or pass --allow-remote, or host with moonhall serve", addr)
}

func isLocal(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// allowsHost takes no name on trust, since whoever owns a name can point it at
// this machine, and their page is then of the server's origin.
func (g Guard) allowsHost(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	_, notAnAddress := netip.ParseAddr(host)
	return isLocal(host) || g.AllowRemote && notAnAddress == nil ||
		slices.ContainsFunc(g.AllowHosts, func(allowed string) bool { return strings.EqualFold(allowed, host) })
}

// isForeign says whether a page of another origin made the request. Following a link does not count.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		page, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(page.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}

func (g Guard) inSandbox(r *http.Request) bool {
	return g.Sandbox != "" && strings.HasPrefix(r.URL.EscapedPath(), g.Sandbox)
}

// Around guards a handler. With otherOrigins, it leaves other sites' pages for the handler to judge.
func (g Guard) Around(handler http.Handler, otherOrigins bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !g.allowsHost(r.Host):
			http.Error(w, fmt.Sprintf("moonhall dev answers to localhost, not to %.200q; --allow-hosts adds names", r.Host), http.StatusForbidden)
		case !otherOrigins && isForeign(r) && !g.inSandbox(r):
			http.Error(w, "moonhall dev answers only its own pages; --origins lets others into the hall", http.StatusForbidden)
		default:
			handler.ServeHTTP(w, r)
		}
	})
}
