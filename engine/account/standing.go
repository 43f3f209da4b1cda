package account

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errStaffName = &game.Refusal{Code: "name_taken", Message: "that name could pass for the staff's; choose another"}

// ReserveSiteName makes the site's own name count as one of the staff's.
func (a *Accounts) ReserveSiteName(name string) { a.siteName.Store(&name) }

func (a *Accounts) isReserved(name string) bool {
	site := a.siteName.Load()
	return names.PassesForStaff(name) || site != nil && names.PassesForSite(name, *site)
}

// CleanNameFor is names.Clean for a user's new name. One that passes for staff is for staff, and for whoever has it already.
func (a *Accounts) CleanNameFor(user store.User, name string) (string, error) {
	name, err := names.Clean(name)
	if err == nil && name != user.Name && !user.IsStaff() && a.isReserved(name) {
		return "", errStaffName
	}
	return name, err
}

// cleanOwnName is CleanNameFor when the user chooses. Others read a name as they do chat, so a mute holds it still.
func (a *Accounts) cleanOwnName(user store.User, name string) (string, error) {
	name, err := a.CleanNameFor(user, name)
	if err == nil && name != user.Name && !user.Held {
		err = CheckMayChat(user, time.Now())
	}
	return name, err
}

// CheckMayChat refuses a user who is muted, or held by another's ban.
func CheckMayChat(user store.User, now time.Time) error {
	switch {
	case user.MutedUntil <= now.UnixMilli():
		return nil
	case user.Held:
		return &game.Refusal{Code: wire.CodeForbidden, Message: fmt.Sprintf("after a ban, new guests from your address cannot chat until %s", MuteEnd(user.MutedUntil))}
	}
	return &game.Refusal{Code: wire.CodeForbidden, Message: fmt.Sprintf("you are muted until %s", MuteEnd(user.MutedUntil))}
}

// MuteEnd writes a time in Unix milliseconds for a reader in any place and language. It rounds up.
func MuteEnd(millis int64) string {
	return time.UnixMilli(millis - 1).Add(time.Minute).UTC().Format("2006-01-02 15:04 UTC")
}
