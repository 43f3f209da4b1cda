package cluster

import (
	"slices"
	"time"
)

// hallRequest is one that waits for the hall to have a holder.
type hallRequest struct {
	// build runs when the request is sent. It gives nil if there is no more need.
	build    func() *message
	done     func(*message)
	deadline time.Time
}

// hallTimeout covers the lease of a dead holder, and the next one's loading.
func (m *member) hallTimeout() time.Duration { return 3 * m.lease() }

// callHall returns the holder's reply. onReply, unless nil, sees it first, on the loop.
func (m *member) callHall(build func() *message, onReply func(*message)) *message {
	replies := make(chan *message, 1)
	r := hallRequest{build: build, deadline: time.Now().Add(m.hallTimeout()), done: func(reply *message) {
		if onReply != nil {
			onReply(reply)
		}
		replies <- reply
	}}
	if err := m.connected(); err != nil {
		return failure(err)
	} else if m.owner.games.Paused() { // a commit may find the store away before a renewal does
		return failure(errNoStore)
	}
	m.post(func() {
		m.hallRequests = append(m.hallRequests, r)
		m.sendHallRequests()
	})
	select {
	case reply := <-replies:
		return reply
	case <-m.stopped:
		return failure(errLeaving)
	}
}

func (m *member) sendHallRequests() {
	if m.hall == nil {
		return
	}
	for _, r := range m.hallRequests {
		if msg := r.build(); msg != nil {
			m.hall.call(msg, r.done)
		} else {
			r.done(failure(errEnded))
		}
	}
	m.hallRequests = nil
}

func (m *member) expireHallRequests() {
	now := time.Now()
	m.hallRequests = slices.DeleteFunc(m.hallRequests, func(r hallRequest) bool {
		expired := now.After(r.deadline)
		if expired {
			r.done(failure(errNoHall))
		}
		return expired
	})
}

// sendToHall drops the message if there is no holder: the next one is sent everything anew.
func (m *member) sendToHall(msg *message) {
	if m.hall != nil {
		m.hall.send(msg)
	}
}
