package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/gorilla/websocket"
)

func (s *seat) say(format string, args ...any) error {
	return s.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...))
}

// field returns the JSON string that follows a marker, or nil.
func field(message []byte, marker string) []byte {
	_, after, _ := bytes.Cut(message, []byte(marker))
	value, _, _ := bytes.Cut(after, []byte(`"`))
	return value
}

type moonhall struct{}

func (s *seat) request(ctx context.Context, format string, args ...any) ([]byte, error) {
	if err := s.say(`{"id":0,`+format+`}`, args...); err != nil {
		return nil, err
	}
	reply, err := s.await(ctx, func(message []byte) bool { return bytes.HasPrefix(message, []byte(`{"type":"ok","id":0`)) })
	return reply.message, err
}

func (moonhall) hello(ctx context.Context, addr string, s *seat) error {
	if err := s.connect(ctx, "ws://"+addr+"/ws"); err != nil {
		return err
	}
	return s.say(`{"type":"hello","token":%q}`, s.token)
}

func (m moonhall) seat(ctx context.Context, t *table, _ int) error {
	for _, s := range t.seats {
		var grant struct{ Token string }
		if err := postJSON("http://"+t.addr+"/api/guest", `{"name":"player"}`, &grant); err != nil {
			return err
		}
		s.token = grant.Token
		if err := m.hello(ctx, t.addr, s); err != nil {
			return err
		}
	}
	host, guest := t.seats[0], t.seats[1]
	created, err := host.request(ctx, `"type":"create","game":"gomoku"`)
	if err != nil {
		return err
	}
	_, joinErr := guest.request(ctx, `"type":"join","room_id":%q`, field(created, `"room_id":"`))
	_, readyErr := guest.request(ctx, `"type":"ready","ready":true`)
	if err := errors.Join(joinErr, readyErr, host.say(`{"type":"start"}`)); err != nil {
		return err
	}
	_, err = t.awaitNews(ctx, nil)
	return err
}

func (moonhall) move(t *table, mover *seat, x, y int) error {
	return mover.say(`{"type":"answer","id":%d,"ask":"%s","value":{"x":%d,"y":%d}}`, t.moves+1, mover.ask, x, y)
}

func (moonhall) shows(s *seat, message []byte) bool {
	if !bytes.HasPrefix(message, []byte(`{"type":"step"`)) {
		return false
	}
	s.ask = field(message, `"asks":[{"id":"`)
	return true
}

func (moonhall) rematch(ctx context.Context, t *table) error {
	err := errors.Join(t.seats[0].say(`{"type":"rematch"}`), t.seats[1].say(`{"type":"rematch"}`))
	if err == nil {
		_, err = t.awaitNews(ctx, nil)
	}
	t.seats[0], t.seats[1] = t.seats[1], t.seats[0] // the other goes first now
	return err
}

// colyseus is the name of a room type. Each message begins with one of these codes.
type colyseus string

const (
	colyseusJoin  = 10
	colyseusData  = 13
	colyseusState = 14
	colyseusPatch = 15
)

func (s *seat) awaitCode(ctx context.Context, code byte) error {
	_, err := s.await(ctx, func(message []byte) bool { return message[0] == code })
	return err
}

func (c colyseus) seat(ctx context.Context, t *table, _ int) error {
	method := "create/" + string(c)
	for _, s := range t.seats {
		var reserved struct{ RoomID, ProcessID, SessionID string }
		if err := postJSON("http://"+t.addr+"/matchmake/"+method, "{}", &reserved); err != nil {
			return err
		}
		method = "joinById/" + reserved.RoomID
		if err := s.connect(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", t.addr, reserved.ProcessID, reserved.RoomID, reserved.SessionID)); err != nil {
			return err
		}
		err := errors.Join(s.awaitCode(ctx, colyseusJoin), s.conn.WriteMessage(websocket.BinaryMessage, []byte{colyseusJoin}))
		if err == nil && c == "synced" {
			err = s.awaitCode(ctx, colyseusState)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (colyseus) move(_ *table, mover *seat, x, y int) error {
	// MessagePack: "move", then {"x": x, "y": y}.
	return mover.conn.WriteMessage(websocket.BinaryMessage,
		[]byte{colyseusData, 0xa4, 'm', 'o', 'v', 'e', 0x82, 0xa1, 'x', byte(x), 0xa1, 'y', byte(y)})
}

func (c colyseus) shows(_ *seat, message []byte) bool {
	return message[0] == map[colyseus]byte{"plain": colyseusData, "synced": colyseusPatch}[c]
}

func (colyseus) rematch(ctx context.Context, t *table) (err error) {
	for _, s := range t.seats {
		err = errors.Join(err, s.conn.WriteMessage(websocket.BinaryMessage, append([]byte{colyseusData, 0xa7}, "rematch"...)))
	}
	if err == nil {
		_, err = t.awaitNews(ctx, nil)
	}
	return err
}

type relay struct{}

func (relay) seat(ctx context.Context, t *table, index int) error {
	for _, s := range t.seats {
		if err := s.connect(ctx, fmt.Sprintf("ws://%s/%d", t.addr, index)); err != nil {
			return err
		}
	}
	_, err := t.awaitNews(ctx, nil)
	return err
}

func (relay) move(_ *table, mover *seat, x, y int) error { return mover.say(`{"x":%d,"y":%d}`, x, y) }

func (relay) shows(*seat, []byte) bool { return true }

func (relay) rematch(context.Context, *table) error { return nil }
