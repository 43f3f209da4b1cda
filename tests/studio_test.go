package tests

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// studio has done what docs/studio.md says, on free ports.
type studio struct {
	*halltest.Process
	t                        *testing.T
	folder, backEnd, printed string
	secrets                  []string
}

func openStudio(t *testing.T) *studio {
	s := &studio{t: t, folder: t.TempDir(), backEnd: halltest.FreeAddr(t)}
	blocks := blocksOf(t, "studio.md")
	setup, source, run := blocks[0].text+blocks[1].text, blocks[2].text, blocks[3].text
	if lines := strings.Count(source, "\n"); lines >= 60 {
		t.Errorf("the back end has %d lines", lines)
	}
	s.printed = blocks[4].text

	bash := exec.Command(need.Program(t, "bash"), "-ec", setup+"env")
	bash.Dir, bash.Env = s.folder, append(os.Environ(), "PATH="+filepath.Dir(halltest.Binary(t))+":"+os.Getenv("PATH"))
	output, err := bash.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	s.secrets = regexp.MustCompile(`(?m)^(SERVICE_KEY|MOONHALL_WEBHOOK_SECRET)=.*`).FindAllString(string(output), -1)

	serve := strings.Fields(strings.ReplaceAll(regexp.MustCompile(`serve [^&]*`).FindString(run), "127.0.0.1:3000", s.backEnd))
	s.Process = halltest.StartUnder(t, append([]string{"env", "-C", s.folder}, s.secrets...), append(serve, "--data", "moonhall.db")...)

	modules := filepath.Join(halltest.Root(), "node_modules")
	if _, err := os.Stat(filepath.Join(modules, "standardwebhooks")); err != nil {
		need.Absent(t, "npm ci has not been run")
	}
	if err := os.Symlink(modules, filepath.Join(s.folder, "node_modules")); err != nil {
		t.Fatal(err)
	}
	_, port, _ := strings.Cut(s.backEnd, ":")
	halltest.Write(t, filepath.Join(s.folder, "backend.mjs"), strings.NewReplacer("http://127.0.0.1:8080", s.URL, "3000", port).Replace(source))
	return s
}

func (s *studio) startBackEnd() (log *halltest.Log, stop func()) {
	node, log := exec.Command(need.Program(s.t, "node"), "backend.mjs"), &halltest.Log{}
	node.Dir, node.Env, node.Stdout, node.Stderr = s.folder, append(os.Environ(), s.secrets...), log, s.t.Output()
	if err := node.Start(); err != nil {
		s.t.Fatal(err)
	}
	stop = func() { _, _ = node.Process.Kill(), node.Wait() }
	s.t.Cleanup(stop)
	halltest.Eventually(s.t, "the back end listens", func() bool { return strings.Contains(log.String(), "Sign in at") })
	return log, stop
}

// signIn returns the status, and the token and room of the link that a browser would follow.
func (s *studio) signIn(name, password string) (status int, token, roomID string) {
	request, _ := http.NewRequest("GET", "http://"+s.backEnd+"/", nil)
	request.SetBasicAuth(name, password)
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	response.Body.Close()
	token, roomID, _ = strings.Cut(strings.TrimPrefix(response.Header.Get("Location"), s.URL+"/#/enter/"), "/room/")
	return response.StatusCode, token, roomID
}

func (s *studio) seat(name string) *halltest.Client {
	_, token, roomID := s.signIn(name, strings.ToLower(name)+"'s password")
	player := s.Connect(halltest.User{Name: name, Token: token})
	player.OK("join", object{"room_id": roomID})
	return player
}

func firstWins(first, second *halltest.Client) {
	for n := range 9 {
		[]*halltest.Client{first, second}[n%2].Answer(object{"x": 1 + n/2, "y": 1 + n%2})
	}
	first.AwaitState("finished")
	first.Close()
	second.Close()
}

func TestTheStudioPageWorksAsWritten(t *testing.T) {
	t.Parallel()
	s := openStudio(t)
	log, stop := s.startBackEnd()
	if status, token, _ := s.signIn("Ann", "a guess"); status != http.StatusUnauthorized || token != "" {
		t.Error("a wrong password got ", status)
	}
	if response := s.HTTP("POST", "/api/guest", "", object{"name": "Ann"}); response.Status != http.StatusForbidden {
		t.Error("a stranger got ", response.Body)
	}
	if page := s.HTTP("GET", "/", "", nil).Body; !strings.Contains(page, "<title>Harbour Games") {
		t.Error(page)
	}
	forged := object{"type": "result", "data": object{"key": "forged", "seats": []any{}}}
	if response := (halltest.Hall{T: t, URL: "http://" + s.backEnd}).HTTP("POST", "/webhook", "", forged); response.Status != http.StatusBadRequest {
		t.Error("an unsigned webhook got ", response.Status)
	}

	firstWins(s.seat("Ann"), s.seat("Bo"))
	halltest.Eventually(t, "the back end prints "+s.printed, func() bool { return strings.HasSuffix(log.String(), "/\n"+s.printed) })

	bo, ann := s.seat("Bo"), s.seat("Ann")
	stop()
	firstWins(bo, ann)
	log, _ = s.startBackEnd()
	halltest.Eventually(t, "the result comes later", func() bool { return strings.Contains(log.String(), "round-2 Bo: win Ann: loss\n") })
}
