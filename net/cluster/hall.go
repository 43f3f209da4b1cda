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

// hallPatience covers the lease of a dead holder, and the next one's loading.
func (m *member) hallPatience() time.Duration { return 3 * m.lease() }

// askHall returns the holder's reply. onReply, unless nil, sees it first, on the loop.
func (m *member) askHall(build func() *message, onReply func(*message)) *message {
	replies := make(chan *message, 1)
	r := hallRequest{build: build, deadline: time.Now().Add(m.hallPatience()), done: func(reply *message) {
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
		m.awaiting = append(m.awaiting, r)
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
	for _, r := range m.awaiting {
		if msg := r.build(); msg != nil {
			m.hall.call(msg, r.done)
		} else {
			r.done(failure(errEnded))
		}
	}
	m.awaiting = nil
}

func (m *member) expireHallRequests() {
	now := time.Now()
	m.awaiting = slices.DeleteFunc(m.awaiting, func(r hallRequest) bool {
		expired := now.After(r.deadline)
		if expired {
			r.done(failure(errNoHall))
		}
		return expired
	})
}

// tellHall drops the message if there is no holder: the next is told everything.
func (m *member) tellHall(msg *message) {
	if m.hall != nil {
		m.hall.send(msg)
	}
}
