package services

import (
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver for connect

	"github.com/moonhall/moonhall/internal/halltest"
)

const superuser = "postgres"

// Postgres is a running PostgreSQL server.
type Postgres struct {
	service
	// Cert and Key are the files of its certificate, which other servers may use too.
	Cert, Key string
	schemas   atomic.Int32
}

// StartPostgres starts a server that wants a password, with more settings such as
// "ssl=on". Without "fsync=on" it outlives a crash of its own, but not of the machine.
func StartPostgres(t testing.TB, settings ...string) *Postgres {
	t.Helper()
	initdb, postgres := program(t, "initdb"), program(t, "postgres")
	folder, as := folderForServer(t)
	command := func(path string, args ...string) *exec.Cmd {
		c := exec.Command(path, args...)
		c.Dir, c.SysProcAttr = folder, as
		return c
	}
	halltest.Write(t, filepath.Join(folder, "password"), Password)
	output, err := command(initdb, "-D", "data", "-U", superuser, "--pwfile", "password", "--auth", "password",
		"--encoding", "UTF8", "--locale", "C", "--no-sync").CombinedOutput()
	if err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	p := &Postgres{service: service{t: t, Addr: halltest.FreeAddr(t)}}
	p.Cert, p.Key = filepath.Join(folder, "data", "server.crt"), filepath.Join(folder, "data", "server.key")
	err = writeCertificate(p.Cert, p.Key)
	if err == nil && as != nil {
		err = os.Chown(p.Key, int(as.Credential.Uid), int(as.Credential.Gid))
	}
	if err != nil {
		t.Fatal(err)
	}
	host, port, _ := net.SplitHostPort(p.Addr)
	args := []string{"-D", "data", "-h", host, "-p", port, "-k", "", "-c", "fsync=off"}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	p.command = func() *exec.Cmd { return command(postgres, args...) }
	db := connect(p.url(superuser))
	t.Cleanup(func() { db.Close() })
	p.ready = func() bool { return db.Ping() == nil }
	p.run(p.Crash)
	return p
}

// folderForServer makes a folder, and says whom to run as: PostgreSQL refuses root.
func folderForServer(t testing.TB) (string, *syscall.SysProcAttr) {
	t.Helper()
	folder, err := os.MkdirTemp("", "moonhall-postgres-") // t.TempDir is closed to other users
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	if os.Geteuid() != 0 {
		return folder, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		t.Fatal(err)
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	if err := os.Chown(folder, uid, gid); err != nil {
		t.Fatal(err)
	}
	return folder, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
}

func (p *Postgres) url(role string) string {
	return "postgres://" + role + ":" + Password + "@" + p.Addr + "/postgres?sslmode=disable"
}

// SuperuserURL is for setting roles and databases up.
func (p *Postgres) SuperuserURL() string { return p.url(superuser) }

// NewURL makes an empty schema and a role that owns nothing else, and returns a URL
// of them for --data.
func (p *Postgres) NewURL(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("store", p.schemas.Add(1))
	Exec(t, p.url(superuser), fmt.Sprintf(`CREATE ROLE %[1]s LOGIN PASSWORD '%[2]s'; CREATE SCHEMA AUTHORIZATION %[1]s`, name, Password))
	return p.url(name) + "&search_path=" + name
}

// Crash stops the server with no checkpoint, so that it recovers when it starts.
func (p *Postgres) Crash() { p.stop(syscall.SIGQUIT) }

// PID is the id of the server's first process.
func (s *service) PID() int { return s.running.Process.Pid }

// connect keeps no connection, so that it outlasts restarts.
func connect(url string) *sql.DB {
	db, _ := sql.Open("pgx", url) // a bad URL fails the first statement
	db.SetMaxIdleConns(0)
	return db
}

// Exec runs a statement that must succeed.
func Exec(t testing.TB, url, statement string, args ...any) {
	t.Helper()
	db := connect(url)
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

// Scalar returns the one value of a query.
func Scalar[T any](t testing.TB, url, query string, args ...any) (value T) {
	t.Helper()
	db := connect(url)
	defer db.Close()
	if err := db.QueryRow(query, args...).Scan(&value); err != nil {
		t.Fatal(err)
	}
	return value
}
