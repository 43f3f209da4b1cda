package protocol_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
)

func readPage(t *testing.T) string {
	page, err := os.ReadFile(filepath.Join(halltest.Root(), "docs", "protocol.md"))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// captures returns the first group of each match.
func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// examples returns the page's conversation, with each message on one line.
func examples(page string) []string {
	blocks := strings.Join(captures("(?s)```text\n(.*?)```", page), "")
	return strings.Split(strings.TrimSpace(regexp.MustCompile(`\n +`).ReplaceAllString(blocks, "")), "\n")
}

// pattern reads an example. "…" is any value, and as a key any further members.
func pattern(t *testing.T, example string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.NewReplacer(", …}", `,"…":0}`, "…", `"…"`).Replace(example)), &value); err != nil {
		t.Fatalf("%s: %v", example, err)
	}
	return value
}

// names holds what each "<name>" has turned out to stand for.
type names map[string]string

func (n names) fill(text string) string {
	return regexp.MustCompile(`<[\w-]+>`).ReplaceAllStringFunc(text, func(name string) string { return n[name] })
}

func (n names) match(want any, raw string) bool {
	var got any
	learnt := names{}
	if json.Unmarshal([]byte(raw), &got) != nil || !n.fits(want, got, learnt) {
		return false
	}
	for name, value := range learnt {
		n[name] = value
	}
	return true
}

func (n names) fits(want, got any, learnt names) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			member, has := object[key]
			ok = ok && (key == "…" || has && n.fits(value, member, learnt))
		}
		return ok && (want["…"] != nil || len(want) == len(object))
	case []any:
		list, ok := got.([]any)
		ok = ok && len(list) == len(want)
		for i := range want {
			ok = ok && n.fits(want[i], list[i], learnt)
		}
		return ok
	case string:
		if text, ok := got.(string); ok && strings.HasPrefix(want, "<") {
			learnt[want] = text
			return n[want] == "" || n[want] == text
		}
	}
	return want == "…" || want == got
}

var checkRequest, checkMessage = halltest.SchemaOf("ClientMessage"), halltest.SchemaOf("ServerMessage")

// checkResponses has the schema's definitions by a part of the path.
var checkResponses = map[string]func(string) error{
	"/guest": halltest.SchemaOf("Grant"), "/me/games": halltest.SchemaOf("MyGames"), "/replays/": halltest.SchemaOf("Replay"),
}

// conversation plays the page's users.
type conversation struct {
	*halltest.Embedded
	t        *testing.T
	names    names
	sockets  map[string]*halltest.Client
	response halltest.Response
}

func (c *conversation) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *conversation) send(who, text string) {
	if !strings.HasPrefix(text, "{") {
		words := append(strings.SplitN(text, " ", 3), "{}")
		c.response = c.HTTP(words[0], words[1], c.names["<"+who+"-token>"], json.RawMessage(words[2]))
		for part, check := range checkResponses {
			if strings.Contains(words[1], part) && !strings.Contains(words[1], "?since=") {
				c.must(check(c.response.Body))
			}
		}
		return
	}
	c.must(checkRequest(text))
	if c.sockets[who] == nil {
		c.sockets[who] = c.Open()
	}
	c.must(c.sockets[who].Conn.WriteMessage(websocket.TextMessage, []byte(text)))
}

func (c *conversation) expect(who, text string) {
	first, rest, _ := strings.Cut(text, " ")
	if status, err := strconv.Atoi(first); err == nil {
		if c.response.Status != status || !c.names.match(pattern(c.t, rest), c.response.Body) {
			c.t.Fatalf("%s should get\n%s\nbut got\n%v", who, text, c.response)
		}
		return
	}
	socket := c.sockets[who]
	if first == "close" {
		if code := socket.AwaitClose(); strconv.Itoa(code) != rest {
			c.t.Fatalf("%s should get %s, but got %d", who, text, code)
		}
		return
	}
	for want := pattern(c.t, text); ; {
		m, err := socket.Read()
		if c.names.match(want, m.Raw) {
			return
		}
		if err != nil || m.Type == "ok" || m.Type == "error" {
			c.t.Fatalf("%s should get\n%s\nbut got (%v)\n%s", who, text, err, socket.Transcript())
		}
	}
}

