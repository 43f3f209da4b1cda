package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

func webhooksGoWithTheirUsers(f *fixture) {
	hooks := f.Webhooks()
	ann, bo, leaver, idler := f.user("Ann", false), f.user("Bo", false), f.user("Cy", true), f.user("Di", true)
	for _, user := range []store.User{ann, bo, leaver, idler} {
		f.ok(hooks.Set(store.Webhook{UserID: user.ID, URL: "https://chat.test/old", Language: "en"}))
	}
	replaced, newer := got(hooks.Of(ann.ID)), store.Webhook{UserID: ann.ID, URL: "https://chat.test/new", Language: "zh", Page: "https://hall.test/"}
	f.ok(hooks.Set(newer))
	f.ok(hooks.Drop(replaced))

	f.ok(f.DeleteUser(bo.ID))
	f.fails(hooks.Set(store.Webhook{UserID: bo.ID, URL: "https://chat.test/late"}), store.ErrNotFound)
	f.same(got(f.CountRows("chat_webhooks")), 3)
	f.ok(f.RevokeTokens(leaver.ID, ""))
	f.ok(f.RevokeTokens(ann.ID, ""))
	f.same(got(f.CountRows("chat_webhooks")), 2)
	f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: time.Now().Add(2 * time.Hour)}))
	f.same(got(f.CountRows("chat_webhooks")), 1)
	f.reopen()
	f.same(got(f.Webhooks().Of(ann.ID)), newer)
}

func TestARemovedWebhookIsNeitherInTheFileNorRestored(t *testing.T) {
	path, backup := filepath.Join(t.TempDir(), "moonhall.db"), filepath.Join(t.TempDir(), "backup.db")
	f := openFixture(t, path)
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	f.ok(f.Webhooks().Set(store.Webhook{UserID: ann.ID, URL: "https://chat.test/SECRET"}))
	f.ok(store.Backup(path, backup))
	f.ok(f.Webhooks().Remove(ann.ID))
	f.ok(f.Close())
	f.same(strings.Contains(string(got(os.ReadFile(path))), "SECRET"), false)

	f.Store = got(store.Open(path))
	f.ok(f.Webhooks().Set(store.Webhook{UserID: bo.ID, URL: "https://chat.test/later"}))
	f.ok(f.Close())
	got(store.Restore(backup, path))
	f.Store = got(store.Open(path))
	f.fails(errOf(f.Webhooks().Of(ann.ID)), store.ErrNotFound)
	f.same(got(f.Webhooks().Of(bo.ID)).URL, "https://chat.test/later")
}
