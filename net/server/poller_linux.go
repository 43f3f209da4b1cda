package server

import (
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poller watches many resting sockets on one goroutine, which saves each a stack of its own.
// That goroutine ends when no socket is left.
type poller struct {
	mutex sync.Mutex
	// epoll is nil while count is 0.
	epoll   *os.File
	epollFD int
	count   int
	sockets map[int32]*socket
}

// join says whether a socket can rest. If so, it must leave at its end.
func (p *poller) join(c *socket) bool {
	if c.stream.raw == nil {
		return false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if c.stream.raw.Control(func(fd uintptr) { c.fd = int32(fd) }) != nil || p.count == 0 && !p.start() {
		return false
	}
	p.sockets[c.fd] = c
	p.count++
	return true
}

func (p *poller) start() bool {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return false
	}
	_ = unix.SetNonblock(fd, true) // so that Go waits for it as for a socket
	epoll := os.NewFile(uintptr(fd), "epoll")
	raw, err := epoll.SyscallConn()
	if err != nil || epoll.SetReadDeadline(time.Time{}) != nil { // which fails if Go cannot
		epoll.Close()
		return false
	}
	p.epoll, p.epollFD, p.sockets = epoll, fd, map[int32]*socket{}
	go p.run(raw)
	return true
}

func (p *poller) leave(c *socket) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.sockets[c.fd] == c { // else a newer one has its number
		delete(p.sockets, c.fd)
	}
	p.count--
	if p.count == 0 {
		go p.epoll.Close() // which waits for run, and so for the mutex
		p.epoll = nil
	}
}

// watch starts or stops the watch for a socket that has joined. It fails once that is closed.
func (p *poller) watch(c *socket, on bool) (done bool) {
	operation := unix.EPOLL_CTL_DEL
	if on {
		operation = unix.EPOLL_CTL_ADD
	}
	_ = c.stream.raw.Control(func(fd uintptr) {
		done = unix.EpollCtl(p.epollFD, operation, int(fd), &unix.EpollEvent{Events: unix.EPOLLIN, Fd: c.fd}) == nil
	})
	return done
}

func (p *poller) run(epoll syscall.RawConn) {
	var events [128]unix.EpollEvent
	var ready [len(events)]*socket
	buffer := make([]byte, 4<<10)
	_ = epoll.Read(func(fd uintptr) bool { // until it is closed
		for {
			count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, fd, uintptr(unsafe.Pointer(&events)), uintptr(len(events)), 0, 0, 0)
			if errno == unix.EINTR {
				continue
			}
			if errno != 0 || count == 0 {
				return false
			}
			p.mutex.Lock()
			for i := range count {
				ready[i] = p.sockets[events[i].Fd]
			}
			p.mutex.Unlock()
			for _, c := range ready[:count] {
				if c != nil && c.resting.CompareAndSwap(true, false) {
					c.onReadable(buffer)
				} else {
					runtime.Gosched() // its goroutine is about to give it up, and it is reported again
				}
			}
			clear(ready[:count])
		}
	})
}
