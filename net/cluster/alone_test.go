package cluster_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
)

// expect runs a command, whose output must have a text and never the password.
func expect(t *testing.T, succeeds bool, text string, args ...string) {
	t.Helper()
	output, err := halltest.Run(t, args...)
	if (err == nil) != succeeds || !strings.Contains(output, text) || strings.Contains(output, services.Password) {
		t.Errorf("%s, which should say %q: %v\n%s", args, text, err, output)
	}
}

func TestAGameGoesFromSQLiteToOneServerToACluster(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	r := newRig(t)
	first := halltest.Start(t, "serve", r.games)
	players := first.Table(2, object{"game": "tally", "options": object{"seconds": 600}})
	ann, bo, gameID := players[0], players[1], players[0].Room.GameID
	ann.Answer("on SQLite")
	expect(t, false, "another Moonhall server", "migrate", first.Data, "--data", r.data)
	first.Kill()
	expect(t, true, "2 users", "migrate", first.Data, "--data", r.data)
	expect(t, false, "not empty", "migrate", first.Data, "--data", r.data)
	expect(t, false, "no such file", "migrate", first.Data+"-misspelt", "--data", r.data)

	alone := halltest.Start(t, "serve", r.games, "--data", r.data)
	bo = alone.Resume(bo.User)
	same(t, "the word", bo.Public()["last"], "on SQLite")
	bo.Answer("alone")
	serve := []string{"serve", r.games, "--addr", halltest.FreeAddr(t), "--data", r.data}
	expect(t, false, "another Moonhall server", serve...)
	expect(t, false, "without --nats", append(serve, "--nats", r.nats.URL())...)
	expect(t, true, gameID, "replay", "--data", r.data)
	expect(t, true, `"alone"`, "replay", gameID, "--data", r.data)
	expect(t, false, "neither a file nor", "replay", "unknown", "--data", r.data)
	account := alone.SignUp("/api/register", object{"name": "Dee", "password": "a long password"})
	expect(t, true, "is now an admin", "admin", "grant", "Dee", "--data", r.data)
	same(t, "the nodes of a lone server", alone.HTTP("GET", "/api/admin/nodes", account.Token, nil).Body, `{"nodes":[]}`+"\n")
	expect(t, false, "pg_dump", "backup", filepath.Join(t.TempDir(), "copy"), "--data", r.data)

	r.postgres.Crash()
	for range 3 { // on connections that have just broken, and then on none
		same(t, "signing up", alone.HTTP("POST", "/api/guest", "", object{"name": "Cy"}).Status, http.StatusServiceUnavailable)
		same(t, "reading", alone.HTTP("GET", "/api/me", account.Token, nil).Status, http.StatusServiceUnavailable)
	}
	halltest.Eventually(t, "healthz fails", func() bool { return health(alone).Status == http.StatusServiceUnavailable })
	r.postgres.Start()
	halltest.Eventually(t, "healthz recovers", func() bool { return health(alone).Status == http.StatusOK })
	expect(t, false, "another Moonhall server", serve...)
	alone.Kill()
	alone.Restart()
	say(t, alone.Resume(ann.User), "restarted")
	alone.Stop()
	same(t, "the log has the password", strings.Contains(alone.Log(), services.Password), false)

	r.start(2, longLease)
	expect(t, false, "another Moonhall server", serve...)
	bo = r.nodes[1].Resume(bo.User)
	if remaining := *bo.Ask().RemainingMS; remaining > 600_000 || remaining < 500_000 {
		t.Errorf("the ask has %d ms left", remaining)
	}
	bo.Answer("together")
	bo.AwaitState("finished")
	same(t, "wins", scalar[int](r, `SELECT wins FROM standings WHERE user_id = $1`, ann.ID), 1)
}

func TestBadAddressesAreNamedWithoutTheirPasswords(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	r := newRig(t)
	secret, closed := services.Password, halltest.FreeAddr(t)
	for _, bad := range []struct{ data, nats, says string }{
		{"postgres://u:" + secret + "@" + closed + "/db", "", "connection refused"},
		{"postgres://u@" + closed + "/db?password=" + secret, "", "connection refused"},
		{"postgres://u@" + closed + "/db?sslmode=maybe&password=" + secret, "", "sslmode"},
		{"postgres://u:12/" + secret + "@" + closed + "/db", "", "percent-encode"},
		{"postgres://u:%" + secret + "@" + closed + "/db", "", "percent-encode"},
		{"postgre://u:" + secret + "@" + closed + "/db", "", "must begin with postgres://"},
		{strings.Replace(r.data, secret, secret+"x", 1), "", "password authentication failed"},
		{filepath.Join(t.TempDir(), "file.db"), r.nats.URL(), "postgres:// URL"},
		{r.data, "nats://" + secret + "@" + closed, "cannot connect to NATS"},
		{r.data, "nats://u:%" + secret + "@" + closed, "percent-encode"},
		{r.data, "u:" + secret + "@" + closed, "must begin with nats://"},
		{r.data, strings.Replace(r.nats.URL(), secret, secret+"x", 1), "Authorization"},
	} {
		expect(t, false, bad.says, "serve", r.games, "--addr", halltest.FreeAddr(t), "--data", bad.data, "--nats", bad.nats)
	}
	expect(t, false, "one node", "dev", r.games, "--addr", halltest.FreeAddr(t), "--data", r.data, "--nats", r.nats.URL())
}

func TestBothServicesWorkOverVerifiedTLS(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	r := newRig(t, "ssl=on")
	cert, key := r.postgres.Cert, r.postgres.Key
	r.nats = services.StartNATS(t, "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert)
	plain := r.data
	r.data = strings.Replace(plain, "sslmode=disable", "sslmode=verify-full", 1)
	serve := []string{"serve", r.games, "--addr", halltest.FreeAddr(t), "--nats", strings.Replace(r.nats.URL(), "nats://", "tls://", 1)}
	expect(t, false, "unknown authority", append(serve, "--data", r.data)...)
	expect(t, false, "unknown authority", append(serve, "--data", plain)...)

	r.data += "&sslrootcert=" + cert
	r.start(2, longLease, "--nats-ca", cert, "--nats-cert", cert, "--nats-key", key)
	ann, bo := r.table(0, 1, nil)
	ann.Answer("in private")
	awaitWord(bo, "in private")
	same(t, "every connection is encrypted", scalar[bool](r,
		`SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name LIKE 'node%'`), true)
}
