package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

// balanceOfGuilds adds rows to its plans, trains a bot, and lets only that play.
func balanceOfGuilds(t *testing.T, rows string, train, play []string) (report sim.Report) {
	folder := filepath.Join(t.TempDir(), "guilds")
	if err := os.CopyFS(folder, os.DirFS("../examples/guilds")); err != nil {
		t.Fatal(err)
	}
	edit(t, folder+"/data/plans.csv", "Tower,", rows+"Tower,")
	command(t, true, "Wrote ", append([]string{"train", folder}, train...)...)
	output := command(t, true, "", append([]string{"sim", folder, "--no-bot-functions", "--json"}, play...)...)
	if err := json.Unmarshal([]byte(output), &report); err != nil || len(report.Choices) < 20 {
		t.Fatal(err, output)
	}
	return report
}

func TestTrainThenSimFindAnOverpoweredCard(t *testing.T) {
	if !*full {
		t.Skip("takes minutes; run with -full")
	}
	train, play := []string{"--games", "1500"}, []string{"--games", "500"}
	t.Run("planted", func(t *testing.T) {
		// It costs what the Theatre does, which scores 5.
		report := balanceOfGuilds(t, "Palace,theatre,3,2,2,,3,14,,\n", train, play)
		if first := report.Choices[0]; first.Name != "Palace" || first.Flag != sim.Strong {
			t.Error(report.Text())
		}
		for _, c := range report.Choices {
			if c.Flag == sim.Strong && c.Name != "Palace" {
				t.Errorf("%s is flagged too", c.Title())
			}
		}
	})
	t.Run("fair", func(t *testing.T) {
		if report := balanceOfGuilds(t, "", train, play); report.Choices[0].Flag != "" {
			t.Error(report.Text())
		}
	})
}
