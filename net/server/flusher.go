package server

import "sync"

// flusher flushes many senders on one goroutine, which costs far less than starting
// a goroutine for each. That goroutine ends when no sender is waiting.
type flusher struct {
	mutex   sync.Mutex
	waiting []*sender
	running bool
	// spare belongs to the running goroutine, which swaps it with waiting.
	spare []*sender
}

func (f *flusher) add(s *sender) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.waiting = append(f.waiting, s)
	if !f.running {
		f.running = true
		go f.run()
	}
}

func (f *flusher) run() {
	for senders := f.take(); len(senders) > 0; senders = f.take() {
		for _, s := range senders {
			s.flush()
		}
		clear(senders)
		f.spare = senders[:0]
	}
}

func (f *flusher) take() []*sender {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	senders := f.waiting
	f.running = len(senders) > 0
	if f.running {
		f.waiting = f.spare
	}
	return senders
}
