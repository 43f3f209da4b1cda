package outbox

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachRowIsDeliveredOnceWhateverTheOthersDo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mutex sync.Mutex
		rows, tries, storeFails := []string{"slow", "panics"}, map[string]int{}, true
		for i := range 3 * maxAtOnce {
			rows = append(rows, fmt.Sprint(i))
		}
		locked := func(do func()) {
			mutex.Lock()
			defer mutex.Unlock()
			do()
		}
		o := Start(Config[string]{
			Poll: time.Second, Logger: slog.New(slog.DiscardHandler), Key: func(row string) string { return row },
			Pending: func(limit int) (found []string, _ error) {
				locked(func() { found = slices.Clone(rows[:min(limit, len(rows))]) })
				return found, nil
			},
			Done: func(keys []string) (err error) {
				locked(func() {
					err = errors.New("full")
					if !storeFails {
						rows, err = slices.DeleteFunc(rows, func(row string) bool { return slices.Contains(keys, row) }), nil
					}
				})
				return err
			},
			Deliver: func(row string) error {
				var try int
				locked(func() { tries[row]++; try = tries[row] })
				if row == "slow" {
					time.Sleep(time.Hour)
				} else if row == "panics" && try == 1 {
					panic("oops")
				}
				return nil
			},
		})
		time.Sleep(10 * time.Second)
		locked(func() { storeFails = false })
		time.Sleep(10 * time.Second)
		locked(func() {
			if !slices.Equal(rows, []string{"slow", "panics"}) {
				t.Errorf("%d rows are left", len(rows))
			}
		})
		time.Sleep(retryPause)
		o.Close()
		tries["panics"]--
		for row, count := range tries {
			if count != 1 || len(rows) > 0 {
				t.Fatalf("%s was delivered %d times, and %v are left", row, count, rows)
			}
		}
	})
}
