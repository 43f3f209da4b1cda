package online

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// newsPause gathers changes, so that a busy hall costs a follower a few messages
// a second.
const newsPause = 250 * time.Millisecond

// news tells the room list's followers what has changed.
type news struct {
	// followers maps a *Connection to the game that it wants, or to "" for all.
	followers sync.Map
	following atomic.Int64
	// sending keeps one round of news from overtaking another.
	sending sync.Mutex

	mutex   sync.Mutex
	changed map[*entry]string // to the room's game
	timer   *time.Timer
}

// Follow gives a connection news of a game's rooms, or with "" of all, whenever it
// looks at the hall. With nil the news stops.
func (n *news) Follow(c *Connection, game *string) {
	if _, followed := n.followers.LoadAndDelete(c); followed {
		n.following.Add(-1)
	}
	if game != nil {
		n.followers.Store(c, *game)
		n.following.Add(1)
	}
}

// Followed returns what Follow was last given for a connection.
func (n *news) Followed(c *Connection) *string {
	if game, follows := n.followers.Load(c); follows {
		return new(game.(string))
	}
	return nil
}

func (n *news) note(room *wire.Room, e *entry) {
	if unlisted(room) || n.following.Load() == 0 {
		return
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.changed == nil {
		n.changed, n.timer = map[*entry]string{}, time.AfterFunc(newsPause, n.send)
	}
	n.changed[e] = room.Game
}

func (n *news) stop() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.timer != nil {
		n.timer.Stop()
	}
}

func (n *news) send() {
	n.sending.Lock()
	defer n.sending.Unlock()
	n.mutex.Lock()
	changed := n.changed
	n.changed = nil
	n.mutex.Unlock()
	byGame := map[string][]byte{}
	for c, wanted := range n.followers.Range {
		encoded, done := byGame[wanted.(string)]
		if !done {
			encoded = newsOf(changed, wanted.(string))
			byGame[wanted.(string)] = encoded
		}
		if encoded != nil {
			c.(*Connection).sendIn("", encoded)
		}
	}
}

// newsOf gives nil if there is none of the wanted game.
func newsOf(changed map[*entry]string, wanted string) []byte {
	message := wire.RoomsChanged{Changed: []wire.Room{}, Removed: []string{}}
	for e, game := range changed {
		switch room := e.room.Load(); {
		case wanted != "" && game != wanted:
		case public(room):
			message.Changed = append(message.Changed, room.Listed())
		default:
			message.Removed = append(message.Removed, e.id)
		}
	}
	if len(message.Changed)+len(message.Removed) == 0 {
		return nil
	}
	return wire.Encode(message)
}
