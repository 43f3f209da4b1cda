package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
	"github.com/moonhall/moonhall/net/load/bots"
)

const rateLimitHint = "the server limits this address; for a load test, start it with --no-rate-limits"

// serverArg is the argument of the commands that are clients.
type serverArg struct {
	URL string `arg:"" optional:"" default:"http://127.0.0.1:8080" help:"The server."`
}

type loadCommand struct {
	serverArg
	Game     string        `help:"The game to play. Without it, the server's first."`
	Rooms    int           `default:"10" help:"Rooms to play in at once."`
	Players  int           `help:"Players in a room. Without it, the fewest that the game allows."`
	Options  string        `placeholder:"JSON" help:"The game's options, as an object."`
	Duration time.Duration `default:"10s" help:"Time to play for, once the rooms are open."`
	Interval time.Duration `placeholder:"1s" help:"Time between one room's moves. Without it, each follows the last at once."`
	Seed     uint64        `default:"1" help:"Seed of the players' answers."`
	JSON     bool          `name:"json" help:"Print the report as JSON."`
}

func (c *loadCommand) Validate() error {
	switch {
	case c.Rooms < 1 || c.Rooms > 1_000_000:
		return errors.New("--rooms must be from 1 to 1000000")
	case c.Duration <= 0:
		return errors.New("--duration must be above 0")
	case c.Interval < 0 || c.Players < 0:
		return errors.New("--interval and --players cannot be negative")
	}
	return nil
}

func (c *loadCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	config, err := c.botsConfig(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Opening %d rooms of %q with %d players each\n", c.Rooms, config.Game, config.Players)
	rooms, err := load.Open(ctx, c.Rooms, config.Open, func(opened int) {
		if opened%500 == 0 {
			fmt.Fprintf(os.Stderr, "%d rooms are open\n", opened)
		}
	})
	if refusal, ok := errors.AsType[*client.Error](err); ok && (refusal.Code == "rate_limited" || strings.Contains(refusal.Message, "your address")) {
		return fmt.Errorf("%w; %s", err, rateLimitHint)
	}
	if err != nil {
		return err
	}
	defer rooms.Close()
	report := rooms.Run(ctx, load.Plan{Duration: c.Duration, Interval: c.Interval, Progress: func(now load.Report) {
		fmt.Fprintln(os.Stderr, now.Line())
	}})
	stop() // a second signal ends the process at once
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		_, err = fmt.Print(report)
	}
	switch {
	case report.Errors["rate_limited"] > 0:
		return errors.New(rateLimitHint)
	case report.ErrorCount() > 0:
		return fmt.Errorf("the run had %d errors", report.ErrorCount())
	case report.Moves == 0:
		return errors.New("no move was made; the game may need a longer --duration")
	}
	return err
}

func (c *loadCommand) botsConfig(ctx context.Context) (config bots.Config, err error) {
	if config.Server, err = client.At(c.URL); err != nil {
		return config, err
	}
	// Sign-ups would otherwise use up the local ports.
	config.Server.HTTP = &http.Client{Timeout: time.Minute, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 64}}
	if err := json.Unmarshal([]byte(cmp.Or(c.Options, "{}")), &config.Options); err != nil {
		return config, fmt.Errorf(`--options must be an object such as {"hands":3}: %w`, err)
	}
	games, err := config.Server.Games(ctx)
	if err != nil {
		return config, err
	}
	index := slices.IndexFunc(games, func(g client.Game) bool { return c.Game == "" || g.ID == c.Game })
	if index < 0 {
		var ids []string
		for _, g := range games {
			ids = append(ids, g.ID)
		}
		return config, fmt.Errorf("the server has no game %q; it has %q", c.Game, ids)
	}
	config.Game, config.Players, config.Seed = games[index].ID, cmp.Or(c.Players, games[index].Players.Min), c.Seed
	return config, nil
}
