package tests

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/internal/services"
)

var base64url = base64.RawURLEncoding

// device is a browser with a push service of its own, on loopback.
type device struct {
	t        *testing.T
	service  *httptest.Server
	key      *ecdh.PrivateKey
	auth     string
	status   atomic.Int32 // 0 leaves a request hanging
	requests chan pushed
	lastAt   time.Time // of the push that expect took
}

type pushed struct {
	header http.Header
	body   []byte
	at     time.Time
}

func newDevice(t *testing.T, status int32) *device {
	d := &device{t: t, auth: base64url.EncodeToString([]byte(rand.Text()[:16])), requests: make(chan pushed, 100)}
	d.key, _ = ecdh.P256().GenerateKey(nil)
	d.status.Store(status)
	d.service = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		status := d.status.Load()
		d.requests <- pushed{r.Header, body, time.Now()}
		if status == 0 {
			<-r.Context().Done()
			return
		}
		w.Header().Set("Location", "/elsewhere")
		w.Header().Set("Retry-After", "7") // longer than the first pause of the server's own
		w.WriteHeader(int(status))
	}))
	t.Cleanup(d.service.Close)
	return d
}

func (d *device) subscription() object {
	keys := object{"p256dh": base64url.EncodeToString(d.key.PublicKey().Bytes()), "auth": d.auth}
	return object{"endpoint": d.service.URL + "/SECRET", "expirationTime": nil, "keys": keys}
}

func (d *device) subscribe(server *halltest.Process, user halltest.User) {
	d.t.Helper()
	if r := server.HTTP("POST", "/api/push/subscribe", user.Token, d.subscription()); r.Status != 200 {
		d.t.Fatal(r.Body)
	}
}

// expect waits for the next push, and checks its kind and who signed it.
func (d *device) expect(kind, serverKey string) (message object) {
	d.t.Helper()
	var got pushed
	select {
	case got = <-d.requests:
		d.lastAt = got.at
	case <-time.After(halltest.Patience):
		d.t.Fatal("no push came")
	}
	decrypt := exec.Command("node", "testdata/decrypt.js", base64url.EncodeToString(d.key.Bytes()), d.auth)
	decrypt.Stdin = bytes.NewReader(got.body)
	plain, err := decrypt.CombinedOutput()
	if err != nil || json.Unmarshal(plain, &message) != nil || message["kind"] != kind {
		d.t.Fatalf("expected %s, and got %v: %s", kind, err, plain)
	}
	token, key, _ := strings.Cut(strings.TrimPrefix(got.header.Get("Authorization"), "vapid t="), ", k=")
	parts := strings.Split(token, ".")
	claims, _ := base64url.DecodeString(parts[1])
	signature, _ := base64url.DecodeString(parts[2])
	rawKey, _ := base64url.DecodeString(serverKey)
	public, _ := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), rawKey)
	signed := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if key != serverKey || !strings.Contains(string(claims), `"aud":"`+d.service.URL+`"`) ||
		!ecdsa.Verify(public, signed[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		d.t.Errorf("the push is not signed by the server's key: %s", claims)
	}
	return message
}

func needDecryption(t *testing.T) {
	need.Program(t, "node")
	if _, err := os.Stat("../node_modules/http_ece"); err != nil {
		need.Absent(t, "http_ece is missing; run npm ci")
	}
}

func allowing(devices ...*device) string {
	var origins []string
	for _, d := range devices {
		origins = append(origins, d.service.URL)
	}
	return "--push-services=" + strings.Join(origins, ",")
}

// dailyTally begins a daily game, at which both players look.
func dailyTally(first, second *halltest.Process) (ann, bo *halltest.Client) {
	ann, bo = first.Guest("Ann"), second.Guest("Bo")
	roomID := ann.OK("create", object{"game": "tally", "turn_seconds": 86400})["room_id"]
	bo.OK("join", object{"room_id": roomID})
	return ann, bo
}

func dailyGames(t *testing.T) string {
	games := newTally(t)
	halltest.Write(t, games.file("game.lua"), strings.Replace(tally, "players = 2,", `title = "Tally", players = 2, daily = true,`, 1))
	return games.path
}

