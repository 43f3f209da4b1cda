package certificate

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// A certificate's key is its domain. Stores hold these names, so they cannot change.
const (
	accountKeyName = "acme_account+key"
	alpnSuffix     = "+token"
	httpSuffix     = "+http-01"
	historySuffix  = "+history"
	lockSuffix     = "+lock"
)

// storage is in the store, so it is in backups and every node shares it. Each authority
// has its own, or a trial's certificate would outlast the trial.
type storage struct {
	data      *store.Store
	authority string
}

func (s storage) setting(key string) string { return "acme " + s.authority + " " + key }

func (s storage) get(key string) (string, error) { return s.data.Setting(s.setting(key)) }

func (s storage) set(key, value string) error { return s.data.SetSetting(s.setting(key), value) }

// delete is for what does no harm if it stays.
func (s storage) delete(key string) { _ = s.data.DeleteSetting(s.setting(key)) }

func encodeKey(key *ecdsa.PrivateKey) []byte {
	der, _ := x509.MarshalECPrivateKey(key) // its curve is a known one
	return pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der})
}

// accountKey makes one if there is none.
func (s storage) accountKey() (*ecdsa.PrivateKey, error) {
	encoded, err := s.data.FirstSetting(s.setting(accountKeyName), string(encodeKey(newKey())))
	if err != nil {
		return nil, err
	}
	block, _ := pem.Decode([]byte(encoded))
	if block == nil {
		return nil, errors.New("the stored key of the account cannot be read")
	}
	return x509.ParseECPrivateKey(block.Bytes)
}

func (s storage) certificate(key string) (*tls.Certificate, error) {
	encoded, err := s.get(key)
	if err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair([]byte(encoded), []byte(encoded))
	return &certificate, err
}

func (s storage) setCertificate(key string, private *ecdsa.PrivateKey, chain [][]byte) error {
	encoded := encodeKey(private)
	for _, der := range chain {
		encoded = append(encoded, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
	}
	if _, err := tls.X509KeyPair(encoded, encoded); err != nil {
		return err
	}
	return s.set(key, string(encoded))
}

func (s storage) history(name string) (past history, err error) {
	encoded, err := s.get(name + historySuffix)
	if errors.Is(err, store.ErrNotFound) {
		return past, nil
	}
	if err == nil {
		err = json.Unmarshal([]byte(encoded), &past)
	}
	return past, err
}

func (s storage) setHistory(name string, past history) error {
	encoded, _ := json.Marshal(past) // plain data
	return s.set(name+historySuffix, string(encoded))
}

var errLocked = errors.New("another node is ordering")

// lock lets one node order at a time. The lock of a node that died ends by itself.
func (s storage) lock(name string, lifetime time.Duration) (release func(), err error) {
	key, mine := name+lockSuffix, time.Now().Add(lifetime).Format(time.RFC3339)+" "+rand.Text()
	holder, err := s.data.FirstSetting(s.setting(key), mine)
	switch {
	case errors.Is(err, store.ErrNotFound): // it was released just then
		return nil, errLocked
	case err != nil:
		return nil, err
	case holder == mine:
		return func() { s.delete(key) }, nil
	}
	end, _, _ := strings.Cut(holder, " ")
	if until, _ := time.Parse(time.RFC3339, end); time.Now().After(until) {
		s.delete(key)
	}
	return nil, errLocked
}
