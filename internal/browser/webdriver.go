//go:build unix

package browser

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

type object = halltest.Object

// Driven is a page in a browser other than Chromium, which is used through WebDriver.
type Driven struct {
	t   testing.TB
	url string
}

// Firefox opens one that blocks all site data, and closes with the test.
func Firefox(t testing.TB) *Driven {
	t.Helper()
	return drive(t, []string{need.Program(t, "geckodriver")}, object{"moz:firefoxOptions": object{
		"binary": need.Program(t, "firefox-esr", "firefox"), "args": []string{"-headless"},
		"prefs": object{"network.cookie.cookieBehavior": 2, "network.dns.disabled": true},
	}})
}

// WebKit opens WebKitGTK on a display of its own, and closes with the test.
func WebKit(t testing.TB) *Driven {
	t.Helper()
	return drive(t, []string{need.Program(t, "xvfb-run"), "--auto-servernum", need.Program(t, "WebKitWebDriver")}, object{})
}

func drive(t testing.TB, driver []string, capabilities object) *Driven {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	address, home := halltest.FreeAddr(t), t.TempDir()
	_, port, _ := net.SplitHostPort(address)
	command, output := exec.Command(driver[0], append(driver[1:], "--port="+port)...), &halltest.Log{}
	command.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	command.Stdout, command.Stderr, command.SysProcAttr = output, output, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGTERM)
		_ = command.Wait()
		if t.Failed() {
			t.Log("the driver said:\n", output)
		}
	})
	page := &Driven{t, "http://" + address}
	halltest.Eventually(t, "the driver", func() bool { return page.try(http.MethodGet, "/status", nil, nil) == nil })
	var session struct{ SessionID string }
	page.post("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &session)
	page.url += "/session/" + session.SessionID
	t.Cleanup(func() {
		if t.Failed() {
			var shown string
			_ = page.try(http.MethodPost, "/execute/sync", object{"script": "return document.body.innerText", "args": []any{}}, &shown)
			t.Log("the page showed:\n", shown)
		}
		_ = page.try(http.MethodDelete, "", nil, nil)
	})
	return page
}

func (page *Driven) try(method, path string, body object, value any) error {
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, page.url+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 4 * halltest.Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s %s", path, response.Status, reply.Value)
	}
	if value == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, value)
}

func (page *Driven) post(path string, body object, value any) {
	page.t.Helper()
	if err := page.try(http.MethodPost, path, body, value); err != nil {
		page.t.Fatal(err)
	}
}

// Go loads a URL.
func (page *Driven) Go(url string) {
	page.t.Helper()
	page.post("/url", object{"url": url}, nil)
}

// Eval puts the value of a JavaScript expression, in which args are arguments, into value.
func (page *Driven) Eval(value any, expression string, args ...any) {
	page.t.Helper()
	page.post("/execute/sync", object{"script": "return " + expression, "args": append([]any{}, args...)}, value)
}

// attempt does something to an element that holds a text, if there is one and the browser lets a person do so.
func (page *Driven) attempt(selector, text, command string, body object) bool {
	page.t.Helper()
	var reference map[string]string
	const find = `return [...document.querySelectorAll(arguments[0])].find((it) => !it.disabled && it.textContent.includes(arguments[1]))`
	err := page.try(http.MethodPost, "/execute/sync", object{"script": find, "args": []any{selector, text}}, &reference)
	// A redraw may take the element away before the driver has named it.
	if err != nil && !strings.Contains(err.Error(), "stale element") {
		page.t.Fatal(err)
	}
	for _, id := range reference {
		return command == "" || page.try(http.MethodPost, "/element/"+id+"/"+command, body, nil) == nil
	}
	return false
}

func (page *Driven) use(selector, text, command string, body object) {
	page.t.Helper()
	halltest.Eventually(page.t, selector+" "+text, func() bool { return page.attempt(selector, text, command, body) })
}

// Await waits for an element that holds a text.
func (page *Driven) Await(selector, text string) {
	page.t.Helper()
	page.use(selector, text, "", nil)
}

// Click clicks one, once nothing covers it.
func (page *Driven) Click(selector, text string) {
	page.t.Helper()
	page.use(selector, text, "click", object{})
}

// ClickUntil clicks one whenever it is there until another appears, as the page drops a tap that follows another closely.
func (page *Driven) ClickUntil(selector, text, awaited string) {
	page.t.Helper()
	halltest.Eventually(page.t, awaited, func() bool {
		page.attempt(selector, text, "click", object{})
		time.Sleep(100 * time.Millisecond)
		return page.attempt(awaited, "", "", nil)
	})
}

// Type replaces what a field holds.
func (page *Driven) Type(selector, text string) {
	page.t.Helper()
	page.use(selector, "", "clear", object{})
	page.use(selector, "", "value", object{"text": text})
}

// Photograph keeps a screenshot where Inspect does.
func (page *Driven) Photograph(name string) {
	page.t.Helper()
	var png []byte
	folder := os.Getenv("MOONHALL_SCREENSHOTS")
	if folder == "" {
		return
	}
	if err := errors.Join(page.try(http.MethodGet, "/screenshot", nil, &png), os.WriteFile(filepath.Join(folder, name+".png"), png, 0o644)); err != nil {
		page.t.Fatal(err)
	}
}
