package keeper

import (
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Settle follows Admit, and returns once the connection has had all that it is
// owed. A ban or a logout since its token was checked may have found no connection
// to close, and there may be notices and chat from while the user was offline.
func (k *Keeper) Settle(c *online.Connection) error {
	return k.settle(c, debts{recheck: true, notices: true, chat: true})
}

// debts says what a connection may be owed.
type debts struct{ recheck, notices, chat bool }

func (k *Keeper) settle(c *online.Connection, owed debts) (err error) {
	if owed.recheck {
		err = k.Recheck(c.UserID)
	}
	if owed.notices && err == nil {
		err = k.returnNotices(c)
	}
	if owed.chat && err == nil {
		err = k.returnChat(c)
	}
	return err
}

func (k *Keeper) returnNotices(c *online.Connection) error {
	notices, err := k.config.Store.Inbox(c.UserID, time.Now())
	for _, notice := range notices {
		c.Tell(&notice)
	}
	return err
}

func (k *Keeper) returnChat(c *online.Connection) error {
	roomID := c.RoomID()
	lines, err := k.config.Store.RecentChat(c.UserID, roomID)
	if len(lines) > 0 {
		c.TellIn(roomID, &wire.Message{Type: "recent_chat", Lines: lines})
	}
	return err
}

func (k *Keeper) dismiss(userID, noticeID string) error {
	if strings.ContainsRune(noticeID, 0) {
		return &game.Refusal{Code: game.CodeInvalid, Message: "that is no notice's id"}
	}
	return k.config.Store.Dismiss(userID, noticeID)
}
