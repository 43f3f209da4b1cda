package keeper

import (
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Settle follows Admit. It checks the account again, since a ban or a logout just before Admit found no
// connection to close. Then it sends the notices and chat that the user missed while offline, and returns.
func (k *Keeper) Settle(c *online.Connection) error {
	return k.settle(c, catchUp{recheck: true, notices: true, chat: true})
}

// catchUp says what a connection may have missed.
type catchUp struct{ recheck, notices, chat bool }

func (k *Keeper) settle(c *online.Connection, missed catchUp) (err error) {
	if missed.recheck {
		err = k.Recheck(c.UserID)
	}
	if missed.notices && err == nil {
		err = k.sendNotices(c)
	}
	if missed.chat && err == nil {
		err = k.sendRecentChat(c)
	}
	return err
}

func (k *Keeper) sendNotices(c *online.Connection) error {
	notices, err := k.config.Store.Inbox(c.UserID, time.Now())
	for _, notice := range notices {
		c.Tell(notice)
	}
	return err
}

func (k *Keeper) sendRecentChat(c *online.Connection) error {
	roomID := c.RoomID()
	lines, err := k.config.Store.RecentChat(c.UserID, roomID)
	if len(lines) > 0 {
		c.TellIn(roomID, wire.RecentChat{Lines: lines})
	}
	return err
}

// catchUpOnChat is sendRecentChat after a change that stands even if this fails.
func (k *Keeper) catchUpOnChat(c *online.Connection) {
	if err := k.sendRecentChat(c); err != nil {
		k.config.Logger.Error("cannot read the recent chat", "error", err)
	}
}

func (k *Keeper) dismiss(userID, noticeID string) error {
	if strings.ContainsRune(noticeID, 0) {
		return &game.Refusal{Code: game.CodeInvalid, Message: "that is no notice's id"}
	}
	return k.config.Store.Dismiss(userID, noticeID)
}
