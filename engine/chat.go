package engine

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// MaxChatLength is in characters.
const MaxChatLength = 500

// ChannelHall is the channel of those who are in no room.
const ChannelHall = "hall"

// Chat says something in a channel, or with "" in the usual one for where the
// user is. While a game runs, its rules decide who hears.
func (s *Session) Chat(channel, text string, reply func(error)) {
	if length := utf8.RuneCountInString(text); length > MaxChatLength || strings.TrimSpace(text) == "" {
		reply(refuse(game.CodeInvalid, "a chat message needs 1 to %d characters", MaxChatLength))
		return
	}
	passedOn := false
	err := s.update(func(e *Engine, m *member) error {
		usual, hearers := e.usualChannel(m)
		message := ChatMessage{Type: "chat", From: m.Name, UserID: m.ID, Seat: m.seat, Channel: cmp.Or(channel, usual), Text: text}
		if m.room != nil && m.room.state == game.Playing {
			// Behind the effect that connects the session to this game.
			e.then(func() {
				passedOn = true
				s.currentViewer().Chat(message.Channel, encode(message), reply)
			})
			return nil
		}
		if message.Channel != usual {
			return scheduler.ErrNoChannel
		}
		e.tell(message, hearers()...)
		return nil
	})
	if !passedOn {
		reply(err)
	}
}

// usualChannel is the only one that a member has outside a running game.
func (e *Engine) usualChannel(m *member) (name string, hearers func() []*member) {
	switch {
	case m.room == nil:
		return ChannelHall, func() []*member { return e.onlineMembers(func(m *member) bool { return m.room == nil }) }
	case m.seat == game.Watcher:
		return game.ChannelWatchers, m.room.watcherList
	}
	return game.ChannelAll, m.room.memberList
}
