package engine

import (
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Contacts is store.Store's. It does not say who is online.
func (f *Front) Contacts(userID, relation string, page store.Page) ([]wire.Contact, error) {
	page.Limit = wire.PageSize(page.Limit)
	return f.store.Contacts(userID, relation, page)
}

// Relation says how another user stands to a user.
func (f *Front) Relation(userID, otherID string) (wire.Relation, error) {
	stances, err := f.store.Stances(userID, otherID)
	return wire.Relation{UserID: otherID, Relation: stances.Relation()}, err
}

// UsersNamed finds users by their whole name, which guests may share.
func (f *Front) UsersNamed(name string, page store.Page) ([]wire.Identity, error) {
	name, err := names.Clean(name)
	if err != nil {
		return nil, err
	}
	page.Limit = wire.PageSize(page.Limit)
	return f.store.UsersNamed(name, names.Key(name), page)
}
