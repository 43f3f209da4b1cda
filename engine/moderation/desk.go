// Package moderation has the rules of reports, and of what moderators may do to whom.
// What it does is stored with its entry in the log, and only then told.
package moderation

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const maxMuteMinutes = 30 * 24 * 60

var (
	errNoSuchUser = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such user"}
	errNoSuchLine = &game.Refusal{Code: wire.CodeNotFound, Message: "that line is no longer in the chat"}
	errOnStaff    = &game.Refusal{Code: wire.CodeForbidden, Message: "only an admin can do that to an admin or a moderator"}
	errGuestRole  = &game.Refusal{Code: wire.CodeConflict, Message: "only an account can be a moderator"}
)

// Desk is safe for concurrent use, and any node has one.
type Desk struct {
	store    *store.Store
	accounts *account.Accounts
	// secret is the key of addresses' digests.
	secret string
	// changed tells the hall of a change to an account, unless it is given an error, which it returns.
	changed func(userID string, err error) error
}

// NewDesk makes a Desk. All nodes must give the same secret.
func NewDesk(data *store.Store, accounts *account.Accounts, secret string, changed func(userID string, err error) error) *Desk {
	return &Desk{data, accounts, secret, changed}
}

// Case is a user on whom a moderator or an admin may act. Its acts return what the hall must be told.
type Case struct {
	User   wire.User
	desk   *Desk
	staff  wire.User
	reason string
}

// User finds a user, as staff see them.
func (d *Desk) User(id string) (wire.User, error) {
	if !isID(id) {
		return wire.User{}, errNoSuchUser
	}
	user, err := d.store.User(id)
	return user, ifMissing(err, errNoSuchUser)
}

// Open refuses a moderator who would act on staff. The caller checks that staff has a role.
func (d *Desk) Open(staff wire.User, userID, reason string) (Case, error) {
	reason, err := names.CleanReason(reason)
	if err != nil {
		return Case{}, err
	}
	user, err := d.User(userID)
	if err == nil && user.IsStaff() && !staff.Admin {
		err = errOnStaff
	}
	return Case{user, d, staff, reason}, err
}

// Log lists what staff have done, newest first.
func (d *Desk) Log(page store.Page) ([]wire.StaffAct, error) {
	page.Limit = wire.PageSize(page.Limit)
	return d.store.Moderation().Log(page)
}

// isID keeps from the store what PostgreSQL would take as an error.
func isID(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

func ifMissing(err, refusal error) error {
	if errors.Is(err, store.ErrNotFound) {
		return refusal
	}
	return err
}

// Reason is the one that was given, cleaned.
func (c Case) Reason() string { return c.reason }

func (c Case) act(kind, detail string) wire.StaffAct {
	return wire.StaffAct{Kind: kind, By: c.staff.Identity, User: c.User.Identity, Reason: c.reason, Detail: detail}
}

func (c Case) signed() wire.Moderation { return wire.Moderation{By: c.staff.Name, Reason: c.reason} }

func (c Case) told(deed string) hall.Moderated {
	return hall.Moderated{UserID: c.User.ID, Notice: c.signed().Notice(wire.NoticeModerated, deed)}
}

func (c Case) news(text string) hall.Moderated {
	return hall.Moderated{UserID: c.User.ID, Notice: wire.Notice{Level: wire.LevelInfo, Kind: wire.NoticeModerated, Text: text}}
}

// Mute keeps the user from chatting, and from changing their name.
func (c Case) Mute(minutes int) (hall.Moderated, error) {
	if minutes < 1 || minutes > maxMuteMinutes {
		return hall.Moderated{}, &game.Refusal{Code: game.CodeInvalid, Message: fmt.Sprintf("a mute needs minutes, from 1 to %d", maxMuteMinutes)}
	}
	until := time.Now().Add(time.Duration(minutes) * time.Minute).UnixMilli()
	err := c.desk.store.Moderation().Mute(c.act(wire.ActMute, account.MuteEnd(until)), until)
	return c.told("muted you until " + account.MuteEnd(until)), ifMissing(err, errNoSuchUser)
}

// Unmute also ends a new guest's hold.
func (c Case) Unmute() (hall.Moderated, error) {
	return c.news("You can chat again."), ifMissing(c.desk.store.Moderation().Mute(c.act(wire.ActUnmute, ""), 0), errNoSuchUser)
}

// RemoveLine takes one of the user's lines out of the chat.
func (c Case) RemoveLine(lineID string) (hall.Moderated, error) {
	data, told := c.desk.store.Moderation(), c.told("removed a line of yours from the chat")
	if !isID(lineID) {
		return told, errNoSuchLine
	}
	line, err := data.Line(c.User.ID, lineID)
	if err != nil {
		return told, ifMissing(err, errNoSuchLine)
	}
	told.Removed, err = data.Audiences(c.User.ID, lineID)
	if err != nil {
		return told, err
	}
	act := c.act(wire.ActRemoveLine, "")
	act.LineID = lineID
	if line.Channel == wire.ChannelHall || line.Channel == game.ChannelAll { // any moderator reads the log, even one who plays that game
		act.Detail = strings.ReplaceAll(line.Text, "\x00", "")
	}
	return told, data.RemoveLine(act)
}

// Rename gives the user another name.
func (c Case) Rename(name string) (hall.Moderated, error) {
	name, err := c.desk.accounts.CleanNameFor(c.User, name)
	if err == nil {
		err = account.Explain(c.desk.store.Moderation().Rename(c.act(wire.ActRename, c.User.Name+" → "+name), name, names.Key(name)))
	}
	return c.told("changed your name to “" + name + "”"), c.desk.changed(c.User.ID, ifMissing(err, errNoSuchUser))
}

// Ban puts the user out. The hall tells them, and takes back their lines, when it hears of the change.
func (c Case) Ban() (hall.Moderated, error) { return c.ban(wire.ActBan, c.signed()) }

// Unban also frees the guests whom the ban held.
func (c Case) Unban() (hall.Moderated, error) { return c.ban(wire.ActUnban, wire.Moderation{}) }

func (c Case) ban(kind string, by wire.Moderation) (hall.Moderated, error) {
	err := c.desk.store.Moderation().Ban(c.act(kind, ""), by)
	return hall.Moderated{}, c.desk.changed(c.User.ID, ifMissing(err, errNoSuchUser))
}

// Grant makes an account a moderator. The caller checks the admin role.
func (c Case) Grant() (hall.Moderated, error) {
	if c.User.Guest {
		return hall.Moderated{}, errGuestRole
	}
	return c.news("You are now a moderator."), ifMissing(c.desk.store.Moderation().SetRole(c.act(wire.ActGrant, "")), errNoSuchUser)
}

// Revoke takes that role back.
func (c Case) Revoke() (hall.Moderated, error) {
	return c.news("You are no longer a moderator."), ifMissing(c.desk.store.Moderation().SetRole(c.act(wire.ActRevoke, "")), errNoSuchUser)
}
