package moderation

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// digest is all that is stored of an address.
func (d *Desk) digest(address string) string {
	mac := hmac.New(sha256.New, []byte(d.secret))
	mac.Write([]byte("address " + address))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// NoteAddress remembers where a user is, in case they are banned.
func (d *Desk) NoteAddress(userID, address string) error {
	return d.store.Moderation().NoteAddress(userID, d.digest(address), time.Now())
}

// Screen keeps a guest who has just been made out of chat, if a ban holds their address.
func (d *Desk) Screen(guest *wire.User, address string) (err error) {
	guest.MutedUntil, err = d.store.Moderation().HoldGuest(guest.ID, d.digest(address), time.Now())
	guest.Held = guest.MutedUntil > 0
	return err
}
