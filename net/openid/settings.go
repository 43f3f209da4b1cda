package openid

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
)

// Settings name a provider, and this server as its client.
type Settings struct {
	Issuer       string `placeholder:"URL" help:"An OpenID Connect provider that players can sign in with."`
	ClientID     string `placeholder:"ID" help:"This server's client id there."`
	ClientSecret string `placeholder:"SECRET" help:"Its secret, if it has one. Others on the machine can read a flag, so prefer the environment or --config."`
	Name         string `placeholder:"NAME" help:"What players know the provider as. Without it, the issuer's host."`
}

// Label is what players know the provider as.
func (s Settings) Label() string {
	if issuer, err := url.Parse(s.Issuer); err == nil && s.Name == "" {
		return issuer.Hostname()
	}
	return s.Name
}

// Check finds the mistakes that need no word from the provider.
func (s Settings) Check() error {
	issuer, err := url.Parse(s.Issuer)
	switch {
	case s.Issuer == "" && s.ClientID+s.ClientSecret+s.Name != "":
		return errors.New("the other --oidc settings need --oidc-issuer")
	case s.Issuer == "":
		return nil
	case err != nil || !isSafe(issuer) || issuer.User != nil || issuer.RawQuery+issuer.Fragment != "":
		return fmt.Errorf("--oidc-issuer must be a URL such as https://id.example.com, with http only on this machine, not %q", s.Issuer)
	case s.ClientID == "":
		return errors.New("--oidc-issuer needs --oidc-client-id, which the provider gives you when you register this server there")
	}
	return nil
}

// isSafe says that nobody on the way can read or change what goes to an address.
func isSafe(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname()) // a name is no loopback address
	return address.Scheme == "https" && address.Host != "" || address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}
