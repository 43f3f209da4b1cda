package vm_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Journals are replayed on later builds and on other machines, so what this
// prints is stored data: a change to it needs a new runtime version.
func TestOpenAnswersArePinned(t *testing.T) {
	const pinned = "testdata/repeatable.expected"
	got := runFile(t, "testdata/repeatable.lua")
	if *update {
		if err := os.WriteFile(pinned, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	compareLines(t, got, readFile(t, pinned))
}

func TestFreshProcessesAgree(t *testing.T) {
	processes := 50
	if testing.Short() {
		processes = 2
	}
	for i := range processes {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestOpenAnswersArePinned$")
		if i%2 == 1 {
			command.Env = append(os.Environ(), "GODEBUG=cpu.fma=off", "GOGC=1")
		}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("process %d: %v\n%s", i, err, output)
		}
	}
}

func TestRandomIsPinned(t *testing.T) {
	random := vm.NewRandom(sha256.Sum256([]byte("moonhall")))
	deck := []int{1, 2, 3, 4, 5, 6, 7, 8}
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	got := fmt.Sprint(deck, random.IntN(6), random.IntN(1), random.IntN(3<<61), random.Float())
	if want := "[8 7 2 1 4 5 6 3] 1 0 3230845601024395619 0.8914515311103289"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestShuffleIsFair(t *testing.T) {
	random, seen := vm.NewRandom([32]byte{}), map[[3]int]int{}
	for range 60_000 {
		deck := [3]int{1, 2, 3}
		random.Shuffle(3, func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		seen[deck]++
	}
	for order, count := range seen {
		if len(seen) != 6 || count < 9600 || count > 10_400 {
			t.Errorf("%v, one of %d orders, came %d times", order, len(seen), count)
		}
	}
}

func TestRandomSeedKeepsGamesApart(t *testing.T) {
	rolls := map[string]bool{}
	for seed := range byte(3) {
		r := newRoom(t, `math.randomseed(os.time()); print(math.random(1e9))`)
		r.SetRandom(vm.NewRandom([32]byte{seed}))
		if err := r.play(); err != nil {
			t.Fatal(err)
		}
		rolls[r.output()] = true
	}
	if len(rolls) != 3 {
		t.Errorf("three games rolled %v", rolls)
	}
}
