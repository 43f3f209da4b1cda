package store

import (
	"errors"

	"github.com/moonhall/moonhall/engine/store/query"
)

// ServiceKeys is the part of a store that knows the keys of back ends, by their hashes.
type ServiceKeys struct{ store *Store }

// ServiceKeysIn returns that part.
func ServiceKeysIn(s *Store) ServiceKeys { return ServiceKeys{s} }

// ServiceKey is all that can be read back of a key.
type ServiceKey struct {
	Name string
	// CreatedAt is in Unix milliseconds.
	CreatedAt int64
}

func serviceKeyFields(k *ServiceKey) []any { return []any{&k.Name, &k.CreatedAt} }

// Add gives ErrNameTaken if a key has that name.
func (k ServiceKeys) Add(key ServiceKey, hash string) error {
	err := query.Change(k.store.writer, `INSERT INTO service_keys (name, hash, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, key.Name, hash, key.CreatedAt)
	if errors.Is(err, ErrNotFound) {
		return ErrNameTaken
	}
	return err
}

// Find finds the key that has a hash.
func (k ServiceKeys) Find(hash string) (ServiceKey, error) {
	return query.One(k.store.reader, serviceKeyFields, `SELECT name, created_at FROM service_keys WHERE hash = $1`, hash)
}

// List lists the keys by name.
func (k ServiceKeys) List() ([]ServiceKey, error) {
	return query.Collect(k.store.reader, serviceKeyFields, `SELECT name, created_at FROM service_keys ORDER BY name`)
}

// Remove gives ErrNotFound if no key has that name.
func (k ServiceKeys) Remove(name string) error {
	return query.Change(k.store.writer, `DELETE FROM service_keys WHERE name = $1`, name)
}
