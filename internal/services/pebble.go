package services

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/moonhall/moonhall/internal/halltest"
)

// Pebble is a running certificate authority, for which every name leads to 127.0.0.1.
type Pebble struct {
	service
	// Cert is the file with which to trust its directory.
	Cert string
	// Roots signs what it issues.
	Roots *x509.CertPool
}

// StartPebble starts one that validates names at the ports of two addresses, and whose
// certificates last for a time.
func StartPebble(t testing.TB, httpsAddr, httpAddr string, validity time.Duration) *Pebble {
	t.Helper()
	path, folder, management := program(t, "pebble"), t.TempDir(), halltest.FreeAddr(t)
	p := &Pebble{service: service{t: t, Addr: halltest.FreeAddr(t)}, Cert: filepath.Join(folder, "cert.pem"), Roots: x509.NewCertPool()}
	key, configFile := filepath.Join(folder, "key.pem"), filepath.Join(folder, "config.json")
	if err := writeCertificate(p.Cert, key); err != nil {
		t.Fatal(err)
	}
	config, _ := json.Marshal(map[string]any{"pebble": map[string]any{
		"listenAddress": p.Addr, "managementListenAddress": management, "certificate": p.Cert, "privateKey": key,
		"tlsPort": netip.MustParseAddrPort(httpsAddr).Port(), "httpPort": netip.MustParseAddrPort(httpAddr).Port(),
		"certificateValidityPeriod": int(validity.Seconds()),
	}})
	halltest.Write(t, configFile, string(config))
	resolver := startLoopbackDNS(t)
	p.command = func() *exec.Cmd {
		c := exec.Command(path, "-config", configFile, "-dnsserver", resolver)
		c.Env, c.Stdout = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}, &p.log
		return c
	}
	own := x509.NewCertPool()
	trusted, _ := os.ReadFile(p.Cert)
	own.AppendCertsFromPEM(trusted)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: own}, DisableKeepAlives: true}}
	get := func(url string) []byte {
		response, err := client.Get(url)
		if err != nil {
			return nil
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return body
	}
	p.ready = func() bool {
		return get(p.URL()) != nil && p.Roots.AppendCertsFromPEM(get("https://"+management+"/roots/0"))
	}
	p.run(p.Kill)
	return p
}

// URL is for --acme-url.
func (p *Pebble) URL() string { return "https://" + p.Addr + "/dir" }

// FailedValidations counts the challenges that it could not validate.
func (p *Pebble) FailedValidations() int {
	return strings.Count(p.log.String(), "set INVALID by completed challenge")
}

// Kill is kill -9.
func (p *Pebble) Kill() { p.stop(syscall.SIGKILL) }

func startLoopbackDNS(t testing.TB) (addr string) {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	go func() {
		for buffer := make([]byte, 1500); ; {
			size, from, err := conn.ReadFrom(buffer)
			if err != nil {
				return
			}
			var m dnsmessage.Message
			if m.Unpack(buffer[:size]) != nil || len(m.Questions) != 1 {
				continue
			}
			m.Response = true
			if m.Questions[0].Type == dnsmessage.TypeA {
				header := dnsmessage.ResourceHeader{Name: m.Questions[0].Name, Class: dnsmessage.ClassINET}
				m.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}}}}
			}
			reply, _ := m.Pack()
			_, _ = conn.WriteTo(reply, from) // it asks again
		}
	}()
	return conn.LocalAddr().String()
}
