package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongResultsWebhooksAndProgressOutlastTheHoldersDeath(t *testing.T) {
	if !*full {
		t.Skip("run with -full")
	}
	ledger := halltest.NewLedger(t)
	throughTheHoldersDeath(t, "ledger", halltest.LedgerRules, func(_ *testing.T, crash func() halltest.Hall, halls ...halltest.Hall) {
		ledger.Outlast(4, 1, 1, crash, halls...)
	}, ledger.Flags...)
}
