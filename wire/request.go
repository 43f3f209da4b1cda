package wire

import "encoding/json"

// Request is any message of a client. Each type uses a few of the fields.
type Request struct {
	Type string          `json:"type"`
	ID   json.RawMessage `json:"id,omitempty"`

	Token       string          `json:"token,omitempty"`
	Game        string          `json:"game,omitempty"`
	Name        string          `json:"name,omitempty"`
	SeatCount   int             `json:"seat_count,omitempty"`
	Options     json.RawMessage `json:"options,omitempty"`
	Password    string          `json:"password,omitempty"`
	Private     bool            `json:"private,omitempty"`
	RoomID      string          `json:"room_id,omitempty"`
	Code        string          `json:"code,omitempty"`
	Ready       *bool           `json:"ready,omitempty"`
	Seat        int             `json:"seat,omitempty"`
	Order       []int           `json:"order,omitempty"`
	Players     int             `json:"players,omitempty"`
	Ask         string          `json:"ask,omitempty"`
	Value       json.RawMessage `json:"value,omitempty"`
	Pass        bool            `json:"pass,omitempty"`
	Text        string          `json:"text,omitempty"`
	Channel     string          `json:"channel,omitempty"`
	State       string          `json:"state,omitempty"`
	After       string          `json:"after,omitempty"`
	Limit       int             `json:"limit,omitempty"`
	TurnSeconds int             `json:"turn_seconds,omitempty"`
	Level       int             `json:"level,omitempty"`
	NoticeID    string          `json:"notice_id,omitempty"`
	Live        bool            `json:"live,omitempty"`
}

// The close codes after which a client must not reconnect.
const (
	CloseBadToken = 4001
	CloseReplaced = 4002
	CloseBanned   = 4003
)
