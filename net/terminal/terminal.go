// Package terminal is the client for playing any game in a terminal.
//
// A session holds the connection and what the server has said. Each place where the player can
// be is a screen: entry, hall, waiting, play and over. Parts that outlast a screen, such as the
// chat, have types of their own, and the model hands messages and keys to all of these.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// patience bounds each request that a player has to wait for.
const patience = 15 * time.Second

// Config says where to play, and as whom.
type Config struct {
	// Server's Language is the terminal's too.
	Server client.Server
	// Name is whom to play as: a remembered user, or else a new guest. With "", it
	// is the last user on this server, or the player is asked.
	Name string
	// Room is an invite link, an id or a code to go to; or "".
	Room string
	// Tokens is the folder in which users are remembered.
	Tokens string
}

// Run takes over the terminal until the player quits.
func Run(ctx context.Context, config Config) error {
	say.Speak(config.Server.Language)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	probe, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, err := config.Server.Games(probe); err != nil {
		return errors.New(say.T("cannot reach the server: {error}", "error", draw.Safe(err.Error())))
	}
	m := newModel(ctx, config)
	_, err := tea.NewProgram(m, tea.WithContext(ctx)).Run()
	m.hangUp()
	if err != nil {
		return fmt.Errorf("cannot play in this terminal: %w", err)
	}
	return nil
}
