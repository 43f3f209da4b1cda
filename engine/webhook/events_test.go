package webhook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// rig is a store and its deliverer. Its receiver takes the place of the network, so that hours cost no time in a bubble.
type rig struct {
	t     testing.TB
	store *store.Store
	ann   store.User

	mutex sync.Mutex
	// answer gives a status, or 0 to hang.
	answer func(p post) int
	posts  []post
}

type post struct {
	id, body string
	at       time.Time
	Type     string
	Data     struct {
		GameID string `json:"game_id"`
	}
}

func newRig(t testing.TB, answer func(post) int) *rig {
	r := &rig{t: t, store: got(store.Open(filepath.Join(t.TempDir(), "test.db"))), answer: answer}
	t.Cleanup(func() { r.must(r.store.Close()) })
	r.ann.ID, r.ann.Name = store.NewID(), "Ann"
	r.must(r.store.CreateUser(r.ann, "ann", store.Token{Hash: "ann"}))
	got(store.EventsIn(r.store).WantResults(true))
	store.EventsIn(r.store).WantTurns()
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) deliver() *Deliverer {
	sender := got(NewSender(Settings{Webhook: "http://127.0.0.1/events", WebhookSecret: []string{secret}}, quiet))
	sender.client.Transport = r
	return got(sender.Deliver(r.store, time.Second))
}

func (r *rig) RoundTrip(request *http.Request) (*http.Response, error) {
	body := got(io.ReadAll(request.Body))
	p := post{id: request.Header.Get("webhook-id"), body: verified(r.t, secret, request, body), at: time.Now()}
	if err := json.Unmarshal(body, &p); err != nil {
		r.t.Error(err)
	}
	r.mutex.Lock()
	r.posts = append(r.posts, p)
	status := r.answer(p)
	r.mutex.Unlock()
	if status == 0 {
		<-request.Context().Done()
		return nil, request.Context().Err()
	}
	response := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(&bytes.Buffer{})}
	if status == http.StatusTooManyRequests {
		response.Header.Set("Retry-After", "90")
	}
	return response, nil
}

// after lets time pass, and returns the posts since it was last called.
func (r *rig) after(d time.Duration) (posts []post) {
	time.Sleep(d)
	synctest.Wait()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	posts, r.posts = r.posts, nil
	return posts
}

// play stores games of Ann and a bot, each with one write.
func (r *rig) play(count int, write scheduler.Write) (lastID string) {
	rules := bundle.New("nim", map[string][]byte{"game.lua": nil})
	var games []hall.Write
	var writes []scheduler.Write
	for range count {
		write.Game = store.NewID()
		header := game.Header{ID: write.Game, Seats: []game.Seat{{Name: "Ann"}, {Name: "Bot", Bot: true}}}
		games, writes = append(games, hall.NewGame{Header: header, Rules: rules, RoomID: "room", Users: []string{r.ann.ID, ""}}), append(writes, write)
	}
	r.must(r.store.SaveHall(games))
	r.must(r.store.Commit(1, writes))
	return write.Game
}

var won = scheduler.Write{Kind: scheduler.Sleep, End: &scheduler.Ending{State: game.Finished, Winners: []int{1}, Result: []byte(`{"winners":[1]}`)}}

func TestAResultOutlastsHoursOfFailureAndRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backAt := time.Now().Add(2 * time.Hour)
		r := newRig(t, func(p post) int {
			if p.at.After(backAt) {
				return http.StatusNoContent
			}
			return []int{500, 404, 302}[p.at.Unix()%3]
		})
		r.play(1, won)
		var posts []post
		for range 5 {
			d := r.deliver()
			posts = append(posts, r.after(30*time.Minute)...)
			d.Close()
		}
		last := len(posts) - 1
		if last < 15 || last > 30 || posts[last].at.Before(backAt) || posts[last-1].at.After(backAt) || posts[1].at.Sub(posts[0].at) > 2*time.Second {
			t.Fatalf("there were %d tries, the last at %v", len(posts), posts[last].at)
		}
		for i, p := range posts[1:] {
			if p.id != posts[0].id || p.body != posts[0].body || p.at.Sub(posts[i].at) > longestRetry+2*time.Second {
				t.Fatalf("%+v followed %+v", p, posts[i])
			}
		}
		if want := fmt.Sprintf(`"users":[%q,""]`, r.ann.ID); posts[0].Type != "result" || !strings.Contains(posts[0].body, want) {
			t.Error(posts[0].body)
		}
	})
}