func TestYourTurnReachesAClosedTabThroughACrash(t *testing.T) {
	t.Parallel()
	needDecryption(t)
	phone, looker := newDevice(t, 0), newDevice(t, 201)
	server := halltest.Start(t, "serve", dailyGames(t), allowing(phone, looker))
	key := server.HTTP("GET", "/api/push", "", nil).JSON["key"].(string)
	ann, bo := dailyTally(server, server)
	looker.subscribe(server, ann.User)
	phone.subscribe(server, bo.User)
	bo.OK("away", nil)
	ann.Answer(4242)

	message := phone.expect("turn", key)
	fields, remaining := slices.Sorted(maps.Keys(message)), message["remaining_ms"].(float64)
	if !slices.Equal(fields, []string{"deadline_at", "game", "kind", "remaining_ms", "room_id", "title"}) || message["room_id"] != ann.Room.ID ||
		message["title"] != "Tally" || remaining < 86_000_000 || remaining > 86_400_000 {
		t.Errorf("the push is %v", message)
	}
	if late := time.Since(time.UnixMilli(int64(message["deadline_at"].(float64) - remaining))); late < 0 || late > halltest.Patience {
		t.Errorf("the deadline is off by %v", late)
	}
	server.Kill() // before the push service has answered
	phone.status.Store(201)
	server.Restart()
	phone.expect("turn", key)

	ann, bo = server.Resume(ann.User), server.Connect(bo.User)
	bo.OK("join", object{"room_id": ann.Room.ID})
	bo.Answer(1)
	bo.OK("away", nil)
	ann.Answer(0)
	phone.expect("end", key)
	server.Stop()
	if len(phone.requests)+len(looker.requests) > 0 {
		t.Errorf("%d more pushes came, and %d to the player who was looking", len(phone.requests), len(looker.requests))
	}
}

func TestEachBrowserOfAUserIsTriedApartOnAnyNode(t *testing.T) {
	t.Parallel()
	needDecryption(t)
	good, flaky, dead, moved, signedOut := newDevice(t, 201), newDevice(t, 406), newDevice(t, 410), newDevice(t, 307), newDevice(t, 201)
	games, data, bus := dailyGames(t), services.StartPostgres(t).NewURL(t), services.StartNATS(t).URL()
	start := func() *halltest.Process {
		return halltest.Start(t, "serve", games, "--data", data, "--nats", bus, allowing(good, flaky, dead, moved, signedOut))
	}
	holder, other := start(), start()
	key := other.HTTP("GET", "/api/push", "", nil).JSON["key"].(string)
	ann, bo := dailyTally(holder, other)
	account := object{"name": "Bo", "password": "long enough"}
	other.HTTP("POST", "/api/register", bo.Token, account)
	bo.Close()
	for _, d := range []*device{good, flaky, dead, moved, signedOut} {
		user := other.SignUp("/api/login", account)
		d.subscribe(other, user)
		if d == signedOut {
			other.HTTP("POST", "/api/logout", user.Token, nil)
		}
	}
	ann.Answer(1)
	for _, d := range []*device{good, dead, moved} {
		d.expect("turn", key)
	}
	halltest.Eventually(t, "the flaky service was tried", func() bool { return len(flaky.requests) > 0 })
	flaky.status.Store(201)
	refused := <-flaky.requests
	flaky.expect("turn", key)
	if pause := flaky.lastAt.Sub(refused.at); pause < 7*time.Second {
		t.Errorf("it was tried again after %v", pause)
	}
	holder.Stop()
	other.Stop()
	if more := len(good.requests) + len(dead.requests) + len(moved.requests) + len(signedOut.requests); more > 0 {
		t.Errorf("%d more pushes came", more)
	}
	if left := services.Scalar[int](t, data, `SELECT count(*) FROM subscriptions`); left != 3 || strings.Contains(holder.Log()+other.Log(), "SECRET") {
		t.Errorf("%d subscriptions are left, or the log has an endpoint", left)
	}
}

func TestASubscriptionThatCannotWorkIsRefused(t *testing.T) {
	listed, unlisted := newDevice(t, 201), newDevice(t, 201)
	server := halltest.Start(t, "serve", newTally(t).path, allowing(listed))
	badKeys := listed.subscription()
	badKeys["keys"].(object)["p256dh"] = "AAAA"
	for cause, body := range map[string]object{"--push-services": unlisted.subscription(), "P-256": badKeys} {
		if r := server.HTTP("POST", "/api/push/subscribe", server.Guest("Ann").Token, body); r.Status != 400 || !strings.Contains(r.Body, cause) {
			t.Error(r.Body)
		}
	}
}
