package engine

import (
	"log/slog"
	"time"

	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/push"
	"github.com/moonhall/moonhall/engine/webhook"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// Config sets up an Engine. Begin from DefaultConfig.
type Config struct {
	Settings
	// Games is where the rules come from. A bundle.Dir is watched for changes.
	Games bundle.Source
	// Data is the store's file, or a postgres:// URL.
	Data   string
	Logger *slog.Logger
	// Dev moves running games onto changed rules, and rates nobody.
	Dev bool
	// Comments asks for one after every game, and not only where the rules do.
	Comments bool
	// Functions are what the rules may reach with room:call. Other names go to Webhooks.CallURL, if that is set.
	Functions map[string]Function
	// OnResult hears of each game that ends, once that is stored, on a goroutine of
	// its own. If the process dies before it returns, it is called again.
	OnResult func(Result)
	// OnTurn hears what Web Push would tell a player who is not looking, whether or not
	// they have subscribed. It is called as OnResult is.
	OnTurn func(Turn)
	// OnRules hears of each change to a game's folder: the rules that now load, or
	// the error that keeps the last good ones, or neither once the folder is gone.
	OnRules func(gameID string, rules *game.Rules, err error)
}

// Settings are the numbers that an operator may change.
type Settings struct {
	Hall        HallSettings      `embed:"" group:"Hall"`
	Tournaments director.Settings `embed:"" group:"Tournaments"`
	Timing      scheduler.Timing  `embed:"" group:"Timing"`
	Limits      game.Limits       `embed:"" group:"Limits of a room"`
	Push        push.Settings     `embed:"" group:"Alerts"`
	Webhooks    webhook.Settings  `embed:"" group:"Your back end"`
}

// HallSettings bound the hall, and say when it clears up.
type HallSettings struct {
	hall.Settings `embed:""`
	TokenLifetime time.Duration `help:"Time without use after which a token expires."`
	Retention     time.Duration `help:"Age at which finished games are deleted, such as 2160h; 0 keeps them for ever."`
}

// DefaultSettings suit a small public server.
func DefaultSettings() Settings {
	return Settings{
		Hall:        HallSettings{Settings: hall.DefaultSettings(), TokenLifetime: 90 * 24 * time.Hour},
		Tournaments: director.DefaultSettings(),
		Timing:      scheduler.DefaultTiming(),
		Limits:      game.DefaultLimits(),
	}
}

// DefaultConfig serves games from a source, and keeps its data in a file.
func DefaultConfig(games bundle.Source, data string) Config {
	return Config{Settings: DefaultSettings(), Games: games, Data: data, Logger: slog.Default()}
}

// pollPause is how often the store is asked for results and alerts that are due. It
// follows the pace at which a quiet server stores the time.
func (s Settings) pollPause() time.Duration { return max(s.Timing.Checkpoint/2, 100*time.Millisecond) }
