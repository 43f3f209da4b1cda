package devserver

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/moonhall/moonhall/net/server"
)

// Guard says who may reach a development server. Its zero value admits only this
// machine, and of the pages in its browsers only the server's own.
type Guard struct {
	AllowRemote bool     `help:"Let --addr be one that other machines can reach. Whoever does sees every secret and can save tests."`
	AllowHosts  []string `placeholder:"NAME" help:"Host names to answer to besides localhost, such as a tunnel's."`
	// Prefix is the hall's.
	Prefix string `kong:"-"`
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

// hallJudges says whether the hall checks a request's origin itself. It admits games'
// own pages, and refuses others in a way that their SDK can read.
func (g Guard) hallJudges(r *http.Request) bool {
	path, inHall := strings.CutPrefix(r.URL.EscapedPath(), g.Prefix+"/")
	callsAPI := r.Header.Get("Origin") != "" && (path == "ws" || strings.HasPrefix(path, "api/"))
	return inHall && (callsAPI || strings.HasPrefix(path, server.SandboxFolder))
}

// Around guards a handler. With otherOrigins, it leaves other sites' pages for the handler to judge.
func (g Guard) Around(handler http.Handler, otherOrigins bool, log *slog.Logger) http.Handler {
	seldom := &rate.Sometimes{First: 3, Interval: 10 * time.Second}
	refuse := func(w http.ResponseWriter, r *http.Request, reason string) {
		seldom.Do(func() { log.Warn(reason, "origin", fmt.Sprintf("%.200s", r.Header.Get("Origin"))) })
		http.Error(w, reason, http.StatusForbidden)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !g.allowsHost(r.Host):
			refuse(w, r, fmt.Sprintf("moonhall dev answers to localhost, not to %.200q; --allow-hosts adds names", r.Host))
		case !otherOrigins && isForeign(r) && !g.hallJudges(r):
			refuse(w, r, "moonhall dev answers only its own pages; --origins lets others into the hall")
		default:
			handler.ServeHTTP(w, r)
		}
	})
}
