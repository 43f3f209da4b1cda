package halltest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/moonhall/moonhall/wire"
)

// LedgerRules is the game.lua of "ledger". Its result says how many games its players have had, by their
// p.saved, and what the back end answered to its call.
const LedgerRules = `return { players = 2, daily = true, saves = true, play = function(room)
  local a, b = unpack(room.players)
  a:ask({ name = "move", choices = { 1 } })
  local receipt = room:call("charge", { seat = a })
  for _, p in ipairs(room.players) do p.saved.games = (p.saved.games or 0) + 1 end
  b:ask({ name = "move", choices = { 1 } })
  return { winners = { a }, games = { a.saved.games, b.saved.games }, receipt = receipt }
end }`

const ledgerSecret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"

// Ledger is tables that play that game over and over, and a back end that notes all that it is posted.
type Ledger struct {
	t *testing.T
	// Flags point a server at the back end.
	Flags []string
	halls atomic.Pointer[[]Hall]

	mutex sync.Mutex
	// posts has the first under each webhook-id.
	posts   map[string]ledgerPost
	repeats int
	// trap is the type of post that is to be left hanging, until caught has heard of one.
	trap   string
	caught chan struct{}
	// unanswered has the ids of those posts.
	unanswered []string
	// shown has, for each user, the games whose ends they have seen.
	shown map[string][]string
}

type ledgerPost struct {
	Type string
	Data struct {
		GameID string `json:"game_id"`
		Users  []string
		Seat   int
		Result struct {
			Games   []int
			Receipt string
		}
	}
}

// NewLedger starts the back end.
func NewLedger(t *testing.T) *Ledger {
	l := &Ledger{t: t, posts: map[string]ledgerPost{}, caught: make(chan struct{}, 1), shown: map[string][]string{}}
	backEnd := httptest.NewServer(http.HandlerFunc(l.receive))
	t.Cleanup(backEnd.Close)
	l.Flags = []string{"--webhook", backEnd.URL, "--call-url", backEnd.URL, "--webhook-secret", ledgerSecret, "--no-rate-limits"}
	return l
}

// receive answers a call with its id. A trapped post is not noted, so it is lost unless it comes again.
func (l *Ledger) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil { // the server has died
		return
	}
	var post ledgerPost
	verifier, _ := standard.NewWebhook(ledgerSecret)
	if err := verifier.Verify(body, r.Header); err != nil || json.Unmarshal(body, &post) != nil {
		l.t.Errorf("%s: %v", body, err)
	}
	id := r.Header.Get("webhook-id")
	l.mutex.Lock()
	trapped := l.trap == post.Type
	if trapped {
		l.trap, l.unanswered = "", append(l.unanswered, id)
	} else if _, again := l.posts[id]; again {
		l.repeats++
	} else {
		l.posts[id] = post
	}
	l.mutex.Unlock()
	if trapped {
		l.caught <- struct{}{}
		<-r.Context().Done()
		return
	}
	_ = json.NewEncoder(w).Encode(id)
}

