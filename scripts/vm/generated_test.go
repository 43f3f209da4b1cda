package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

var (
	programCount = flag.Int("programs", 10_000, "how many random programs to compare with lua5.1")
	firstProgram = flag.Int("first-program", 0, "the seed of the first random program")
)

func TestRandomProgramsMatchLua51(t *testing.T) {
	const batch = 500
	count := *programCount
	if testing.Short() {
		count = batch
	}
	harness := readFile(t, "testdata/harness.lua")
	for first := *firstProgram; first < *firstProgram+count; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			compareBatch(t, harness, first, batch)
		})
	}
}

func compareBatch(t *testing.T, harness string, first, count int) {
	programs := make([]string, count)
	script := fmt.Appendf(nil, "local run = assert(loadstring([====[%s]====], '@game.lua'))()\n", harness)
	for i := range programs {
		programs[i] = generateProgram(first + i)
		script = fmt.Appendf(script, "run('p', [====[%s]====])\n", programs[i])
	}
	path := filepath.Join(t.TempDir(), "batch.lua")
	if err := os.WriteFile(path, script, 0o644); err != nil {
		t.Fatal(err)
	}
	want := strings.Split(runReference(t, path), "\n")

	r := newRoom(t, harness)
	_, run, err := r.spawn().Resume()
	if err != nil {
		t.Fatal(err)
	}
	for i, program := range programs {
		r.BeginStep()
		if _, err := r.Call(run[0], lua.LString("p"), lua.LString(program)); err != nil {
			t.Fatalf("program %d: %v\n%s", first+i, err, program)
		}
		if got := r.printed[i]; got != want[i] {
			same := 0
			for same < min(len(got), len(want[i])) && got[same] == want[i][same] {
				same++
			}
			from := max(same-80, 0)
			t.Fatalf("program %d differs:\n got …%.200s\nwant …%.200s\n%s", first+i, got[from:], want[i][from:], program)
		}
	}
}

// Dropping or repeating a stretch of a program mostly breaks it, somewhere odd.
func TestSyntaxErrorsMatchLua51(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var script []byte
	for seed := range 500 {
		program := generateProgram(seed)
		cut := random.IntN(len(program) - 8)
		broken := program[:cut+random.IntN(8)] + program[cut+random.IntN(8):]
		// Moonhall reads :: as one symbol and adds advice after "near", to help with other dialects.
		broken = strings.ReplaceAll(broken, "::", ": :")
		script = fmt.Appendf(script, "print((select(2, loadstring([====[%s]====], '=p')) or ''):match('^(.-) near'))\n", broken)
	}
	path := filepath.Join(t.TempDir(), "broken.lua")
	if err := os.WriteFile(path, script, 0o644); err != nil {
		t.Fatal(err)
	}
	compareLines(t, runFile(t, path), runReference(t, path))
}
