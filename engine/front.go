package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"sync"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/moderation"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/push"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/webhook"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Front is what every server has, whether or not it has the hall: accounts, records
// and the games' rules. It is safe for concurrent use.
type Front struct {
	*records.Records
	// Tournaments shows them. Direct changes them.
	Tournaments *director.Board
	// Desk takes reports, and does what moderators ask.
	Desk *moderation.Desk

	config     Config
	store      *store.Store
	accounts   *account.Accounts
	library    *library.Library
	push       *push.Sender
	webhooks   *webhook.Sender
	recheck    func(userID string) error
	pageSecret string

	ctx        context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// OpenFront loads the games, and takes charge of the store, which it closes if it
// fails. recheck must lead to the Recheck of the hall's keeper, wherever that is.
func OpenFront(config Config, data *store.Store, recheck func(userID string) error) (*Front, error) {
	sender, err := push.Open(config.Push, data, config.Logger)
	if err != nil {
		return nil, errors.Join(err, data.Close())
	}
	webhooks, err := webhook.NewSender(config.Webhooks, config.Logger)
	if err != nil {
		return nil, errors.Join(err, data.Close())
	}
	if config.Webhooks.Webhook != "" {
		store.EventsIn(data).WantTurns()
	}
	pageSecret, err := data.FirstSetting("page secret", rand.Text())
	if err != nil {
		return nil, errors.Join(err, data.Close())
	}
	games, err := library.Open(library.Config{Source: config.Games, Store: data, Limits: config.Limits, Logger: config.Logger, OnRules: config.OnRules, Dev: config.Dev, Comments: config.Comments})
	if err != nil {
		return nil, errors.Join(err, data.Close())
	}
	f := &Front{
		Records: records.New(data, games, config.Limits, config.Logger), Tournaments: director.NewBoard(data),
		config: config, store: data, accounts: account.New(data, config.Hall.TokenLifetime), library: games, push: sender, recheck: recheck,
		pageSecret: pageSecret, webhooks: webhooks,
	}
	f.Desk = moderation.NewDesk(data, f.accounts, pageSecret, f.changed)
	f.ctx, f.stop = context.WithCancel(context.Background())
	return f, nil
}

// ReserveSiteName keeps users from taking the name that the server goes by. A server of net/server calls it.
func (f *Front) ReserveSiteName(name string) { f.accounts.ReserveSiteName(name) }

// Start reports the games and watches them. It fails if there are none, unless
// there are rooms, which go on without their folder.
func (f *Front) Start(hasRooms bool) error {
	if err := f.library.WhyEmpty(f.config.Dev); err != nil && !hasRooms {
		return err
	}
	f.library.Start()
	f.background.Go(func() { f.library.Watch(f.ctx) })
	f.background.Go(func() {
		for awaitHour(f.ctx) {
			f.library.RenewSnapshots()
		}
	})
	return nil
}

// Close closes the store.
func (f *Front) Close() error {
	f.stop()
	f.background.Wait()
	f.library.Close()
	f.webhooks.Close()
	return f.store.Close()
}

// Logger is the log that the engine was given.
func (f *Front) Logger() *slog.Logger { return f.config.Logger }

// Store is for what a server keeps of its own, and for its health.
func (f *Front) Store() *store.Store { return f.store }

// PageSecret is what the tokens of games' own pages are made with. All nodes have the same.
func (f *Front) PageSecret() string { return f.pageSecret }

// Games lists the games that can be played, by id.
func (f *Front) Games() []game.Info { return f.library.Games() }

// Translations is library.Library's.
func (f *Front) Translations(wishes string) wire.Translations { return f.library.Translations(wishes) }

// OnReworded gives tell a `games` message after each change to translations, help or a model, until the Front closes.
func (f *Front) OnReworded(tell func(message []byte)) {
	f.background.Go(func() {
		for {
			select {
			case <-f.library.Reworded():
				tell(online.GamesMessage(f.library.EncodedGames()))
			case <-f.ctx.Done():
				return
			}
		}
	})
}

// Help is library.Library's.
func (f *Front) Help(gameID, wishes string) string { return f.library.Help(gameID, wishes) }

// UseFolder is library.Library's.
func (f *Front) UseFolder(gameID string, use func(folder fs.FS) error) error {
	return f.library.UseFolder(gameID, use)
}

// OpenKept is library.Library's.
func (f *Front) OpenKept(snapshotID, name string) (io.ReadSeeker, error) {
	return f.library.OpenKept(snapshotID, name)
}
