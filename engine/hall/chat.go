package hall

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// MaxChatLength is in characters.
const MaxChatLength = 500

// Speech is a line of chat on its way. Without a GameID it is for all who look at
// the hall. With one, ask that game who hears it, and answer with Heard.
type Speech struct {
	GameID string
	Line   wire.ChatLine
	// BlockedBy lists those who are not sent it, sorted. They can read it once they unblock its speaker.
	BlockedBy []string
}

// Heard says who hears a Speech: seats, and game.Watcher for all the watchers.
type Heard struct {
	Speech
	Hearers []int
}

func (h *Hall) chat(u *user, channel, text string, blockedBy []string) error {
	if utf8.RuneCountInString(text) > MaxChatLength || strings.TrimSpace(text) == "" {
		return refuse(game.CodeInvalid, "a chat message needs 1 to %d characters", MaxChatLength)
	}
	r, usual := u.place, wire.ChannelHall
	line := wire.ChatLine{From: u.Name, UserID: u.ID, Bot: u.Bot, Text: text}
	if u.watches() {
		usual, line.From = game.ChannelWatchers, distinct(u.Name, r.Seats)
	} else if r != nil {
		usual, line.Seat = game.ChannelAll, r.seatOf(u)
		line.From = r.Seats[line.Seat-1].Name
	}
	line.Channel = cmp.Or(channel, usual)
	switch {
	case r != nil && r.state == wire.Playing:
		h.out.Speech = &Speech{r.GameID, line, blockedBy}
	case line.Channel != usual: // the only one outside a running game
		return scheduler.ErrNoChannel
	case r == nil:
		h.out.Speech = &Speech{Line: h.saveLine(line, SaveLine{Onlookers: true}), BlockedBy: blockedBy}
	default:
		h.say(r, Speech{Line: line, BlockedBy: blockedBy}, func(viewer int) bool { return viewer == game.Watcher || usual == game.ChannelAll })
	}
	return nil
}

func (e Heard) apply(h *Hall) error {
	r := h.plays[e.GameID]
	if r == nil || h.users[e.Line.UserID] == nil { // the speaker may have been deleted meanwhile
		return game.ErrStale
	}
	h.say(r, e.Speech, func(viewer int) bool {
		return slices.Contains(e.Hearers, viewer) && (e.Line.Channel == game.ChannelAll || !r.sharesDevice(viewer))
	})
	return nil
}

// say also stores the line for those who hear it but do not look just now.
func (h *Hall) say(r *room, speech Speech, hears func(viewer int) bool) {
	audience := SaveLine{RoomID: r.ID, Onlookers: hears(game.Watcher)}
	for i, u := range r.people {
		if u != nil && hears(i+1) {
			audience.Readers = append(audience.Readers, u.ID)
		}
	}
	audience.ForAll = audience.Onlookers && len(audience.Readers) == len(r.seated())
	told := slices.DeleteFunc(r.present(), func(u *user) bool { return !hears(r.seatOf(u)) || hasSorted(speech.BlockedBy, u.ID) })
	r.tell(h, h.saveLine(speech.Line, audience), told)
}

func (h *Hall) saveLine(line wire.ChatLine, audience SaveLine) wire.ChatLine {
	line.LineID, line.At = h.config.NewID(), h.now.UnixMilli()
	audience.Line = line
	h.write(audience)
	return line
}