func TestABacklogThatHangsHoldsUpNothingNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fresh string
		r := newRig(t, func(p post) int {
			if p.Data.GameID == fresh {
				return http.StatusOK
			}
			return 0
		})
		r.play(300, won)
		d := r.deliver()
		defer d.Close()
		r.after(3 * tryTimeout)
		r.mutex.Lock()
		fresh = r.play(1, won)
		r.mutex.Unlock()
		d.Wake()
		if posts := r.after(0); len(posts) != 1 || posts[0].Data.GameID != fresh {
			t.Errorf("%d posts came at once", len(posts))
		}
	})
}

func TestATurnSaysWhomToCallAndRetryAfterIsHeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, func(post) int { return http.StatusTooManyRequests })
		turns := []scheduler.Turn{{Turn: game.Turn{Seat: 1, ID: 987654321, Deadline: 5000, Secret: true}, RemainingMillis: 5000}}
		id := r.play(1, scheduler.Write{Kind: scheduler.Sleep, Turns: &turns})
		want := fmt.Sprintf(`{"type":"turn","timestamp":"2000-01-01T00:00:00Z","data":{"room_id":"room","game_id":%q,"game":"nim","users":[%[2]q,""],`+
			`"seat":1,"user_id":%[2]q,"deadline_at":946684805000,"secret":true,"waiting":true}}`, id, r.ann.ID)
		defer r.deliver().Close()
		if posts := r.after(89 * time.Second); len(posts) != 1 || posts[0].body != want {
			t.Fatalf("%+v", posts)
		}
		r.must(r.store.Commit(1, []scheduler.Write{{Game: id, Kind: scheduler.Sleep, Turns: &[]scheduler.Turn{}}}))
		if posts := r.after(3 * time.Second); len(posts) != 1 || !strings.Contains(posts[0].body, `"waiting":false`) {
			t.Fatalf("%+v", posts)
		}
		r.must(r.store.DeleteUser(r.ann.ID))
		if posts := r.after(5 * time.Minute); len(posts) != 0 {
			t.Fatalf("after her deletion came %+v", posts)
		}
	})
}

func TestAGameThatIsRevivedMeanwhileTellsOnlyOfItsNewEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, func(post) int { return http.StatusOK })
		failed := scheduler.Write{Kind: scheduler.SetAside, End: &scheduler.Ending{State: game.Failed, Problem: "for the log"}}
		stays, ending := r.play(1, failed), won
		ending.Game = r.play(1, failed)
		r.after(time.Minute)
		r.must(r.store.SaveHall([]hall.Write{hall.ReviveGame{GameID: ending.Game, RoomID: "room"}}))
		r.must(r.store.Commit(1, []scheduler.Write{ending}))
		defer r.deliver().Close()
		posts := r.after(time.Minute)
		for _, p := range posts {
			if state := map[string]string{stays: "failed", ending.Game: "finished"}[p.Data.GameID]; !strings.Contains(p.body, `"state":"`+state+`"`) {
				t.Error(p.body)
			}
		}
		if len(posts) != 2 || posts[0].Data.GameID == posts[1].Data.GameID {
			t.Errorf("%+v", posts)
		}
	})
}

func TestAnEventIsGivenUpOnlyWhenOldAndOftenTried(t *testing.T) {
	for _, c := range []struct {
		kind       string
		age, tries int
		givenUp    bool
	}{{"result", 29, 9999, false}, {"result", 31, 0, false}, {"result", 31, fewestTries, true}, {"turn", 2, fewestTries, true}} {
		event := &store.Event{Type: c.kind, At: time.Now().AddDate(0, 0, -c.age).UnixMilli(), Tries: c.tries}
		if isTooOld(event) != c.givenUp || backOff(c.tries) < firstRetry/2 || backOff(c.tries) > longestRetry {
			t.Errorf("%+v waits for %v", c, backOff(c.tries))
		}
	}
}

// BenchmarkBacklog drains the results that an outage has left. The cost of an event must not grow with their number.
func BenchmarkBacklog(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				left, drained := count, make(chan struct{})
				r := newRig(b, func(post) int {
					left--
					if left == 0 {
						close(drained)
					}
					return http.StatusOK
				})
				r.play(count, won)
				events := store.EventsIn(r.store)
				failed := got(events.Untried(count))
				for _, event := range failed {
					event.RetryAt = time.Now()
				}
				r.must(events.Settle(failed))
				b.StartTimer()
				d := r.deliver()
				<-drained
				d.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/event")
		})
	}
}
