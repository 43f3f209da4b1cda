package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
)

// firstCallRetry doubles with each try, until the call's time is up.
const firstCallRetry = 250 * time.Millisecond

// table is the part of a call's or a turn's data that says which game it comes from.
type table struct {
	RoomID string   `json:"room_id"`
	GameID string   `json:"game_id"`
	Game   string   `json:"game"`
	Users  []string `json:"users"`
}

type callData struct {
	table
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// TakesCalls says whether there is a URL for them.
func (s *Sender) TakesCalls() bool { return s.settings.CallURL != "" }

// Call posts a room:call until it is answered or ctx ends. It reads up to one byte more than limit.
// Its errors go to the rules, and so tell nothing of the operator's network.
func (s *Sender) Call(ctx context.Context, from hall.Table, call game.Call, limit int) (json.RawMessage, error) {
	m := message{
		id:   "call_" + strings.ReplaceAll(call.Key, ".", "_"), // the standard signs the id with a dot after it
		Type: "call", Timestamp: time.Now(), Data: callData{table(from), call.Name, call.Args},
	}
	for wait := firstCallRetry; ; wait *= 2 {
		a, err := s.post(ctx, s.settings.CallURL, m, limit+1)
		if err == nil && a.status < http.StatusInternalServerError && a.status != http.StatusTooManyRequests {
			return resultOf(a, limit)
		}
		select {
		case <-time.After(max(wait, a.retryAfter)):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				s.log.Warn("--call-url gave no result in time", "function", call.Name, "id", from.GameID, "error", whyNot(a, err))
			}
			return nil, fmt.Errorf("%s timed out", call.Name)
		}
	}
}

func resultOf(a answer, limit int) (json.RawMessage, error) {
	body := bytes.TrimSpace(bytes.TrimPrefix(a.body, []byte("\uFEFF")))
	var refusal struct{ Error string }
	switch {
	case !a.accepted() && json.Unmarshal(body, &refusal) == nil && refusal.Error != "":
		return nil, errors.New(refusal.Error)
	case !a.accepted():
		return nil, whyNot(a, nil)
	case len(a.body) > limit: // the caller words this
		return a.body, nil
	case len(body) == 0:
		return json.RawMessage("null"), nil
	case !json.Valid(body):
		return nil, errors.New("the back end's answer is not JSON")
	}
	return body, nil
}

func whyNot(a answer, err error) error {
	if err != nil {
		return err
	}
	return fmt.Errorf("the back end answered with status %d", a.status)
}
