package cluster

import (
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// minPacketBytes stands in for the server's limit while there is no server.
const minPacketBytes = 1024

// peer is a node as this one knows it. A node is its own peer too.
type peer struct {
	member  *member
	id      string
	subject string
	out     packer
	in      unpacker
	calls   map[uint64]func(*message)

	metAt, heardAt time.Time
	heartbeat      heartbeat
}

// peer finds a node, or adds it. If the id is no member's, the next roster removes it.
func (m *member) peer(id string) *peer {
	p := m.peers[id]
	if p == nil {
		p = &peer{member: m, id: id, subject: m.node.subject(id, m.id), calls: map[uint64]func(*message){}, metAt: time.Now()}
		m.peers[id] = p
		p.send(m.heartbeat())
	}
	return p
}

func (p *peer) send(msg *message) {
	m := p.member
	switch {
	case m.hasLeft || m.peers[p.id] != p: // one of the two has left
	case p.id == m.id:
		m.post(func() { m.receive(p, msg) })
	default:
		bus := m.node.bus
		p.out.pack(msg.encode(), max(minPacketBytes, int(bus.MaxPayload())), func(packet []byte) {
			_ = bus.Publish(p.subject, packet) // the peer finds the gap, at the next heartbeat if not before
		})
	}
}

// post is send for other goroutines.
func (p *peer) post(msg *message) { p.member.post(func() { p.send(msg) }) }

// call sends a request. done gets its reply, or errLost, exactly once.
func (p *peer) call(msg *message, done func(*message)) {
	msg.Call = p.member.nextID()
	p.calls[msg.Call] = done
	p.send(msg)
}

// reply answers a call, from any goroutine, after what that goroutine has posted.
func (p *peer) reply(request, reply *message) {
	reply.Kind, reply.Call = kindReply, request.Call
	p.post(reply)
}

func (p *peer) failCalls(err error) {
	calls := p.calls
	p.calls = map[uint64]func(*message){}
	for _, done := range calls {
		done(failure(err))
	}
}

// onPacket runs on the bus's goroutine. It blocks while the loop is behind, so that NATS drops the excess
// and no queue here grows.
func (m *member) onPacket(packet *nats.Msg) {
	select {
	case m.backlog <- struct{}{}:
	case <-m.stopped:
		return
	}
	m.post(func() {
		<-m.backlog
		p := m.peer(packet.Subject[strings.LastIndexByte(packet.Subject, '.')+1:])
		encoded, gap := p.in.unpack(packet.Data)
		if gap {
			m.log.Warn("messages from a node were lost; resyncing with it", "node", p.heartbeat.Name)
			p.send(&message{Kind: kindResync})
			m.resync(p)
		}
		if encoded == nil {
			return
		}
		if msg, err := decode(encoded); err != nil {
			m.log.Error("cannot read a message from a node", "node", p.heartbeat.Name, "error", err)
		} else {
			m.receive(p, msg)
		}
	})
}

func (m *member) receive(from *peer, msg *message) {
	switch msg.Kind {
	case kindHeartbeat:
		m.onHeartbeat(from, msg.Heartbeat)
	case kindResync:
		m.resync(from)
	case kindPing:
		from.reply(msg, &message{})
	case kindGone:
		m.forget(from)
		m.renewNow.Raise()
	case kindReply:
		if done := from.calls[msg.Call]; done != nil {
			delete(from.calls, msg.Call)
			done(msg)
		}
	case kindTell, kindCloseSocket, kindView, kindFrame, kindEnded:
		m.edge.receive(msg)
	case kindAttach, kindDetach, kindSweepViews, kindAnswer, kindAct, kindUndo, kindPassTo, kindRun, kindWake, kindHearers, kindTurns, kindSleeps:
		m.owner.receive(from, msg)
	default:
		if m.holder != nil {
			m.holder.receive(from, msg)
		} else if msg.Call != 0 {
			from.reply(msg, failure(errNoHall))
		}
	}
}

// resync sends again all that a peer should know of this node. Both ends do so
// after a gap in either direction.
func (m *member) resync(p *peer) {
	p.failCalls(errLost)
	p.send(m.heartbeat())
	m.edge.announceViews(p)
	if p == m.hall {
		m.announceToHall()
	}
	if m.holder != nil {
		m.holder.announceGames(p)
	}
}

func (m *member) announceToHall() {
	m.edge.announceConnections()
	m.owner.announceGames()
}

// forget drops all that depends on a node that is no longer in the cluster.
func (m *member) forget(p *peer) {
	if m.peers[p.id] != p || p.id == m.id {
		return
	}
	delete(m.peers, p.id)
	if m.hall == p {
		m.hall = nil
	}
	p.failCalls(errLost)
	m.edge.forget(p)
	m.owner.forget(p)
	if m.holder != nil {
		m.holder.forget(p)
	}
}
