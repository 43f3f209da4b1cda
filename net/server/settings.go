package server

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/moonhall/moonhall/net/openid"
	"github.com/moonhall/moonhall/net/site"
)

// Settings say who may reach a server, and how much they may ask of it.
type Settings struct {
	Prefix         string    `placeholder:"/PATH" help:"Path under which everything is served."`
	Origins        []string  `placeholder:"URL" help:"Other sites whose pages may connect, such as https://example.com; * for any."`
	TrustedProxies []Network `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For and X-Forwarded-Host are believed."`

	MaxConnections           int `help:"WebSockets on the server."`
	MaxConnectionsPerAddress int `help:"WebSockets from one address."`
	MaxMessageBytes          int `help:"Size of a client's message."`
	SendQueueBytes           int `help:"Unsent bytes at which a slow reader is disconnected."`

	HelloTimeout   time.Duration `help:"Time that a new WebSocket has to say hello."`
	PingEvery      time.Duration `help:"Time between pings."`
	SilenceTimeout time.Duration `help:"Silence after which a WebSocket is dropped."`

	NoRateLimits bool `help:"Lift the rates, and the cap for each address, for a load test."`
	MessageRate  Rate `help:"A user's messages; accepted answers are free."`
	ChatRate     Rate `help:"A user's chat messages."`
	InviteRate   Rate `help:"A user's challenges and friend requests."`
	ReportRate   Rate `help:"A user's reports of other users."`
	ReplayRate   Rate `help:"Replays that a user fetches."`
	ExportRate   Rate `help:"Downloads of a user's own data."`
	RequestRate  Rate `help:"API requests and new WebSockets from one address."`
	SignupRate   Rate `help:"New guests and accounts from one address."`
	LoginRate    Rate `help:"Passwords checked, and steps of a sign-in by OpenID Connect, for one address."`
	GuessRate    Rate `help:"Wrong passwords for one account from one address."`
	CodeRate     Rate `help:"Wrong room codes from one address."`

	TournamentRate  Rate `help:"Changes that a user makes to tournaments, such as entering one."`
	WebhookTestRate Rate `help:"Test messages to a user's Discord or Slack webhook."`

	// SignIn is nil for every way, and empty for none. CheckSignIn checks it and OIDC.
	SignIn        []string        `group:"Signing in" placeholder:"WAY" help:"The ways that are on, of guest, password and oidc; or none. Without it, all, and oidc only with an issuer."`
	OIDC          openid.Settings `group:"Signing in" embed:"" prefix:"oidc-"`
	SignInTimeout time.Duration   `group:"Signing in" help:"Time that a player has to sign in at the provider."`

	// Site is what site.Load gives, or zero for Moonhall's own look.
	Site site.Site `kong:"-"`
	// SharedURL is where other devices reach the page, if not where the user's own does. It ends in a slash.
	SharedURL string `kong:"-"`
}

// DefaultSettings suit a public server, on which a classroom may share an address.
func DefaultSettings() Settings {
	return Settings{
		MaxConnections: 20_000, MaxConnectionsPerAddress: 256, MaxMessageBytes: 64 << 10, SendQueueBytes: 4 << 20,
		HelloTimeout: 10 * time.Second, PingEvery: 15 * time.Second, SilenceTimeout: 45 * time.Second,
		MessageRate: Rate{100, 5 * time.Second}, ChatRate: Rate{20, 20 * time.Second}, ReplayRate: Rate{20, time.Minute},
		InviteRate: Rate{30, 10 * time.Minute}, RequestRate: Rate{1000, 10 * time.Second}, SignupRate: Rate{120, 10 * time.Minute},
		LoginRate: Rate{120, 2 * time.Minute}, GuessRate: Rate{10, 5 * time.Minute}, CodeRate: Rate{30, 10 * time.Minute},
		ExportRate: Rate{5, time.Hour}, WebhookTestRate: Rate{5, 5 * time.Minute},
		TournamentRate: Rate{60, 10 * time.Minute}, ReportRate: Rate{10, time.Hour},
		SignInTimeout: 15 * time.Minute,
	}
}

// Rate allows a burst of Count, and Count more in each Period.
type Rate struct {
	Count  int
	Period time.Duration
}

func (r Rate) String() string { return fmt.Sprintf("%d/%v", r.Count, r.Period) }

// UnmarshalText reads a rate such as "100/5s".
func (r *Rate) UnmarshalText(text []byte) error {
	count, period, _ := strings.Cut(string(text), "/")
	r.Count, _ = strconv.Atoi(count)
	r.Period, _ = time.ParseDuration(period)
	if r.Count < 1 || r.Period <= 0 {
		return fmt.Errorf("%q is not a rate such as 100/5s", text)
	}
	return nil
}

// Network is an address or a CIDR range.
type Network struct{ netip.Prefix }

// UnmarshalText reads "10.0.0.0/8" or "127.0.0.1".
func (n *Network) UnmarshalText(text []byte) error {
	if address, err := netip.ParseAddr(string(text)); err == nil {
		n.Prefix = netip.PrefixFrom(address, address.BitLen())
		return nil
	}
	return n.Prefix.UnmarshalText(text)
}
