package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
	"golang.org/x/time/rate"

	"github.com/moonhall/moonhall/engine/store"
)

// domainFlags have the server get its own certificate.
type domainFlags struct {
	Domain       []string `placeholder:"NAME" xor:"certificate" help:"Serve HTTPS under this name, with a certificate that is got and renewed by itself. This accepts the authority's terms."`
	ACMEEmail    string   `name:"acme-email" placeholder:"ADDRESS" help:"Where the authority can write to you."`
	ACMEURL      string   `name:"acme-url" default:"https://acme-v02.api.letsencrypt.org/directory" help:"The authority's ACME directory."`
	RedirectAddr string   `placeholder:"ADDR" help:"With --domain, where HTTP is redirected to HTTPS. Without it and --addr, :80."`
}

// settle checks the names, and fills in the addresses that were not given.
func (d *domainFlags) settle(addr *string) error {
	for i, domain := range d.Domain {
		name, err := idna.Lookup.ToASCII(domain)
		if err != nil || !strings.Contains(strings.Trim(name, "."), ".") || net.ParseIP(name) != nil {
			return fmt.Errorf("--domain takes a public name such as games.example.org, not %q", domain)
		}
		d.Domain[i] = strings.TrimSuffix(name, ".")
	}
	switch {
	case len(d.Domain) == 0 && d.RedirectAddr != "":
		return errors.New("--redirect-addr needs --domain")
	case len(d.Domain) == 0:
		*addr = cmp.Or(*addr, "127.0.0.1:8080")
	case *addr == "":
		*addr, d.RedirectAddr = ":443", cmp.Or(d.RedirectAddr, ":80")
	}
	return nil
}

// certificates gets and renews those of the domains.
type certificates struct {
	*autocert.Manager
	domains    []string
	log        *slog.Logger
	complaints rate.Sometimes
}

func (d *domainFlags) certificates(data *store.Store, log *slog.Logger) *certificates {
	return &certificates{domains: d.Domain, log: log, complaints: rate.Sometimes{Interval: time.Minute}, Manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(d.Domain...), Email: d.ACMEEmail,
		Client: &acme.Client{DirectoryURL: d.ACMEURL}, Cache: certificateCache{data, d.ACMEURL},
	}}
}

func (c *certificates) tlsConfig() *tls.Config {
	config := c.TLSConfig()
	config.GetCertificate = c.get
	return config
}

// get logs why there is no certificate, which a failed handshake would not.
func (c *certificates) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	certificate, err := c.GetCertificate(hello)
	if err != nil && slices.Contains(c.domains, hello.ServerName) && !slices.Contains(hello.SupportedProtos, acme.ALPNProto) {
		c.complaints.Do(func() {
			c.log.Error("cannot get a certificate; the name must lead to this server's port 443", "domain", hello.ServerName, "error", err)
		})
	}
	return certificate, err
}

// fetch spares the first visitor the wait, and starts the renewals on a quiet server.
func (c *certificates) fetch() {
	for _, domain := range c.domains {
		hello := &tls.ClientHelloInfo{ServerName: domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
		if certificate, err := c.get(hello); err == nil {
			c.log.Info("has a certificate", "domain", domain, "until", certificate.Leaf.NotAfter)
		}
	}
}

// certificateCache is in the store, so it is in backups and every node shares it. Each
// authority has its own, or a trial's certificate would outlast the trial.
type certificateCache struct {
	data      *store.Store
	authority string
}

func (c certificateCache) name(key string) string { return "acme " + c.authority + " " + key }

func (c certificateCache) Get(_ context.Context, key string) ([]byte, error) {
	value, err := c.data.Setting(c.name(key))
	if errors.Is(err, store.ErrNotFound) {
		return nil, autocert.ErrCacheMiss
	}
	return []byte(value), err
}

func (c certificateCache) Put(_ context.Context, key string, value []byte) error {
	return c.data.SetSetting(c.name(key), string(value))
}

func (c certificateCache) Delete(_ context.Context, key string) error {
	return c.data.DeleteSetting(c.name(key))
}
