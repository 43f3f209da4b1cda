package tests

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/net/client"
)

const domain = "games.example.test"

// domainServer is a server with --domain, and the authority that it asks.
type domainServer struct {
	*halltest.Process
	authority           *services.Pebble
	httpsAddr, httpAddr string
}

// startWithDomain has the authority find the ports in closed, "443" or "80", closed.
func startWithDomain(t *testing.T, validity time.Duration, closed ...string) domainServer {
	s := domainServer{httpsAddr: halltest.FreeAddr(t), httpAddr: halltest.FreeAddr(t)}
	ports := map[string]string{"443": s.httpsAddr, "80": s.httpAddr}
	for _, port := range closed {
		ports[port] = halltest.FreeAddr(t)
	}
	s.authority = services.StartPebble(t, ports["443"], ports["80"], validity)
	s.Process = halltest.StartUnder(t, []string{"env", "SSL_CERT_FILE=" + s.authority.Cert}, "serve", newTally(t).path,
		"--domain", "Games.Example.test", "--acme-url", s.authority.URL(), "--addr", s.httpsAddr, "--redirect-addr", s.httpAddr)
	halltest.Eventually(t, "the authority has answered", func() bool { return strings.Contains(s.Log(), " a certificate") })
	return s
}

// serial is that of the certificate which a browser would be shown and would trust.
func (s domainServer) serial(name string) (string, error) {
	conn, err := tls.Dial("tcp", s.httpsAddr, &tls.Config{ServerName: name, RootCAs: s.authority.Roots})
	if err != nil {
		return "", err
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String(), nil
}

func TestADomainGetsItsCertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	s := startWithDomain(t, 90*24*time.Hour)
	first, err := s.serial(domain)
	if _, other := s.serial("other.example.test"); err != nil || other == nil {
		t.Fatalf("the domain got %v, and another name %v", err, other)
	}
	server := client.Server{URL: s.URL, HTTP: &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: s.authority.Roots},
		DialContext:     func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", s.httpsAddr) },
	}}}
	if _, err := server.Guest(t.Context(), "Ann"); err != nil || !strings.HasPrefix(s.URL, "https://"+domain+":") {
		t.Error(s.URL, err)
	}
	request := httptest.NewRequest("GET", "http://"+s.httpAddr+"/sdk/index.js", nil)
	request.Host, request.RequestURI = domain, ""
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if location := response.Header.Get("Location"); location != "https://"+domain+"/sdk/index.js" {
		t.Error("HTTP leads to ", location)
	}

	s.authority.Kill()
	s.Kill()
	s.Restart()
	if again, err := s.serial(domain); again != first {
		t.Errorf("after a restart: %s, %v", again, err)
	}
}

func TestADomainsCertificateIsRenewed(t *testing.T) {
	t.Parallel()
	s := startWithDomain(t, 6*time.Second)
	serials := map[string]bool{}
	halltest.Eventually(t, "a second certificate is served", func() bool {
		time.Sleep(100 * time.Millisecond)
		if serial, err := s.serial(domain); err == nil {
			serials[serial] = true
		}
		return len(serials) > 1
	})
}

// health follows no redirect, which would lead to a port 443 that is not the test's.
func (s domainServer) health() halltest.Response {
	request, _ := http.NewRequest("GET", "http://"+s.httpAddr+"/healthz", nil)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.T.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return halltest.Response{Status: response.StatusCode, Body: string(body)}
}

func TestAFailedRenewalIsInTheLogAndInHealthz(t *testing.T) {
	t.Parallel()
	s := startWithDomain(t, 8*time.Second)
	s.authority.Kill()
	s.AwaitLog("cannot renew a certificate")
	warning := s.health()
	if valid := warning.Status == 200; !strings.Contains(warning.Body, "connection refused") || valid != strings.Contains(warning.Body, "cannot be renewed") {
		t.Error(warning.Status, warning.Body)
	}
	halltest.Eventually(t, "/healthz fails", func() bool { r := s.health(); return r.Status == 503 && strings.Contains(r.Body, "has expired") })
}

func TestEitherPortProvesADomain(t *testing.T) {
	t.Parallel()
	for _, closed := range []string{"443", "80"} {
		s := startWithDomain(t, time.Hour, closed)
		s.AwaitLog("has a certificate")
		if _, err := s.serial(domain); err != nil || s.health().Body != "ok\n" {
			t.Error(closed, err, s.health().Body)
		}
	}
}

func TestVisitsAndRestartsDoNotUseUpTheAuthoritysFailures(t *testing.T) {
	t.Parallel()
	s := startWithDomain(t, time.Hour, "443", "80")
	const reason = "urn:ietf:params:acme:error:"
	for starts := 1; !strings.Contains(s.health().Body, "within the authority's limits"); starts++ {
		if !strings.Contains(s.Log(), reason) || starts > 5 {
			t.Fatalf("after %d starts: %s", starts, s.Log())
		}
		s.Stop()
		s.Restart()
		for range 5 { // the first waits for the order
			if _, err := s.serial(domain); err == nil {
				t.Fatal("there is a certificate")
			}
		}
		halltest.Eventually(t, "/healthz has the reason", func() bool { return strings.Contains(s.health().Body, reason) })
	}
	if failed := s.authority.FailedValidations(); failed != 4 || s.health().Status != 503 {
		t.Errorf("%d validations have failed, and /healthz is %d", failed, s.health().Status)
	}
}

func TestADomainThatCannotWorkIsRefusedOrLogged(t *testing.T) {
	nowhere := []string{"--acme-url", "http://" + halltest.FreeAddr(t), "--addr", halltest.FreeAddr(t)}
	for _, name := range []string{"https://games.example.test", "localhost", "127.0.0.1"} {
		command(t, false, "takes a public name", append([]string{"serve", "--data", t.TempDir() + "/store", "--domain", name}, nowhere...)...)
	}
	halltest.Start(t, append([]string{"serve", "--domain", domain}, nowhere...)...).AwaitLog("cannot get a certificate")
}
