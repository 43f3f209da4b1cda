package tests

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

// snap has seat 1 play ten cards, and wins it the game if the last is a Bolt. Then seat 2 is asked in vain.
const snap = `return { title = "Snap", players = 2, play = function(room)
	local a, b = unpack(room.players)
	local card
	for _ = 1, 10 do
		card = a:ask({ name = "play", choices = { { name = "Bolt" }, { name = "Wall" }, { name = "Bomb" } }, timeout = 600 })
		assert(card.name ~= "Bomb" or b:ask({ name = "secret_ask", choices = { "secret_card" }, timeout = 600 }))
	end
	b:ask({ name = "nod", choices = { true }, default = true, timeout = 0.05 })
	return { winners = { card.name == "Bolt" and a or b }, labels = { "first", "second" } }
end }`

func playSnap(server *halltest.Process, card int) []*halltest.Client {
	players := server.Table(2, object{"game": "snap"})
	for range 10 {
		players[0].Answer(card)
	}
	for _, p := range players {
		p.AwaitState("finished")
	}
	return players
}

func stats(t *testing.T, args ...string) (report sim.Report) {
	t.Helper()
	output := command(t, true, "", append([]string{"stats", "--json"}, args...)...)
	_, body, _ := strings.Cut(output, "{") // after any warning
	if err := json.Unmarshal([]byte("{"+body), &report); err != nil || strings.Contains(output, "secret") || strings.Contains(output, "full_seed") {
		t.Fatal(err, output)
	}
	return report
}

func TestStatsOnSQLite(t *testing.T) { testStats(t, filepath.Join(t.TempDir(), "moonhall.db")) }

func TestStatsOnPostgres(t *testing.T) { testStats(t, services.StartPostgres(t).NewURL(t)) }

func testStats(t *testing.T, data string) {
	folder := halltest.Games(t, map[string]string{"snap/game.lua": snap}) + "/snap"
	server := halltest.Start(t, "serve", folder, "--data", data, "--no-rate-limits")
	first := playSnap(server, 1)
	playSnap(server, 1)
	playSnap(server, 2)
	quit := server.Table(2, object{"game": "snap"})
	time.Sleep(100 * time.Millisecond) // to think
	quit[0].Answer(2)
	quit[1].OK("leave", nil)
	quit[0].AwaitState("finished")
	running := server.Table(2, object{"game": "snap"})
	running[0].Answer(3)
	running[1].Ask()

	report := stats(t, folder, "--data", data)
	if report.Games != 4 || report.Finished != 4 || report.Running != 1 || report.Tables[0].Seats[0].Rate != 0.75 || len(report.Labels) != 2 || report.Moves.Max != 11 {
		t.Error(report.Text())
	}
	play, nod := report.Asks[0], report.Asks[1]
	if play.Ask != "play" {
		play, nod = nod, play
	}
	if play.Replies != 31 || play.Timeouts != 0 || play.Seconds.Max < 0.1 || nod.Replies != 0 || nod.Timeouts != 3 {
		t.Errorf("%+v", report.Asks)
	}
	if bolt := report.Choices[0]; bolt.Title() != "play: Bolt" || bolt.Offered != 31 || bolt.Taken != 20 || bolt.Wins.Rate != 1 || bolt.Wins.Games != 2 || bolt.Flag != "" {
		t.Errorf("%+v", report.Choices)
	}
	page := filepath.Join(t.TempDir(), "report.html")
	const left = `1 player while waiting for another's "play", after 1 move`
	command(t, true, left, "stats", "snap", "--data", data, "--html", page)
	if html := read(t, page); !strings.Contains(html, "4 games that people played: 4 finished, 0 abandoned. Left out: 1 still running.") || strings.Contains(html, "secret") {
		t.Error(html)
	}
	command(t, true, `answer "play", seat 1 "Bolt"`, "replay", first[0].Room.GameID, "--data", data)

	version, today := report.Versions[0].Version, report.Versions[0].First
	day := func(later int) string { return today.AddDate(0, 0, later).Format(time.DateOnly) }
	for flags, games := range map[string]int{
		"--rules " + version: 4, "--rules current": 4, "--rules zz": 0,
		"--since " + day(0) + " --until " + day(1): 4, "--since " + day(2): 0, "--until " + day(-1) + "T23:59": 0,
	} {
		if got := stats(t, append(strings.Fields(flags), folder, "--data", data)...); got.Games != games {
			t.Errorf("%s: %s", flags, got.Headline())
		}
	}
	edit(t, folder+"/game.lua", "Snap", "Snap 2")
	command(t, true, "0 games that people played.", "stats", folder, "--data", data, "--rules", "current", "--html", page)
	command(t, true, "left out every game; people played from "+today.Format("2006-01-02 15:04"), "stats", "snap", "--data", data, "--until", "1927-01-01")
	command(t, true, "on the rules "+version, "stats", "snap", "--data", data, "--rules", "zz")
	command(t, false, "--since is later", "stats", "snap", "--data", data, "--since", day(1), "--until", day(0))
	command(t, false, `has no game of "snip", only of snap`, "stats", "snip", "--data", data)
	command(t, false, "--since needs a date", "stats", "snap", "--data", data, "--since", "yesterday")
}
