package server_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

// appendFrame writes a client's frame, with a mask of zeros.
func appendFrame(b []byte, kind int, final bool, payload string) []byte {
	if final {
		kind |= 0x80
	}
	if len(payload) < 126 {
		b = append(b, byte(kind), 0x80|byte(len(payload)))
	} else {
		b = binary.BigEndian.AppendUint16(append(b, byte(kind), 0x80|126), uint16(len(payload)))
	}
	return append(append(b, 0, 0, 0, 0), payload...)
}

func TestMessagesAreServedInOrderHoweverTheirBytesArrive(t *testing.T) {
	c := serve(t, func(s *server.Settings) { s.NoRateLimits = true }).Guest("a")
	random := rand.New(rand.NewPCG(1, 1))
	var raw []byte
	var ends []int // of each message
	for id := range 400 {
		request := []string{`"type":"ping"`, `"type":"answer","ask":"gone","value":1`}[random.IntN(2)]
		message := fmt.Sprintf(`{"id":%d,%s%s}`, 1000+id, request, strings.Repeat(" ", []int{0, 0, 80, 300, 5000}[random.IntN(5)]))
		kind := websocket.TextMessage
		if random.IntN(6) == 0 {
			raw, kind, message = appendFrame(raw, kind, false, message[:5]), 0, message[5:]
		}
		if random.IntN(6) == 0 {
			raw = appendFrame(raw, websocket.PongMessage, true, "")
		}
		raw = appendFrame(raw, kind, true, message)
		ends = append(ends, len(raw))
	}
	for sent, served := 0, 0; served < len(ends); {
		end := ends[min(served+random.IntN(4)/3, len(ends)-1)]
		end = max(sent, min(len(raw), end+[]int{0, 0, 0, -3, 1, 6}[random.IntN(6)]))
		if _, err := c.Conn.NetConn().Write(raw[sent:end]); err != nil {
			t.Fatal(err)
		}
		for sent = end; served < len(ends) && ends[served] <= sent; served++ {
			reply := c.Next("a reply")
			for reply.ID == nil { // the hall's news
				reply = c.Next("a reply")
			}
			if reply.ID != float64(1000+served) {
				t.Fatalf("message %d was answered with %v", served, reply)
			}
		}
	}
}

func TestAWaitingSocketHasNoGoroutineAndIsStillMissed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the poller")
	}
	hall := serve(t, nil)
	players := hall.Table(2, gomoku)
	players[0].Answer(object{"x": 1, "y": 1})
	halltest.Eventually(t, "no goroutine reads a socket", func() bool {
		var stacks bytes.Buffer
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
		return strings.Contains(stacks.String(), "(*poller).run") && !strings.Contains(stacks.String(), "(*socket).read")
	})
	players[1].Close()
	players[0].Until("the other is offline", func() bool { return !players[0].Room.Seats[1].Online })
}
