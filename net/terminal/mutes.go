package terminal

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// mutes holds, by id, the names of those whose chat is not shown.
type mutes map[string]string

func (t tokens) mutesPath(user client.User) string {
	return filepath.Join(string(t), "muted", fileName(user.ID))
}

func (t tokens) mutesOf(user client.User) mutes {
	muted := mutes{}
	content, _ := os.ReadFile(t.mutesPath(user)) // there is no file at first
	_ = json.Unmarshal(content, &muted)
	return muted
}

func (c *chat) saveMutes() {
	if err := writeWhole(c.tokens.mutesPath(c.state.User), c.muted); err != nil {
		c.complain(say.T("that will not be remembered: {error}", "error", err))
	}
}

// muteItems offers to mute those who have spoken, and to unmute the muted.
func (c *chat) muteItems() (items []item) {
	known := maps.Clone(c.muted)
	for _, line := range c.state.Lines {
		if line.UserID != c.state.User.ID {
			known[line.UserID] = line.From
		}
	}
	for _, id := range slices.Sorted(maps.Keys(known)) {
		if _, muted := c.muted[id]; muted {
			items = append(items, item{label: say.T("Unmute {name}", "name", known[id]), key: id, do: func() { delete(c.muted, id); c.saveMutes() }})
		} else {
			items = append(items, item{label: say.T("Mute {from}", "from", known[id]), key: id, do: func() { c.muted[id] = known[id]; c.saveMutes() }})
		}
	}
	return items
}
