// Package certificate gets and renews a server's own certificates, by ACME.
//
// It orders on a schedule of its own and never for a visit, and says why an order failed.
// x/crypto's autocert does neither, so this is built on the acme package beneath it.
package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"

	"github.com/moonhall/moonhall/engine/store"
)

const (
	// checkEvery bounds the wait for a certificate that another node has stored.
	checkEvery = time.Minute
	// firstOrderWait is how long a visit waits for the order that follows a start.
	firstOrderWait  = 10 * time.Second
	maxRenewalAhead = 30 * 24 * time.Hour
	challengePath   = "/.well-known/acme-challenge/"
)

// Config sets up a Manager.
type Config struct {
	// Domains are in lower-case ASCII.
	Domains []string
	// Authority is the URL of an ACME directory.
	Authority, Email string
	// ServesHTTP says that HTTPHandler is served, so that port 80 can prove a name too.
	ServesHTTP bool
	Store      *store.Store
	Logger     *slog.Logger
}

// Manager is safe for concurrent use.
type Manager struct {
	config  Config
	saved   storage
	domains map[string]*domain
	stop    context.CancelFunc
	running sync.WaitGroup
}

type domain struct {
	name string
	// tried is closed once there is a certificate, or a reason why there is none.
	tried     chan struct{}
	markTried func()

	mutex       sync.Mutex
	certificate *tls.Certificate
	// failure is that of the last order, until a certificate needs no renewal.
	failure error
}

func (d *domain) state() (*tls.Certificate, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.certificate, d.failure
}

func (d *domain) setState(certificate *tls.Certificate, failure error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.certificate, d.failure = certificate, failure
	if certificate != nil || failure != nil {
		d.markTried()
	}
}

// New orders nothing until Start.
func New(config Config) *Manager {
	m := &Manager{config: config, saved: storage{config.Store, config.Authority}, domains: map[string]*domain{}, stop: func() {}}
	for _, name := range config.Domains {
		tried := make(chan struct{})
		m.domains[name] = &domain{name: name, tried: tried, markTried: sync.OnceFunc(func() { close(tried) })}
	}
	return m
}

// Start is called once the ports are open, since the authority will connect to them.
func (m *Manager) Start() {
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	for _, d := range m.domains {
		m.running.Go(func() {
			r := renewer{Manager: m, domain: d}
			for ctx.Err() == nil {
				select {
				case <-time.After(min(r.step(ctx), checkEvery)):
				case <-ctx.Done():
				}
			}
		})
	}
}

// Close must come before the store's.
func (m *Manager) Close() {
	m.stop()
	m.running.Wait()
}

// Health is for /healthz. It fails while a name has no valid certificate.
func (m *Manager) Health() (warning string, err error) {
	var warnings []string
	for _, name := range m.config.Domains {
		certificate, failure := m.domains[name].state()
		why := ""
		if failure != nil {
			why = ": " + failure.Error()
		}
		switch {
		case certificate == nil:
			err = errors.Join(err, fmt.Errorf("%s has no certificate yet%s", name, why))
		case time.Now().After(certificate.Leaf.NotAfter):
			err = errors.Join(err, fmt.Errorf("the certificate of %s has expired%s", name, why))
		case failure != nil:
			warnings = append(warnings, fmt.Sprintf("the certificate of %s expires at %s and cannot be renewed%s", name, certificate.Leaf.NotAfter.Format(time.RFC3339), why))
		}
	}
	return strings.Join(warnings, "; "), err
}

// TLSConfig serves the certificates, and answers the authority's challenges on port 443.
func (m *Manager) TLSConfig() *tls.Config {
	return &tls.Config{GetCertificate: m.certificateFor, NextProtos: []string{"h2", "http/1.1", acme.ALPNProto}}
}

func (m *Manager) certificateFor(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	d := m.domains[strings.TrimSuffix(strings.ToLower(hello.ServerName), ".")]
	if d == nil {
		return nil, fmt.Errorf("%.200q is not a name of this server", hello.ServerName)
	}
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		return m.saved.certificate(d.name + alpnSuffix)
	}
	select {
	case <-d.tried:
	case <-time.After(firstOrderWait):
	}
	if certificate, _ := d.state(); certificate != nil {
		return certificate, nil
	}
	return nil, errors.New("there is no certificate yet")
}

// HTTPHandler answers the authority's challenges on port 80, and redirects all else to HTTPS.
func (m *Manager) HTTPHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+challengePath+"{token}", func(w http.ResponseWriter, r *http.Request) {
		response, err := m.saved.get(r.PathValue("token") + httpSuffix)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, response)
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		host := r.Host
		if name, _, err := net.SplitHostPort(host); err == nil {
			host = net.JoinHostPort(name, "443")
		}
		http.Redirect(w, r, "https://"+host+r.URL.RequestURI(), http.StatusFound)
	})
	return mux
}
