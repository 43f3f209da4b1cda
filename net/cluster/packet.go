package cluster

import "encoding/binary"

// A packet is one NATS message: its number among those from one node to another,
// its flags, and a message or a piece of one.
const (
	headerBytes = 9
	firstPiece  = 1
	lastPiece   = 2
)

// packer numbers what a node sends to one other.
type packer struct{ sent uint64 }

// pack cuts a message into packets of at most maxBytes.
func (p *packer) pack(encoded []byte, maxBytes int, publish func(packet []byte)) {
	for flags := byte(firstPiece); len(encoded) > 0; flags = 0 {
		piece := encoded[:min(len(encoded), maxBytes-headerBytes)]
		encoded = encoded[len(piece):]
		if len(encoded) == 0 {
			flags |= lastPiece
		}
		p.sent++
		packet := binary.BigEndian.AppendUint64(make([]byte, 0, headerBytes+len(piece)), p.sent)
		publish(append(append(packet, flags), piece...))
	}
}

// unpacker joins what a node gets from one other.
type unpacker struct {
	received uint64
	// pieces is nil between messages, and in one whose start was lost.
	pieces []byte
}

// unpack returns the message that a packet completes, if any, and whether
// something before it was lost.
func (u *unpacker) unpack(packet []byte) (encoded []byte, gap bool) {
	if len(packet) <= headerBytes {
		return nil, false
	}
	number, flags, piece := binary.BigEndian.Uint64(packet), packet[headerBytes-1], packet[headerBytes:]
	gap, u.received = number != u.received+1, number
	switch {
	case flags&firstPiece != 0:
		u.pieces = piece
	case gap || u.pieces == nil:
		u.pieces = nil
	default:
		u.pieces = append(u.pieces, piece...)
	}
	if flags&lastPiece != 0 {
		encoded, u.pieces = u.pieces, nil
	}
	return encoded, gap
}
