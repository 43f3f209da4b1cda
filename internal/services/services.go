// Package services starts real PostgreSQL, NATS and ACME servers for tests, each on a
// free loopback port, and stops them when the test ends.
package services

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// Password is that of both services. It is easy to find in a log.
const Password = "s3cret-Pa55word"

// service is a server that can be stopped and started again on the same port.
type service struct {
	t       testing.TB
	Addr    string
	command func() *exec.Cmd
	ready   func() bool
	running *exec.Cmd
	log     halltest.Log
}

// Start starts the stopped server, and waits until it answers.
func (s *service) Start() {
	s.t.Helper()
	s.running = s.command()
	s.running.Stderr = &s.log
	if err := s.running.Start(); err != nil {
		s.t.Fatal(err)
	}
	halltest.Eventually(s.t, s.running.Path+" answers", s.ready)
}

func (s *service) stop(signal os.Signal) {
	if s.running != nil {
		_ = s.running.Process.Signal(signal) // it may have failed to start
		_ = s.running.Wait()                 // the signal is its exit status
		s.running = nil
	}
}

func (s *service) run(stop func()) {
	s.t.Helper()
	s.t.Cleanup(func() {
		stop()
		if s.t.Failed() {
			log := s.log.String()
			s.t.Log("the end of a service's log:\n" + log[max(0, len(log)-1500):])
		}
	})
	s.Start()
}

// program also looks where Debian keeps servers, which is off most users' PATH.
func program(t testing.TB, name string) string {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name) // the pattern is good
	return need.Program(t, append([]string{name, "/usr/sbin/" + name}, debian...)...)
}

// NATS is a running nats-server.
type NATS struct{ service }

// StartNATS starts a server that wants a password, with more of its flags.
func StartNATS(t testing.TB, flags ...string) *NATS {
	t.Helper()
	path, n := program(t, "nats-server"), &NATS{service{t: t, Addr: halltest.FreeAddr(t)}}
	host, port, _ := net.SplitHostPort(n.Addr)
	n.command = func() *exec.Cmd {
		return exec.Command(path, append([]string{"--addr", host, "--port", port, "--user", "moonhall", "--pass", Password}, flags...)...)
	}
	n.ready = func() bool {
		conn, err := net.Dial("tcp", n.Addr)
		return err == nil && conn.Close() == nil
	}
	n.run(n.Kill)
	return n
}

// URL is for --nats.
func (n *NATS) URL() string { return "nats://moonhall:" + Password + "@" + n.Addr }

// Kill is kill -9.
func (n *NATS) Kill() { n.stop(syscall.SIGKILL) }
