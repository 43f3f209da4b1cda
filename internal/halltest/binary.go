// Package halltest lets tests use a Moonhall server as its users do: the built
// binary or an engine in the test's process, over real sockets.
package halltest

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a test waits for what should come at once. It only turns
// a hang into a failure, so it is generous.
const Patience = 60 * time.Second

// Root is the top folder of the repository. It asks go, since a test built with
// -trimpath does not know where its source is.
var Root = sync.OnceValue(func() string {
	command := exec.Command("go", "env", "GOMOD")
	command.Dir = packageFolder
	module, err := command.Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(strings.TrimSpace(string(module)))
})

// packageFolder is read before any test can move to another.
var packageFolder, _ = os.Getwd()

var build = sync.OnceValues(func() (string, error) {
	// go build leaves an up-to-date file alone, so packages can share this one.
	path := filepath.Join(Root(), "bin", "test", "moonhall")
	command := exec.Command("go", "build", "-o", path, "./cmd/moonhall")
	command.Dir = Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", errors.Join(err, errors.New(string(output)))
	}
	return path, nil
})

// Binary builds moonhall, once, and returns its path.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Run runs a moonhall command to its end, and returns all that it printed.
func Run(t testing.TB, args ...string) (string, error) {
	t.Helper()
	binary := Binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*Patience) // a server that should have refused to start runs for ever
	defer cancel()
	output, err := exec.CommandContext(ctx, binary, args...).CombinedOutput()
	return string(output), err
}

// Process is a running moonhall serve or dev.
type Process struct {
	Hall
	// Data is its store, unless the arguments named another.
	Data string

	argv    []string
	command *exec.Cmd
	log     *Log
}

// Start runs moonhall with args, such as "serve", on a free port and a new store,
// and stops it when the test ends.
func Start(t testing.TB, args ...string) *Process {
	t.Helper()
	return StartUnder(t, nil, args...)
}

// StartUnder is Start through a wrapper that execs it, such as prlimit.
func StartUnder(t testing.TB, wrapper []string, args ...string) *Process {
	t.Helper()
	p := &Process{Hall: Hall{T: t}, Data: filepath.Join(t.TempDir(), "moonhall.db"), log: &Log{}}
	p.argv = append(append(wrapper, Binary(t), args[0], "--addr", FreeAddr(t), "--data", p.Data), args[1:]...)
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			log := p.Log()
			t.Log("the end of the server's log:\n" + log[max(0, len(log)-4000):])
		}
	})
	p.Restart()
	return p
}

// FreeAddr returns a loopback address on which nothing listens. It lies below the
// ports that the system hands out, so it stays free while a server restarts.
func FreeAddr(t testing.TB) string {
	t.Helper()
	for range 100 {
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(10000+rand.IntN(20000)))
		if err == nil {
			defer listener.Close()
			return listener.Addr().String()
		}
	}
	t.Fatal("found no free port")
	return ""
}

// Restart starts the stopped process again, on the same address and store.
func (p *Process) Restart() {
	p.T.Helper()
	p.command = exec.Command(p.argv[0], p.argv[1:]...)
	p.command.Env = append(os.Environ(), "GOGC=") // it paces its own collector, as it does for users
	p.command.Stderr = p.log
	stdout, err := p.command.StdoutPipe()
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		p.T.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url, found := strings.CutPrefix(lines.Text(), "Moonhall is at "); found {
			url = strings.TrimSuffix(url, "/")
			if url != p.URL { // others may be reading it
				p.URL = url
			}
			return
		}
	}
	p.T.Fatal("the server did not start: ", p.command.Wait())
}

// PID is the id of the running process.
func (p *Process) PID() int { return p.command.Process.Pid }

// Kill is kill -9.
func (p *Process) Kill() { _ = p.signal(os.Kill) }

// Stop sends SIGTERM, after which the process must exit with 0.
func (p *Process) Stop() {
	p.T.Helper()
	if err := p.signal(syscall.SIGTERM); err != nil {
		p.T.Fatal("the server did not stop cleanly: ", err)
	}
}

func (p *Process) signal(signal os.Signal) error {
	if p.command == nil || p.command.Process == nil || p.command.ProcessState != nil {
		return nil
	}
	return errors.Join(p.command.Process.Signal(signal), p.command.Wait())
}

// Log is all that the process has logged, across restarts.
func (p *Process) Log() string { return p.log.String() }

// AwaitLog waits until the log holds a text.
func (p *Process) AwaitLog(text string) {
	p.T.Helper()
	Eventually(p.T, "the log has "+text, func() bool { return strings.Contains(p.Log(), text) })
}

// Log is a buffer that may be read while it is written.
type Log struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (l *Log) Write(b []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.buffer.Write(b)
}

func (l *Log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.buffer.String()
}

// Eventually waits for something in another process or goroutine to come true.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until ", what)
		}
	}
}
