package tests

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestThePythonAgentPlaysAsTheManualShows(t *testing.T) {
	blocks := map[string]string{}
	for _, b := range blocksOf(t, "agents.md") {
		blocks[b.language] = b.text
	}
	if blocks["python"] != read(t, "../examples/agent.py") {
		t.Error("docs/agents.md does not show examples/agent.py")
	}
	need.Program(t, "python3")
	printed, err := shell(t, "..", blocks["sh"])
	if err != nil || strings.Count(printed, "ended with the stacks") != 5 {
		t.Fatal(err, printed)
	}
}

func TestEnvTakesABOMAndBlankLinesAndKeepsPrintsApart(t *testing.T) {
	games := halltest.Games(t, map[string]string{"g/game.lua": `return { players = 1, play = function(room)
		print("hello"); return { n = room.players[1]:ask({ name = "n", choices = { 5 } }) } end }`})
	env := exec.Command(halltest.Binary(t), "env", games+"/g")
	var printed strings.Builder
	env.Stdin, env.Stderr = strings.NewReader("\ufeff{\"reset\":{}}\r\n\r\n{\"seat\":1,\"value\":5}"), &printed
	output, err := env.Output()
	if lines := strings.Split(string(output), "\n"); err != nil || len(lines) != 3 || !strings.Contains(lines[1], `"result":{"n":5,`) || !strings.Contains(printed.String(), "hello") {
		t.Fatal(err, string(output), printed.String())
	}
}

// BenchmarkEnvAgainstSim gives each command one core, and random moves. env gets each through a pipe,
// only once its reply to the last has been read. Rates are by each command's own processor time.
func BenchmarkEnvAgainstSim(b *testing.B) {
	for _, id := range []string{"gomoku", "holdem", "guilds"} {
		b.Run(id, func(b *testing.B) {
			folder := withoutBots(b, id)
			lines, moves := randomGames(b, folder, b.N)
			envRate := float64(moves) / timeEnv(b, folder, lines).Seconds()

			sim := onOneCore(b, "sim", folder, "--players", "2", "--games", fmt.Sprint(b.N), "--json")
			output, err := sim.Output()
			var report struct{ Moves struct{ Mean float64 } }
			if err != nil || json.Unmarshal(output, &report) != nil {
				b.Fatal(err, string(output))
			}
			simRate := report.Moves.Mean * float64(b.N) / processorTime(sim).Seconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(envRate, "env-steps/s")
			b.ReportMetric(simRate, "sim-steps/s")
			b.ReportMetric(envRate/simRate, "env/sim")
		})
	}
}

func processorTime(ended *exec.Cmd) time.Duration {
	return ended.ProcessState.UserTime() + ended.ProcessState.SystemTime()
}

func onOneCore(b *testing.B, args ...string) *exec.Cmd {
	command := exec.Command(halltest.Binary(b), args...)
	command.Env = append(os.Environ(), "GOMAXPROCS=1")
	return command
}

// withoutBots copies an example, whose asks then have no bot function.
func withoutBots(t testing.TB, id string) string {
	folder := filepath.Join(t.TempDir(), id)
	if err := os.CopyFS(folder, os.DirFS("../examples/"+id)); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(folder + "/*.lua")
	found := false
	for _, file := range files {
		source, _ := os.ReadFile(file)
		found = found || bytes.Contains(source, []byte("bot = function"))
		halltest.Write(t, file, strings.ReplaceAll(string(source), "bot = function", "bot = nil and function"))
	}
	if !found {
		t.Fatal(id, "has no bot function")
	}
	return folder
}

// randomGames writes bots' games as lines for env.
func randomGames(b *testing.B, folder string, games int) (lines [][]byte, moves int) {
	files, err := bundle.FromFolder(folder)
	if err != nil {
		b.Fatal(err)
	}
	rules, err := game.Load(files, game.DefaultLimits())
	if err != nil {
		b.Fatal(err)
	}
	for seed := range int64(games) {
		lines = append(lines, fmt.Appendf(nil, `{"reset":{"players":2,"seed":%d}}`+"\n", seed))
		playtest.Run(rules, playtest.Scenario{Players: 2, Seed: seed, Bots: []int{1, 2}}, game.DefaultLimits(), func(_ *game.Game, out game.Output) {
			if out.Entry.Kind == game.BotTurn {
				lines, moves = append(lines, fmt.Appendf(nil, `{"seat":%d,"value":%s}`+"\n", out.Entry.Seat, out.Entry.Value)), moves+1
			}
		})
	}
	return lines, moves
}

func timeEnv(b *testing.B, folder string, lines [][]byte) time.Duration {
	env := onOneCore(b, "env", folder)
	input, _ := env.StdinPipe()
	output, _ := env.StdoutPipe()
	replies := bufio.NewReaderSize(output, 1<<20)
	if err := env.Start(); err != nil {
		b.Fatal(err)
	}
	for _, line := range lines {
		_, _ = input.Write(line) // the reading fails too
		if reply, err := replies.ReadSlice('\n'); err != nil || !bytes.HasPrefix(reply, []byte(`{"refused":null`)) {
			b.Fatalf("%s: %v %.300s", line, err, reply)
		}
	}
	input.Close()
	if err := env.Wait(); err != nil {
		b.Fatal(err)
	}
	return processorTime(env)
}
