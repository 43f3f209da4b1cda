package protocol_test

import (
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

// source is all the Go, but for tests, in some folders of the repository.
func source(t *testing.T, folders ...string) string {
	var all strings.Builder
	root := os.DirFS(halltest.Root())
	for _, folder := range folders {
		err := fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			code, err := fs.ReadFile(root, path)
			all.Write(code)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

func sameSets(t *testing.T, what string, inCode, onPage []string) {
	t.Helper()
	for _, item := range inCode {
		if !slices.Contains(onPage, item) {
			t.Errorf("docs/protocol.md lacks the %s %q", what, item)
		}
	}
	for _, item := range onPage {
		if !slices.Contains(inCode, item) {
			t.Errorf("docs/protocol.md has the %s %q, which the code does not", what, item)
		}
	}
}

func firstColumn(t *testing.T, page, heading string) (items []string) {
	for _, row := range rows(t, page, heading) {
		items = append(items, strings.Split(row[0], ", ")...)
	}
	return items
}

func TestThePageHasEveryMessage(t *testing.T) {
	page := readPage(t)
	conversation := strings.Join(examples(page), "\n")
	sameSets(t, "request", protocol.Types(), firstColumn(t, page, "The WebSocket"))
	sameSets(t, "example of the request", protocol.Types(), captures(`→ \{"type":"(\w+)"`, conversation))
	sent := []string{"ok"}
	for _, message := range wire.Messages {
		sent = append(sent, message.MessageType())
	}
	sameSets(t, "example of the message", sent, captures(`← \{"type":"(\w+)"`, conversation))
	sameSets(t, "message of wire.Messages", captures(`MessageType\(\) string \{ return "(\w+)"`, source(t, "wire")), sent[1:])

	table := rows(t, page, "The WebSocket")
	for _, kind := range wire.RequestKinds {
		var fields, described []string
		for _, field := range reflect.VisibleFields(kind.Type) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				fields = append(fields, name)
			}
		}
		for _, row := range table {
			if slices.Contains(strings.Split(row[0], ", "), kind.Name) {
				described = captures(`(\w+)`, regexp.MustCompile(`\(.*?\)|\b(and|or)\b`).ReplaceAllString(row[1], ""))
			}
		}
		sameSets(t, kind.Name+" field", fields, described)
	}
}

func TestThePageHasEveryRoute(t *testing.T) {
	// The patterns for all of /api/ answer preflights and unknown routes.
	routes := slices.DeleteFunc(halltest.Embed(t, "", nil).Server.Routes(), func(route string) bool { return strings.HasSuffix(route, "/api/") })
	sameSets(t, "route", routes, firstColumn(t, readPage(t), "HTTP"))
}

func TestThePageHasEveryErrorCode(t *testing.T) {
	code := source(t, "engine", "scheduler", "scripts/room", "scripts/refusal", "scripts/game", "wire", "net/protocol", "net/server")
	codes := captures(`(?:\bCode[A-Z]\w* += |\bCode: +|Refusal\{|\brefuse\()"([a-z_]+)"`, code)
	sameSets(t, "error code", codes, firstColumn(t, readPage(t), "Error codes"))
}

func TestThePageHasEveryCloseCode(t *testing.T) {
	numbers := map[string]int{
		"BadToken": wire.CloseBadToken, "Replaced": wire.CloseReplaced, "Banned": wire.CloseBanned,
		"InvalidFramePayloadData": websocket.CloseInvalidFramePayloadData, "PolicyViolation": websocket.ClosePolicyViolation,
		"MessageTooBig": websocket.CloseMessageTooBig, "ServiceRestart": websocket.CloseServiceRestart,
		"TryAgainLater": websocket.CloseTryAgainLater, "InternalServerErr": websocket.CloseInternalServerErr,
	}
	var codes []string
	for _, name := range captures(`(?:websocket|wire)\.Close(\w+)`, source(t, "net/server")) {
		if number, known := numbers[name]; known {
			codes = append(codes, fmt.Sprint(number))
		} else if name != "Message" { // a kind of frame
			codes = append(codes, name)
		}
	}
	sameSets(t, "close code", codes, firstColumn(t, readPage(t), "Close codes"))
}

func TestThePageHasEveryLimit(t *testing.T) {
	var inCode, onPage []string
	for field, value := range reflect.ValueOf(server.DefaultSettings()).Fields() {
		if !value.IsZero() {
			flag := strings.ToLower(regexp.MustCompile(`[A-Z]`).ReplaceAllString(field.Name, "-$0"))
			inCode = append(inCode, fmt.Sprintf("-%s %v", flag, value))
		}
	}
	for _, row := range rows(t, readPage(t), "Limits") {
		onPage = append(onPage, row[0]+" "+row[1])
	}
	sameSets(t, "limit", inCode, onPage)
}
