// Package service is what a studio's back end may do: sign its users in, seat them in matches, wake rooms
// and read results. It runs on any node.
package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Users is the part of an engine.Front that a Service needs.
type Users interface {
	SignInAs(account.Outsider) (wire.Grant, error)
	Logout(caller account.Caller, everywhere bool) error
	DeleteUser(userID string) error
}

// Hall is the way to the hall, which may be on another node.
type Hall struct {
	// Book returns once the booking's key has a room.
	Book func(hall.Booking) error
	Wake func(ctx context.Context, roomID, name string, data any) (bool, error)
}

// Service is safe for concurrent use.
type Service struct {
	Keys account.Keys

	store   *store.Store
	library *library.Library
	users   Users
	hall    Hall
}

// New is for the engine, which hands the Service out.
func New(data *store.Store, games *library.Library, users Users, way Hall) *Service {
	return &Service{Keys: account.KeysIn(data), store: data, library: games, users: users, hall: way}
}

func refuse(code, format string, args ...any) error {
	return &game.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// SignIn finds the user of a subject, whose account it makes the first time, and gives them a new token unless none is wanted.
func (s *Service) SignIn(user wire.ServiceUser) (wire.Grant, error) {
	return s.users.SignInAs(account.Outsider{
		Issuer: store.ServiceIssuer, Subject: user.Subject, Name: user.Name, Bot: user.Bot,
		NoToken: user.Token != nil && !*user.Token,
	})
}

// SignOut ends all the tokens of a user whom SignIn has made.
func (s *Service) SignOut(userID string) error {
	if err := s.checkOwn(userID); err != nil {
		return err
	}
	return s.users.Logout(account.Caller{User: wire.User{Identity: wire.Identity{ID: userID}}}, true)
}

// DeleteUser deletes a user whom SignIn has made. Their subject is then free for a new one.
func (s *Service) DeleteUser(userID string) error {
	if err := s.checkOwn(userID); err != nil {
		return err
	}
	return s.users.DeleteUser(userID)
}

func (s *Service) checkOwn(userID string) error {
	own, err := store.IdentitiesIn(s.store).IsOfBackEnd(userID)
	if err == nil && !own {
		return refuse(wire.CodeNotFound, "no back end has signed in a user with the id %.40q", userID)
	}
	return err
}

// Wake ends a room:wait in a room's game, and says whether the rules were waiting for that name.
func (s *Service) Wake(ctx context.Context, roomID, name string, data json.RawMessage) (bool, error) {
	if name == "" {
		return false, refuse(game.CodeInvalid, "name is missing: it is the one that the rules gave to room:wait")
	}
	return s.hall.Wake(ctx, roomID, name, data)
}

// Result finds that of a game which is over.
func (s *Service) Result(gameID string) (wire.GameResult, error) {
	result, err := store.ResultsIn(s.store).Of(gameID)
	if errors.Is(err, store.ErrNotFound) {
		err = refuse(wire.CodeNotFound, "there is no such finished game")
	}
	return result, err
}

// Results reads on in the feed of all results, from the Next of an earlier page or with "" from the start.
// It skips none. A game that is voided, or that ends anew, comes again.
func (s *Service) Results(after string, limit int) (wire.ResultPage, error) {
	position, err := strconv.ParseUint(cmp.Or(after, "0"), 10, 63)
	if err != nil {
		return wire.ResultPage{}, refuse(game.CodeInvalid, "after must be the next of an earlier page, not %.40q", after)
	}
	results, last, err := store.ResultsIn(s.store).Feed(int64(position), wire.PageSize(limit))
	return wire.ResultPage{Results: results, Next: strconv.FormatInt(last, 10)}, err
}
