//go:build unix

package vm_test

import (
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/scripts/vm"
)

const chessFolder = "../../examples/chess"

func processCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// runProgram has every limit on, with room for the program's instructions.
func runProgram(b *testing.B, path string) (printed string, cpu time.Duration) {
	limits, began := vm.DefaultLimits(), processCPU(b)
	limits.StepInstructions *= 100
	sandbox := vm.New(vm.Config{
		Limits: limits, Print: func(line string) { printed += line + "\n" },
		Program: vm.NewProgram(func(name string) ([]byte, error) {
			if name == path {
				return os.ReadFile(path)
			}
			return fs.ReadFile(os.DirFS(chessFolder), name)
		}),
	})
	defer sandbox.Close()
	chunk, err := sandbox.Load(path)
	if err == nil {
		_, err = sandbox.Call(chunk)
	}
	if err != nil {
		b.Fatal(err)
	}
	return printed, processCPU(b) - began
}

// BenchmarkAgainstLua51 gives each program's CPU time, the collector's included, as
// a multiple of that of lua5.1, each at its best.
func BenchmarkAgainstLua51(b *testing.B) {
	reference := need.Program(b, "lua5.1")
	paths, _ := filepath.Glob("testdata/programs/*.lua")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".lua"), func(b *testing.B) {
			ours, theirs := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
			for b.Loop() {
				command := exec.Command(reference, path)
				command.Env = []string{"LUA_PATH=" + chessFolder + "/?.lua"}
				want, err := command.Output()
				printed, cpu := runProgram(b, path)
				if err != nil || printed != string(want) {
					b.Fatalf("it prints %q, and lua5.1 %q: %v", printed, want, err)
				}
				ours, theirs = min(ours, cpu), min(theirs, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
			}
			b.ReportMetric(float64(ours)/float64(theirs), "x-lua5.1")
			b.ReportMetric(ours.Seconds()*1000, "cpu-ms")
		})
	}
}
