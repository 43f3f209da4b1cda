package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongAVacationOnAPhone(t *testing.T) {
	needFull(t)
	b := browser.Start(t)
	server := halltest.Embed(t, "", patient)
	ada, bo := onPhone(b, server.URL, "Ada"), server.Guest("Bo")
	roomID := bo.OK("create", halltest.Object{"game": "gomoku", "turn_seconds": 3 * 86400})["room_id"].(string)
	ada.Go(server.URL + "/#/account")
	ada.Await(".vacation", "You have 30 d left")
	look(ada, "vacation-none")
	ada.Press("Start vacation")
	ada.Await(".vacation", "You are on vacation")
	look(ada, "vacation-begun")

	ada.Go(server.URL + "/#/room/" + roomID)
	ada.Press("Not now")
	bo.AwaitState("playing")
	bo.Answer(halltest.Object{"x": 8, "y": 8})
	ada.Await(".away", "On vacation: Ada")
	ada.Await(".ask [role=timer]", "3 d")
	look(ada, "vacation-table")
	server.HTTP("POST", "/api/me/vacation", bo.Token, halltest.Object{"active": true})
	ada.Await(".away", "Bo and Ada")
	ada.Go(server.URL + "/#/")
	ada.Await(".yours .away", "Bo and Ada")
	ada.Await(".yours .standing", "Clock stopped")
	look(ada, "vacation-your-games")

	ada.Go(server.URL + "/#/account")
	ada.Press("End vacation")
	ada.Await(".vacation button", "Start vacation")
	ada.Go(server.URL + "/#/")
	ada.Await(".yours .away", "On vacation: Bo,")
	ada.Await(".yours [role=timer]", "2 d 23 h left")
}
