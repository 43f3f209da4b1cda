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
	host := t.seats[0]
	created, err := host.request(ctx, `"type":"create","game":%q`, t.match.id)
	if err != nil {
		return err
	}
	for _, guest := range t.seats[1:] {
		_, joinErr := guest.request(ctx, `"type":"join","room_id":%q`, field(created, `"room_id":"`))
		_, readyErr := guest.request(ctx, `"type":"ready","ready":true`)
		err = errors.Join(err, joinErr, readyErr)
	}
	if err := errors.Join(err, host.say(`{"type":"start"}`)); err != nil {
		return err
	}
	_, err = t.awaitNews(ctx, nil)
	return err
}

func (moonhall) move(t *table, mover *seat) error {
	return mover.say(`{"type":"answer","id":%d,"ask":"%s","value":%s}`, t.moves+1, mover.ask, t.answer(mover.card))
}

// answer is the next move as JSON.
func (t *table) answer(card []byte) []byte {
	if t.match == cards {
		return card
	}
	return fmt.Appendf(nil, `{"x":%d,"y":%d}`, script[t.moves][0], script[t.moves][1])
}

func (moonhall) shows(s *seat, message []byte) bool {
	if !bytes.HasPrefix(message, []byte(`{"type":"step"`)) {
		return false
	}
	s.ask, s.card = field(message, `"asks":[{"id":"`), bytes.TrimRight(field(message, `"choices":[{"key":`), ",{}")
	return true
}

func (moonhall) rematch(ctx context.Context, t *table) (err error) {
	for _, s := range t.seats {
		err = errors.Join(err, s.say(`{"type":"rematch"}`))
	}
	if err == nil {
		_, err = t.awaitNews(ctx, nil)
	}
	t.seats = append(t.seats[1:], t.seats[0]) // the next goes first now
	return err
}

// colyseus is the kind of room. Each message begins with one of these codes.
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
	method := "create/" + t.match.id + "_" + string(c)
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

func (colyseus) move(t *table, mover *seat) error {
	// MessagePack: "move", then 0 or {"x": x, "y": y}.
	value := []byte{0}
	if t.match == gomoku {
		value = []byte{0x82, 0xa1, 'x', byte(script[t.moves][0]), 0xa1, 'y', byte(script[t.moves][1])}
	}
	return mover.conn.WriteMessage(websocket.BinaryMessage, append([]byte{colyseusData, 0xa4, 'm', 'o', 'v', 'e'}, value...))
}

func (c colyseus) shows(_ *seat, message []byte) bool {
	if c == "synced" {
		return message[0] == colyseusPatch
	}
	return message[0] == colyseusData && bytes.HasPrefix(message[2:], []byte("moved"))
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

func (relay) move(t *table, mover *seat) error { return mover.say("%s", t.answer([]byte("1"))) }

func (relay) shows(*seat, []byte) bool { return true }

func (relay) rematch(context.Context, *table) error { return nil }
