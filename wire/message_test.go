package wire_test

import (
	"encoding/json"
	"testing"

	"github.com/moonhall/moonhall/wire"
)

// These are as the second release stored and sent them.
const (
	storedLine   = `{"type":"chat","from":"Ann","user_id":"u","seat":1,"channel":"all","text":"\u003chi\u003e","at":5,"line_id":"l"}`
	storedNotice = `{"type":"notice","room_id":"r","reason":"spam","text":"Out.","level":"warning","at":5,"notice_id":"n","kind":"kicked","by":"Bo"}`
)

func read[M wire.Message](t *testing.T, stored string) (message M) {
	if err := json.Unmarshal([]byte(stored), &message); err != nil {
		t.Fatal(err)
	}
	return message
}

func TestStoredMessagesAreSentAsTheyWere(t *testing.T) {
	line := read[wire.ChatLine](t, storedLine)
	for want, message := range map[string]wire.Message{
		storedLine: line, storedNotice: read[wire.Notice](t, storedNotice), `{"type":"my_games"}`: wire.MyGamesChanged{},
		`{"type":"recent_chat","lines":[` + storedLine + `]}`: wire.RecentChat{Lines: []wire.ChatLine{line}},
	} {
		if got := wire.Encode(message); string(got) != want {
			t.Errorf("got %s, not %s", got, want)
		}
	}
}
