package terminal

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/moonhall/moonhall/net/client"
)

// tokens is the folder of one server's users. Each has a file, so that two
// terminals do not undo each other's writing.
type tokens string

type remembered struct {
	client.Grant
	UsedAt time.Time `json:"used_at"`
}

func fileName(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16])
}

func tokensFor(config Config) tokens {
	return tokens(filepath.Join(config.Tokens, fileName(config.Server.URL)))
}

func (t tokens) path(user client.User) string { return filepath.Join(string(t), fileName(user.ID)) }

// find returns the token used last with a name, or with "" any name; or else "".
func (t tokens) find(name string) string {
	name = strings.Join(strings.Fields(name), " ")
	entries, _ := os.ReadDir(string(t)) // there is no folder at first
	var latest remembered
	for _, entry := range entries {
		var r remembered
		content, _ := os.ReadFile(filepath.Join(string(t), entry.Name()))
		if json.Unmarshal(content, &r) == nil && r.UsedAt.After(latest.UsedAt) && (name == "" || strings.EqualFold(name, r.User.Name)) {
			latest = r
		}
	}
	return latest.Token
}

func (t tokens) save(grant client.Grant) error {
	return writeWhole(t.path(grant.User), remembered{grant, time.Now()})
}

// writeWhole keeps the old file until the new one is whole: a guest has nothing else.
func writeWhole(path string, value any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(value), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func (t tokens) forget(user client.User) error { return os.Remove(t.path(user)) }
