package terminal

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
)

// mutesPath is where earlier releases kept, by id, the names of those whose chat a user had muted.
func (t tokens) mutesPath(user client.User) string {
	return filepath.Join(string(t), "muted", fileName(user.ID))
}

// carryMutesOver makes blocks of them. What the server does not take now waits for the next visit.
func (s *session) carryMutesOver() {
	path := s.tokens.mutesPath(s.link.User)
	var muted map[string]string
	content, _ := os.ReadFile(path) // most users have no such file
	if json.Unmarshal(content, &muted) != nil {
		return
	}
	s.fetch(func(ctx context.Context, l *link) func() {
		for id := range muted {
			err := l.Block(ctx, id)
			if refusal, refused := errors.AsType[*client.Error](err); err != nil && (!refused || refusal.Code != wire.CodeNotFound) {
				_ = writeWhole(path, muted) // or else all are tried again
				return func() {}
			}
			delete(muted, id)
		}
		_ = os.Remove(path) // as above
		return func() {}
	})
}

// call uses the HTTP API, and shows its refusal or else goes on.
func (s *session) call(work func(context.Context, *link) error, then func()) {
	s.fetch(func(ctx context.Context, l *link) func() {
		if err := work(ctx, l); err != nil {
			return func() { s.complain(err.Error()) }
		}
		return then
	})
}

// chooseBlock offers to block those who have spoken, and to unblock the blocked.
func (u *ui) chooseBlock() {
	var blocked []client.Contact
	u.call(func(ctx context.Context, l *link) (err error) {
		blocked, err = l.Blocks(ctx)
		return err
	}, func() {
		items := []item{{label: say.T("Back")}}
		offer := func(label, id string, change func(*client.Client, context.Context, string) error) {
			if id != u.state.User.ID && !slices.ContainsFunc(items, func(other item) bool { return other.key == id }) {
				items = append(items, item{label: label, key: id, do: func() {
					u.call(func(ctx context.Context, l *link) error { return change(l.Client, ctx, id) }, func() {})
				}})
			}
		}
		for _, line := range slices.Backward(u.state.Lines) {
			offer(say.T("Block {name}", "name", draw.Safe(line.From)), line.UserID, (*client.Client).Block)
		}
		for _, contact := range blocked {
			offer(say.T("Unblock {name}", "name", draw.Safe(contact.Name)), contact.ID, (*client.Client).Unblock)
		}
		u.openMenu(say.T("Block whom? They are not told."), items)
	})
}
