package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestCertificateFilesThatExpireOrBreakAreTold(t *testing.T) {
	path, log := filepath.Join(t.TempDir(), "both.pem"), &halltest.Log{}
	write := func(lifetime time.Duration) {
		public, private, _ := ed25519.GenerateKey(nil)
		template := &x509.Certificate{NotAfter: time.Now().Add(lifetime)}
		certificate, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
		key, _ := x509.MarshalPKCS8PrivateKey(private)
		halltest.Write(t, path, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))+
			string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	}
	write(-time.Hour)
	files, err := loadCertificateFiles(path, path, slog.New(slog.NewTextHandler(log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "the certificate has expired"}, {func() { write(time.Hour) }, ""},
		{func() { halltest.Write(t, path, "half a file") }, "the new certificate cannot be used, and the log says why"},
	} {
		step.change()
		if err := os.Chtimes(path, time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
		if warning, _ := files.Health(); warning != step.want {
			t.Errorf("step %d: %q", i, warning)
		}
	}
	if !strings.Contains(log.String(), "PEM") {
		t.Error("the log has no reason: ", log)
	}
}
