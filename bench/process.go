package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// process is a server under measurement. Its figures come from Linux's /proc.
type process struct {
	argv    []string
	port    string
	command *exec.Cmd
}

func freePort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func (p *process) addr() string { return "127.0.0.1:" + p.port }

// start returns when the server listens.
func (p *process) start() *process {
	p.command = exec.Command(p.argv[0], p.argv[1:]...)
	p.command.Env, p.command.Stderr = append(os.Environ(), "NODE_ENV=production"), os.Stderr
	check(p.command.Start())
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		conn, err := net.Dial("tcp", p.addr())
		if err == nil {
			conn.Close()
			return p
		}
		if time.Now().After(deadline) {
			p.kill()
			check(fmt.Errorf("%s did not start: %w", p.argv[0], err))
		}
	}
}

func (p *process) kill() { _, _ = p.command.Process.Kill(), p.command.Wait() }

// cpu is the time that all its threads have run, in user space and in the kernel.
func (p *process) cpu() (total time.Duration) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.command.Process.Pid))) {
		if stat, err := os.ReadFile(path); err == nil {
			total += time.Duration(must(strconv.ParseInt(strings.Fields(string(stat))[0], 10, 64)))
		}
	}
	return total
}

func (p *process) residentKiB() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid)))
	_, after, _ := strings.Cut(string(status), "VmRSS:")
	return must(strconv.ParseFloat(strings.Fields(after)[0], 64))
}
