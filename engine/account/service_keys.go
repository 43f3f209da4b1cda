package account

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	// keyPrefix tells a key from a user's token, to a reader and to a scanner for leaked secrets.
	keyPrefix        = "mhsk_"
	maxKeyNameLength = 60
)

var (
	errNotAKey = &game.Refusal{Code: "unauthorized", Message: "this needs a service key, which moonhall admin key makes"}
	errBadKey  = &game.Refusal{Code: "unauthorized", Message: "the service key is unknown or revoked"}
)

// Keys are the service keys with which back ends prove who they are. None is kept in memory, so that a
// revocation holds at once on every server.
type Keys struct{ stored store.ServiceKeys }

// KeysIn returns those of a store.
func KeysIn(s *store.Store) Keys { return Keys{store.ServiceKeysIn(s)} }

func cleanKeyName(name string) (string, error) {
	return names.CleanLine("a key's name", name, maxKeyNameLength)
}

// Make returns a new key, which is stored only as its hash.
func (k Keys) Make(name string) (string, error) {
	name, err := cleanKeyName(name)
	if err != nil {
		return "", err
	}
	key := keyPrefix + rand.Text()
	switch err := k.stored.Add(store.ServiceKey{Name: name, CreatedAt: time.Now().UnixMilli()}, hashToken(key)); {
	case errors.Is(err, store.ErrNameTaken):
		return "", &game.Refusal{Code: wire.CodeConflict, Message: fmt.Sprintf("there is a key named %q; revoke it, or choose another name", name)}
	case err != nil:
		return "", err
	}
	return key, nil
}

// List lists the keys by name.
func (k Keys) List() ([]store.ServiceKey, error) { return k.stored.List() }

// Revoke ends a key. The tokens that were got with it go on.
func (k Keys) Revoke(name string) error {
	name, err := cleanKeyName(name)
	if err == nil {
		err = k.stored.Remove(name)
	}
	if errors.Is(err, store.ErrNotFound) {
		return &game.Refusal{Code: wire.CodeNotFound, Message: fmt.Sprintf("there is no key named %q", name)}
	}
	return err
}

// Check returns the name of a key that is good.
func (k Keys) Check(key string) (name string, err error) {
	if !strings.HasPrefix(key, keyPrefix) {
		return "", errNotAKey
	}
	found, err := k.stored.Find(hashToken(key))
	if errors.Is(err, store.ErrNotFound) {
		return "", errBadKey
	}
	return found.Name, err
}
