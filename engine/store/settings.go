package store

import "github.com/moonhall/moonhall/engine/store/query"

// Setting returns something that a server has made for itself, or ErrNotFound.
func (s *Store) Setting(name string) (string, error) {
	return query.One(s.reader, query.Itself[string], `SELECT value FROM settings WHERE name = $1`, name)
}

// SetSetting stores a value.
func (s *Store) SetSetting(name, value string) error {
	return query.Exec(s.writer, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`, name, value)
}

// FirstSetting stores a value unless there is one, and returns the one that stands.
func (s *Store) FirstSetting(name, value string) (string, error) {
	if err := query.Exec(s.writer, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value); err != nil {
		return "", err
	}
	return s.Setting(name)
}

// DeleteSetting forgets a value.
func (s *Store) DeleteSetting(name string) error {
	return query.Exec(s.writer, `DELETE FROM settings WHERE name = $1`, name)
}
