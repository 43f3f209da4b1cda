package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"golang.org/x/net/idna"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/certificate"
)

// domainFlags have the server get its own certificate.
type domainFlags struct {
	Domain       []string `placeholder:"NAME" xor:"certificate" help:"Serve HTTPS under this name, with a certificate that is got and renewed by itself. This accepts the authority's terms."`
	ACMEEmail    string   `name:"acme-email" placeholder:"ADDRESS" help:"Where the authority can write to you."`
	ACMEURL      string   `name:"acme-url" default:"https://acme-v02.api.letsencrypt.org/directory" help:"The authority's ACME directory."`
	RedirectAddr string   `placeholder:"ADDR" help:"With --domain, where HTTP is redirected to HTTPS. Without it and --addr, :80."`
}

// resolveAddresses checks the names, and fills in the addresses that were not given.
func (d *domainFlags) resolveAddresses(addr *string, allInterfaces bool) error {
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
	case len(d.Domain) == 0 && allInterfaces:
		*addr = cmp.Or(*addr, ":8080")
	case len(d.Domain) == 0:
		*addr = cmp.Or(*addr, "127.0.0.1:8080")
	case *addr == "":
		*addr, d.RedirectAddr = ":443", cmp.Or(d.RedirectAddr, ":80")
	}
	return nil
}

func (d *domainFlags) certificates(data *store.Store, log *slog.Logger) *certificate.Manager {
	return certificate.New(certificate.Config{
		Domains: d.Domain, Authority: d.ACMEURL, Email: d.ACMEEmail, ServesHTTP: d.RedirectAddr != "", Store: data, Logger: log,
	})
}

// plainHandler serves port 80. It has /healthz too, which HTTPS cannot give without a certificate.
func plainHandler(certificates *certificate.Manager, hall http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", certificates.HTTPHandler())
	mux.Handle("GET /healthz", hall)
	return mux
}
