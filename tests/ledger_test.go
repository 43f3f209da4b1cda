package tests

import (
	"flag"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

var (
	ledgerKills = flag.Int("kills", 3, "how often the test of results, webhooks and saved progress kills the server")
	ledgerSeed  = flag.Uint64("kill-seed", 1, "the seed of its moments")
)

func TestKillsLoseNoResultWebhookOrProgressAndRepeatNone(t *testing.T) {
	t.Parallel()
	ledger, games := halltest.NewLedger(t), halltest.Games(t, map[string]string{"ledger/game.lua": halltest.LedgerRules})
	server := halltest.Start(t, append([]string{"serve", games}, ledger.Flags...)...)
	ledger.Outlast(3, *ledgerKills, *ledgerSeed, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}
