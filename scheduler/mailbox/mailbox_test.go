package mailbox

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestEachSendersItemsArriveOnceAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // in which a lost wake fails as a deadlock
		const senders, each = 4, 2000
		box := New[[2]int]()
		for sender := range senders {
			go func() {
				for n := range each {
					box.Post([2]int{sender, n})
				}
			}()
		}
		var next [senders]int
		for received := 0; received < senders*each; {
			box.Wait(nil, nil)
			for _, item := range box.Take() {
				if item[1] != next[item[0]] {
					t.Fatalf("%v came in place of %d", item, next[item[0]])
				}
				next[item[0]]++
				received++
			}
		}
	})
}

func TestAnAddedItemWaitsForSomethingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box, stop := New[int](), make(chan struct{})
		box.Add(7)
		if cause := box.Wait(time.After(time.Second), stop); cause != Alarm || box.Empty() {
			t.Errorf("the wait ended with %d", cause)
		}
		close(stop)
		if cause := box.Wait(nil, stop); cause != Stop || box.Take()[0] != 7 || !box.Empty() {
			t.Errorf("the wait ended with %d", cause)
		}
	})
}
