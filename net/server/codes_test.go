package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestOnlyWrongCodesCountAgainstAnAddress(t *testing.T) {
	games := halltest.Games(t, map[string]string{"party/game.lua": halltest.PartyGame})
	hall := halltest.Embed(t, games, func(_ *engine.Config, s *server.Settings) {
		s.CodeRate, s.SharedURL = server.Rate{Count: 2, Period: time.Hour}, "http://192.168.1.20:8080/"
	})
	tv, ann := hall.Guest("TV"), hall.Guest("Ann")
	tv.OK("create", object{"game": "party", "display": true})
	right, wrong := object{"code": tv.Room.Code}, object{"code": "AAAA"}
	for range 3 {
		ann.OK("join", right)
	}
	ann.Refused("not_found", "join", wrong)
	ann.Refused("not_found", "watch", wrong)
	bo := hall.Guest("Bo")
	bo.Refused("rate_limited", "join", right)
	bo.OK("join", object{"room_id": tv.Room.ID}) // as the QR code does

	invitation := hall.HTTP("GET", "/api/rooms/"+tv.Room.ID+"/invitation?page="+hall.URL, tv.Token, nil).Body
	if !strings.Contains(invitation, `"link":"http://192.168.1.20:8080/#/room/`+tv.Room.ID) || !strings.Contains(invitation, `"qr":["1111111`) {
		t.Error(invitation)
	}
}
