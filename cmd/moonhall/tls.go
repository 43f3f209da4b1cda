package main

import (
	"crypto/tls"
	"fmt"
	"os"
	"sync"
	"time"
)

// loadTLS returns nil if there is no certificate. A renewed one is taken up by
// the next handshake, so renewal needs no restart.
func loadTLS(certFile, keyFile string) (*tls.Config, error) {
	if certFile == "" {
		return nil, nil
	}
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot use the TLS certificate: %w", err)
	}
	var mutex sync.Mutex
	var modified time.Time
	current := &certificate
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if info, err := os.Stat(certFile); err == nil && !info.ModTime().Equal(modified) {
			// Until both files are in place, the old pair serves.
			if renewed, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil {
				current, modified = &renewed, info.ModTime()
			}
		}
		return current, nil
	}}, nil
}
