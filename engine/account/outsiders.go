package account

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// MaxForeignIDBytes bounds an id that another system has made, as OpenID Connect does a subject.
const MaxForeignIDBytes = 255

const (
	// plainName stands in for one that could pass for the staff's.
	plainName = "Player"
	// nameTries is how many forms of a name are tried. The first few are numbered in order.
	nameTries, namesInOrder = 30, 9
)

var (
	errSignsInElsewhere = &game.Refusal{Code: game.CodeInvalid, Message: "this account has no password; it signs in elsewhere"}
	errOfBackEnd        = &game.Refusal{Code: wire.CodeConflict, Message: "this account signs in only through the site that made it"}
	errLinked           = &game.Refusal{Code: wire.CodeConflict, Message: "that sign-in belongs to another user, or you have one from there already"}
)

// Outsider is a user for whom a back end or a provider of sign-ins vouches.
type Outsider struct {
	Issuer, Subject string
	// Name is needed the first time. Later, one that differs from the last renames the user.
	Name string
	// Bot, unless nil, says whether a program plays the account.
	Bot *bool
	// NoToken only finds the account, or makes it.
	NoToken bool
}

// CheckForeignID refuses an id that the stores could not keep byte for byte.
func CheckForeignID(field, id string) error {
	if id == "" || len(id) > MaxForeignIDBytes || !utf8.ValidString(id) || strings.ContainsFunc(id, unicode.IsControl) {
		return &game.Refusal{Code: game.CodeInvalid, Message: fmt.Sprintf("%s needs 1 to %d bytes of text, with no control characters", field, MaxForeignIDBytes)}
	}
	return nil
}

func (o Outsider) subject() (subject store.Subject, err error) {
	subject = store.Subject{Issuer: o.Issuer, ID: o.Subject}
	if o.Name != "" {
		subject.WantedName, err = names.Clean(o.Name)
	}
	return subject, cmp.Or(CheckForeignID("subject", o.Subject), err)
}

// SignInAs gives a new token to an outsider's account, which it makes the first time. It also says whether
// an account that was there has changed, which it may have even after an error.
func (a *Accounts) SignInAs(outsider Outsider) (grant Grant, changed bool, err error) {
	subject, err := outsider.subject()
	if err != nil {
		return Grant{}, false, err
	}
	identities := store.IdentitiesIn(a.store)
	known, err := identities.User(subject.Issuer, subject.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = a.admit(subject, outsider.Bot != nil && *outsider.Bot)
		if err == nil || errors.Is(err, store.ErrIdentityTaken) { // another request may have been first
			known, err = identities.User(subject.Issuer, subject.ID)
		}
	}
	switch {
	case err != nil:
		return Grant{}, false, err
	case known.Banned && outsider.NoToken: // so that they can still be deleted
		return Grant{User: known.User}, false, nil
	case known.Banned:
		return Grant{}, false, banned(known.User)
	}
	user, err := a.follow(known, subject, outsider.Bot)
	if err == nil && !outsider.NoToken {
		grant, err = a.grant(user, func(token store.Token) error { return identities.AddToken(user.ID, token) })
	}
	grant.User = user
	return grant, user.Identity != known.Identity, err
}

func (a *Accounts) admit(subject store.Subject, bot bool) error {
	if subject.WantedName == "" {
		return &game.Refusal{Code: game.CodeInvalid, Message: "a new user needs a name"}
	}
	user := newUser("")
	user.Guest, user.Bot = false, bot
	_, err := a.claimNameLike(subject.WantedName, user, func(name string) error {
		user.Name = name
		return store.IdentitiesIn(a.store).Create(subject, user)
	})
	return Explain(err)
}

// CheckMayAddWayIn refuses a back end's user, whom a password or a link would let in after it has signed them out.
func CheckMayAddWayIn(s *store.Store, userID string) error {
	owned, err := store.IdentitiesIn(s).IsOfBackEnd(userID)
	if owned {
		return errOfBackEnd
	}
	return err
}

// follow brings an account into line with what its issuer now says. A name that the user or a moderator
// chose lasts until the issuer's changes, and a mute holds any name still.
func (a *Accounts) follow(known store.Identified, subject store.Subject, bot *bool) (store.User, error) {
	user, identities := known.User, store.IdentitiesIn(a.store)
	if subject.WantedName != "" && subject.WantedName != known.WantedName && CheckMayChat(user, time.Now()) == nil {
		name, err := a.claimNameLike(subject.WantedName, user, func(name string) error { return identities.Rename(subject, user.ID, name) })
		if err != nil {
			return user, Explain(err)
		}
		user.Name = name
	}
	if bot == nil || *bot == user.Bot {
		return user, nil
	}
	user.Bot = *bot
	return user, identities.SetBot(user.ID, user.Bot)
}

// Link lets a user sign in as an outsider from now on. A guest becomes an account, and keeps their token.
func (a *Accounts) Link(userID string, outsider Outsider) (store.User, error) {
	subject, err := outsider.subject()
	if err != nil {
		return store.User{}, err
	}
	user, err := a.store.User(userID)
	if err == nil {
		err = CheckMayAddWayIn(a.store, userID)
	}
	if err != nil {
		return user, err
	}
	identities := store.IdentitiesIn(a.store)
	_, err = a.claimNameLike(user.Name, user, func(name string) error { return identities.Link(subject, userID, name) })
	if err != nil && !errors.Is(err, store.ErrIdentityTaken) {
		return user, Explain(err)
	}
	linked, err := identities.User(subject.Issuer, subject.ID)
	if errors.Is(err, store.ErrNotFound) || err == nil && linked.ID != userID {
		return user, errLinked
	}
	return linked.User, err
}

// claimNameLike claims a name, or else a numbered form of it. Nobody is there to choose another, and a
// sign-in must not fail because a stranger was first.
func (a *Accounts) claimNameLike(wanted string, user store.User, claim func(name string) error) (name string, err error) {
	if _, err := a.CleanNameFor(user, wanted); err != nil {
		wanted = plainName
	}
	name, err = wanted, claim(wanted)
	for try := 2; try <= nameTries && errors.Is(err, store.ErrNameTaken); try++ {
		number := try
		if try > namesInOrder {
			number = 10 + rand.IntN(1<<try)
		}
		suffix := fmt.Sprint(" ", number)
		name = strings.TrimSpace(fmt.Sprintf("%.*s", names.MaxLength-len(suffix), wanted)) + suffix
		err = claim(name)
	}
	return name, err
}