func TestTheExamplesHappenAsWritten(t *testing.T) {
	page := readPage(t)
	rules := captures("(?s)```lua\n(.*?)```", page)[0]
	games := halltest.Games(t, map[string]string{"guess/game.lua": rules})
	c := &conversation{Embedded: halltest.Embed(t, games, nil), t: t, names: names{}, sockets: map[string]*halltest.Client{}}
	for _, line := range examples(page) {
		words := regexp.MustCompile(` +`).Split(line, 3)
		_, command, isCommand := strings.Cut(line, "runs: moonhall ")
		switch {
		case words[1] == "→":
			c.send(words[0], c.names.fill(words[2]))
		case words[1] == "←":
			c.expect(words[0], words[2])
		case strings.HasPrefix(line, "# The designer saves"):
			halltest.Write(t, filepath.Join(games, "guess", "game.lua"), strings.Replace(rules, "Guess", captures(`"(.*)"`, line)[0], 1))
		case isCommand:
			if output, err := halltest.Run(t, append(strings.Fields(command), "--data", c.Data)...); err != nil {
				t.Fatal(output)
			}
		default:
			t.Fatal("cannot replay ", line)
		}
	}
	for _, socket := range c.sockets {
		checkSeen(t, socket)
	}
}

func checkSeen(t *testing.T, socket *halltest.Client) {
	t.Helper()
	for _, m := range socket.Seen {
		if err := checkMessage(m.Raw); err != nil {
			t.Error(err)
		}
	}
}

func TestTheSchemaRefusesWhatIsNotInTheProtocol(t *testing.T) {
	for _, request := range []string{`{"type":"queue","game":"go","private":true}`, `{"type":"kick"}`, `{"type":"dance"}`} {
		if checkRequest(request) == nil {
			t.Error(request)
		}
	}
	for _, message := range []string{`{"type":"ok"}`, `{"type":"step","now":0,"asks":[{}]}`, `{"type":"left","room_id":"r","reason":"bored"}`} {
		if checkMessage(message) == nil {
			t.Error(message)
		}
	}
}

// rows returns the cells of the table under a heading, without their backquotes.
func rows(t *testing.T, page, heading string) (table [][]string) {
	t.Helper()
	_, section, _ := strings.Cut(page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	for _, row := range captures("(?m)^\\|( `.*)\\|$", section) {
		cells := strings.Split(strings.ReplaceAll(row, "`", ""), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		table = append(table, cells)
	}
	if len(table) == 0 {
		t.Fatal("the page has no table under ", heading)
	}
	return table
}

func TestTheShapesAreSentAndAnsweredAsWritten(t *testing.T) {
	shapes := rows(t, readPage(t), "Shapes")
	rules := "return { players = 1, play = function(room) local p = room.players[1]\n"
	for _, row := range shapes {
		rules += fmt.Sprintf("p:ask({ name = 'x', timeout = false, %s })\n", row[0])
	}
	ann := halltest.Embed(t, halltest.Games(t, map[string]string{"shapes/game.lua": rules + "end }"}), nil).Guest("Ann")
	halltest.Seat(halltest.Object{"game": "shapes"}, ann)
	for _, row := range shapes {
		want := pattern(t, `{"asks":[{"id":…,"seat":1,"name":"x","remaining_ms":null,`+row[1]+`}], …}`)
		var step string
		for _, m := range ann.Seen {
			if m.Asks != nil {
				step = m.Raw
			}
		}
		if !(names{}).match(want, step) {
			t.Errorf("%s should be sent as %s, but the step is %s", row[0], row[1], step)
		}
		ann.Answer(json.RawMessage(row[2]))
	}
	checkSeen(t, ann)
}

func TestEachRouteIsOpenToWhomThePageSays(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	for _, row := range rows(t, readPage(t), "HTTP") {
		method, path, _ := strings.Cut(row[0], " ")
		path = strings.NewReplacer("{", "", "}", "").Replace(path)
		who := "anyone"
		if response := hall.HTTP(method, path, "", nil); response.Status == http.StatusUnauthorized && path != "/api/login" {
			who = "user"
			token := hall.SignUp("/api/guest", halltest.Object{"name": "Ann"}).Token
			refusal := hall.HTTP(method, path, token, nil).Body
			for _, role := range []string{"admin", "moderator"} {
				if strings.Contains(refusal, "needs the "+role+" role") {
					who = role
				}
			}
			if strings.Contains(refusal, "needs a service key") {
				who = "service"
			}
		}
		if who != row[1] {
			t.Errorf("%s is for %s, not %s", row[0], who, row[1])
		}
	}
}
