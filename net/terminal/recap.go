package terminal

import (
	"context"
	"time"

	"github.com/moonhall/moonhall/net/client"
)

// briefAbsence is an absence from a live game that is too short to speak of.
const briefAbsence = 15 * time.Second

// lag allows for the time that messages take. A move told twice is better than one never told.
const lag = 2 * time.Second

// recap marks in the log what has happened since the player last looked at a game.
type recap struct {
	*session
	feed *feed
	// lastSeen holds, by room, when the player last looked at a game that they have come back to.
	lastSeen map[string]time.Time
}

// take remembers when the player last looked until they really see the room. The server
// counts a connection that only passes through as a look, until it is told otherwise.
func (r *recap) take(message *client.Message, passing bool) {
	room := r.state.Room
	if room == nil {
		return
	}
	lastSeen, missed := r.lastSeen[room.ID]
	if !missed && message.UnseenMS > 0 {
		r.lastSeen[room.ID] = message.Received.Add(-time.Duration(message.UnseenMS)*time.Millisecond - lag)
	}
	if !missed || message.View == nil || passing {
		return
	}
	delete(r.lastSeen, room.ID)
	if room.TurnSeconds == 0 && time.Since(lastSeen) < briefAbsence {
		return
	}
	since := lastSeen.Sub(r.state.Epoch).Seconds()
	r.fetch(func(ctx context.Context, l *link) func() {
		steps, _ := l.Recap(ctx, room.GameID, since) // the table is whole without it
		return func() {
			if len(steps) > 1 && r.state.Room != nil && r.state.Room.GameID == room.GameID {
				r.feed.markMissed(steps[1:])
			}
		}
	})
}
