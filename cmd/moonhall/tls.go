package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// certificateSource is a pair of files, or a certificate.Manager.
type certificateSource interface {
	TLSConfig() *tls.Config
	Health() (warning string, err error)
}

// certificateFiles takes up a renewed certificate at the next handshake, so renewal needs no restart.
type certificateFiles struct {
	certFile, keyFile string
	log               *slog.Logger

	mutex    sync.Mutex
	current  *tls.Certificate
	modified time.Time
	// failure says why the files, as they are now, cannot be used.
	failure error
}

func loadCertificateFiles(certFile, keyFile string, log *slog.Logger) (*certificateFiles, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot use the TLS certificate: %w", err)
	}
	return &certificateFiles{certFile: certFile, keyFile: keyFile, log: log, current: &certificate}, nil
}

// reload returns the old pair until both new files are in place.
func (c *certificateFiles) reload() (current *tls.Certificate, failure error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	info, err := os.Stat(c.certFile)
	if err == nil && !info.ModTime().Equal(c.modified) {
		var renewed tls.Certificate
		renewed, err = tls.LoadX509KeyPair(c.certFile, c.keyFile)
		if err == nil {
			c.current, c.modified = &renewed, info.ModTime()
		}
	}
	if err != nil && c.failure == nil {
		c.log.Warn("cannot use the new TLS certificate; the old one is served", "error", err)
	}
	c.failure = err
	return c.current, err
}

func (c *certificateFiles) TLSConfig() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		current, _ := c.reload()
		return current, nil
	}}
}

// Health only warns, since a balancer in front may not check the certificate.
func (c *certificateFiles) Health() (warning string, err error) {
	current, failure := c.reload()
	switch {
	case time.Now().After(current.Leaf.NotAfter):
		warning = "the certificate has expired"
	case failure != nil:
		warning = "the new certificate cannot be used, and the log says why"
	}
	return warning, nil
}
