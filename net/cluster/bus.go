package cluster

import (
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/moonhall/moonhall/engine/address"
)

func connectBus(settings Settings, log *slog.Logger) (*nats.Conn, error) {
	var public []string
	for url := range strings.SplitSeq(settings.NATS, ",") {
		url = strings.TrimSpace(url)
		if _, err := address.Parse(url, "nats", "tls"); err != nil {
			return nil, fmt.Errorf("--nats: %w", err)
		}
		public = append(public, address.Public(url))
	}
	options := []nats.Option{
		nats.Name("moonhall " + settings.NodeName),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(retryPause), nats.ReconnectJitter(retryPause/2, retryPause/2),
		// What could not be sent is a gap like any other; sent late, it would be stale.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(settings.Lease / beatsPerLease), nats.MaxPingsOutstanding(3), nats.FlusherTimeout(2 * time.Second),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Error("NATS is away; play is paused", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Error("NATS reports an error", "error", err) }),
	}
	if settings.NATSCA != "" {
		options = append(options, nats.RootCAs(settings.NATSCA))
	}
	if settings.NATSCert != "" {
		options = append(options, nats.ClientCert(settings.NATSCert, settings.NATSKey))
	}
	if settings.NATSCreds != "" {
		options = append(options, nats.UserCredentials(settings.NATSCreds))
	}
	bus, err := nats.Connect(settings.NATS, options...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", strings.Join(public, ", "), err)
	}
	return bus, nil
}

// subject carries what one node says to another.
func (n *Node) subject(to, from string) string {
	return "moonhall." + n.store.Cluster + "." + to + "." + from
}