// Outlast plays through so many crashes, and then checks that no result, turn, call or saved progress was lost or
// counted twice. crash kills a server, and returns the hall that all come back to. It comes at a seeded moment
// after a post of each type in turn, which is left unanswered.
func (l *Ledger) Outlast(tables, crashes int, seed uint64, crash func() Hall, halls ...Hall) {
	l.halls.Store(&halls)
	ctx, stop := context.WithCancel(context.Background())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	var users []User
	for table := range tables {
		host, guest := halls[table%len(halls)].Guest("Host"), halls[(table+1)%len(halls)].Guest("Guest")
		guest.OK("join", Object{"room_id": host.OK("create", Object{"game": "ledger", "turn_seconds": 3600})["room_id"]})
		for _, c := range []*Client{host, guest} {
			c.Close()
			users = append(users, c.User)
			playing.Go(func() { l.play(ctx, c.User) })
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	hall := halls[0]
	for round := range crashes {
		l.awaitAnotherEnd(users[round%len(users)])
		l.locked(func() { l.trap = []string{"result", "turn", "call"}[round%3] })
		select {
		case <-l.caught:
		case <-time.After(Patience):
			l.t.Fatalf("in round %d of seed %d, nothing more was posted", round, seed)
		}
		time.Sleep(time.Duration(random.Int64N(int64(40 * time.Millisecond))))
		hall = crash()
		l.halls.Store(&[]Hall{hall})
	}
	l.awaitAnotherEnd(users...)
	stop()
	playing.Wait()
	for _, user := range users {
		l.check(hall, user)
	}
	l.locked(func() { l.t.Logf("%d posts and %d repeats", len(l.posts), l.repeats) })
}

func (l *Ledger) locked(do func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	do()
}

func (l *Ledger) awaitAnotherEnd(users ...User) {
	var before map[string][]string
	l.locked(func() { before = maps.Clone(l.shown) })
	for _, user := range users {
		Eventually(l.t, "another game of "+user.ID+" has ended", func() (ended bool) {
			l.locked(func() { ended = len(l.shown[user.ID]) > len(before[user.ID]) })
			return ended
		})
	}
}

func (l *Ledger) play(ctx context.Context, user User) {
	keepVisiting(ctx, func() []Hall { return *l.halls.Load() }, func(c *Client) {
		_, err := c.Post("hello", Object{"token": user.Token})
		for asked := ""; err == nil; c.Seen = nil {
			var m Message
			m, err = c.Read()
			switch {
			case err != nil:
			case m.Type == "error": // it was not taken, so it is asked for again on a new connection
				return
			case m.Asks != nil && len(c.Asks) > 0:
				time.Sleep(ledgerThinking)
				_, err = c.Post("answer", Object{"ask": c.Asks[0].ID, "value": 1})
			case c.Room.State == wire.Finished && asked != c.Room.GameID:
				asked = c.Room.GameID
				l.locked(func() {
					if !slices.Contains(l.shown[user.ID], asked) {
						l.shown[user.ID] = append(l.shown[user.ID], asked)
					}
				})
				_, err = c.Post("rematch", nil)
			}
		}
	})
}

// ledgerThinking keeps the games from taking a whole core.
const ledgerThinking = 10 * time.Millisecond

type ledgerData struct {
	Standings []struct{ Wins, Losses int }
	Saved     []struct{ Saved struct{ Games int } }
	Games     []struct {
		ID, State string
		Seat      int
	}
}

// check holds a user's download against what their player saw, and what the back end heard.
func (l *Ledger) check(hall Hall, user User) {
	var problem string
	defer func() {
		if problem != "" {
			l.t.Errorf("of %s: %s", user.ID, problem)
		}
	}()
	Eventually(l.t, "all is stored and posted once", func() bool { // a last move or post may be under way
		var data ledgerData
		if err := json.Unmarshal([]byte(hall.HTTP("GET", "/api/me/export", user.Token, nil).Body), &data); err != nil {
			l.t.Fatal(err)
		}
		l.locked(func() { problem = l.compare(user, data) })
		return problem == ""
	})
}

func (l *Ledger) compare(user User, data ledgerData) (problem string) {
	for _, id := range l.unanswered {
		if _, cameAgain := l.posts[id]; !cameAgain {
			return id + " has not come again"
		}
	}
	heard, results := map[string][]string{}, map[string]ledgerPost{}
	for id, post := range l.posts {
		what := post.Type
		switch what {
		case "turn":
			what += fmt.Sprint(post.Data.Seat)
		case "call":
			what = id
		default:
			results[post.Data.GameID] = post
		}
		heard[post.Data.GameID] = append(heard[post.Data.GameID], what)
	}
	finished := 0
	for _, g := range data.Games { // oldest first
		if g.State != "finished" {
			if slices.Contains(l.shown[user.ID], g.ID) || g.State != "playing" {
				return fmt.Sprintf("%s is %s", g.ID, g.State)
			}
			continue
		}
		finished++
		result := results[g.ID].Data
		if got := slices.Sorted(slices.Values(heard[g.ID])); !slices.Equal(got, []string{result.Result.Receipt, "result", "turn1", "turn2"}) {
			return fmt.Sprintf("of %s, whose call got %q, the back end has heard %v", g.ID, result.Result.Receipt, got)
		}
		if result.Users[g.Seat-1] != user.ID || result.Result.Games[g.Seat-1] != finished {
			return fmt.Sprintf("their game %d has %+v", finished, result)
		}
	}
	if finished == 0 || data.Standings[0].Wins+data.Standings[0].Losses != finished || data.Saved[0].Saved.Games != finished {
		return fmt.Sprintf("after %d games they have %+v and %+v", finished, data.Standings, data.Saved)
	}
	return ""
}
