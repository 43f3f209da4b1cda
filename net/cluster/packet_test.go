package cluster

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// Whatever is dropped, each message comes whole and in order or not at all, and
// none comes after a loss that has not been reported.
func TestLostPacketsAreAlwaysNoticed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var out packer
	var in unpacker
	unreported, delivered := false, 0
	for number := range 5000 {
		sent := bytes.Repeat([]byte{byte(number)}, 1+random.IntN(60))
		whole, got := true, []byte(nil)
		out.pack(sent, headerBytes+16, func(packet []byte) {
			if len(packet) > headerBytes+16 {
				t.Fatalf("a packet of %d bytes", len(packet))
			}
			if random.IntN(8) == 0 {
				whole, unreported = false, true
				return
			}
			encoded, gap := in.unpack(packet)
			if gap != unreported {
				t.Fatalf("message %d: gap is %v", number, gap)
			}
			got, unreported = append(got, encoded...), false
		})
		if whole && !bytes.Equal(got, sent) || !whole && got != nil {
			t.Fatalf("message %d was %v, and came as %v", number, sent, got)
		}
		delivered += min(1, len(got))
	}
	if delivered == 0 || delivered == 5000 {
		t.Fatalf("%d messages came", delivered)
	}
}
