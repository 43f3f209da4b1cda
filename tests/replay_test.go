package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestReplayListsShowsExportsAndChecks(t *testing.T) {
	games := newTally(t)
	server := halltest.Start(t, "serve", games.path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 6)
	id, live := players[0].Room.GameID, []string{"--data", server.Data}
	replay := func(succeeds bool, prints string, args ...string) string {
		t.Helper()
		return command(t, succeeds, prints, append(append([]string{"replay"}, args...), live...)...)
	}
	replay(true, id+"  tally")
	replay(true, `answer "n", seat 2 6`, id)
	replay(false, "neither a file nor the id", "nonsense")
	replay(false, "seats 1 to 2", id, "--seat", "3")

	seen := replay(true, "playing", id, "--seat", "2")
	for _, m := range players[1].Seen {
		if m.Type == "step" && !strings.Contains(seen, m.Raw) {
			t.Errorf("seat 2 saw %s, which the replay lacks", m.Raw)
		}
	}
	if luck := fmt.Sprintf("%.0f", players[0].View["private"].(object)["1"].(object)["luck"]); strings.Contains(seen, luck) {
		t.Error("seat 2's replay shows seat 1's view")
	}

	file := filepath.Join(t.TempDir(), "bug report.json")
	replay(true, "Wrote 7 steps", id, "--export", file)
	replay(false, "exists", id, "--export", file)
	server.Kill()
	live = []string{"--data", filepath.Join(t.TempDir(), "none.db")}
	replay(true, "All 7 steps are the same", file, "--check", games.file(""))
	games.setScoring("n > 4 and 0 or score + n")
	replay(false, `step 5 (answer "n", seat 1) differs`, file, "--check", games.file(""))
	if err := os.RemoveAll(games.path); err != nil {
		t.Fatal(err)
	}
	if elsewhere := replay(true, "", file, "--seat", "2"); elsewhere != seen {
		t.Errorf("the exported game shows\n%s\nand not\n%s", elsewhere, seen)
	}
}

func TestBackupOfALiveStoreServesItsGames(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 3)
	backup := filepath.Join(t.TempDir(), "备份 #1?.db")
	command(t, true, "Copied", "backup", backup, "--data", server.Data)
	command(t, false, "never overwrites", "backup", backup, "--data", server.Data)
	count(players, 4, 9)

	restored := resume(halltest.Start(t, "serve", "--data", backup), players)
	count(restored, 4, 4)
	awaitScore(restored[0], 10)
}
