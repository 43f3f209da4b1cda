package halltest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/wire"
)

// Relate posts to a route of friends or blocks, and returns the relation or the code of the refusal.
func (h Hall) Relate(user User, path, otherID string) string {
	h.T.Helper()
	var reply Response
	if list, removes := strings.CutSuffix(path, "/remove"); removes {
		reply = h.HTTP("POST", "/api/"+list+"/"+otherID+"/remove", user.Token, nil)
	} else {
		reply = h.HTTP("POST", "/api/"+path, user.Token, Object{"user_id": otherID})
	}
	if reply.Status != 200 {
		return fmt.Sprint(reply.JSON["code"])
	}
	return fmt.Sprint(reply.JSON["relation"])
}

// People fetches a list of users, and returns their names, with a * for each who is online.
func (h Hall) People(user User, path string) string {
	h.T.Helper()
	var lists map[string][]wire.Contact
	reply := h.HTTP("GET", "/api/"+path, user.Token, nil)
	if json.Unmarshal([]byte(reply.Body), &lists) != nil {
		h.T.Fatal(reply.Body)
	}
	var names []string
	for _, list := range lists {
		for _, contact := range list {
			names = append(names, contact.Name+map[bool]string{true: "*"}[contact.Online])
		}
	}
	return strings.Join(names, " ")
}

// KeepCompany has Ann befriend Bo, block Cy and be challenged by both, in SecretsGame. Its arguments are ShareADevice's.
func KeepCompany(t *testing.T, restart func() Hall, halls ...Hall) {
	hall, far := halls[0], halls[len(halls)-1]
	ann, bo, cy := hall.Guest("Ann"), far.Guest("Bo"), far.Guest("Cy")
	expect := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: got %q, want %q", what, got, want)
		}
	}
	hear := func(c *Client, text string) {
		t.Helper()
		c.Until(text, func() bool { return strings.Contains(c.Transcript(), text) })
	}
	expect("by name", far.People(bo.User, "users?name=+aNN"), "Ann")
	expect("nobody", far.Relate(bo.User, "friends", "no\x00body"), "not_found")
	expect("oneself", far.Relate(bo.User, "blocks", bo.ID), "invalid")
	expect("asking", far.Relate(bo.User, "friends", ann.ID), "sent")
	hear(ann, "Bo wants to be your friend.")
	expect("not yet friends", hall.People(ann.User, "friends")+far.People(bo.User, "friends"), "")
	expect("requests", hall.People(ann.User, "friends?relation=received"), "Bo")
	expect("accepting", hall.Relate(ann.User, "friends", bo.ID), "friend")
	expect("friends", hall.People(ann.User, "friends")+far.People(bo.User, "friends"), "Bo*Ann*")

	daily := Object{"game": "secrets", "turn_seconds": 3600}
	ann.OK("queue", daily)
	expect("blocking", hall.Relate(ann.User, "blocks", cy.ID), "blocked")
	cy.OK("queue", daily)
	cy.OK("chat", Object{"text": "BOO in the hall"})
	expect("asking in vain", far.Relate(cy.User, "friends", ann.ID), "sent")
	cy.OK("challenge", Object{"game": "secrets", "users": []string{ann.ID}})
	ann.Refused("conflict", "challenge", Object{"game": "secrets", "users": []string{cy.ID}})
	duel := bo.OK("challenge", Object{"game": "secrets", "users": []string{ann.ID}, "turn_seconds": 7200})["room_id"]
	hear(bo, "BOO in the hall")
	hear(ann, "Bo challenges you")
	heard := ann.Transcript()

	hall = restart()
	ann, cy = hall.Connect(ann.User), hall.Connect(cy.User)
	bo.Close()
	Eventually(t, "Bo is offline", func() bool { return hall.People(ann.User, "friends") == "Bo" })
	expect("blocks", hall.People(ann.User, "blocks")+"/"+hall.People(cy.User, "blocks"), "Cy/")
	expect("hidden requests", hall.People(ann.User, "friends?relation=received")+"/"+hall.People(cy.User, "friends?relation=sent"), "/Ann")
	if mine := hall.MyGames(ann.User); len(mine.Queues) != 1 || len(mine.Games) != 1 || mine.Games[0].RoomID != duel || mine.Games[0].Challenger != 1 {
		t.Fatalf("Ann has %+v", mine)
	}
	ann.OK("join", Object{"room_id": duel})
	ann.AwaitState("playing")
	cy.OK("watch", Object{"room_id": duel})
	ann.OK("chat", Object{"text": "good luck"})
	hear(cy, "good luck")
	heard += ann.Transcript()
	if strings.Contains(heard, "BOO") || strings.Contains(heard, "Cy ") || strings.Contains(cy.Transcript(), "block") {
		t.Fatalf("Ann was told %s\nand Cy %s", heard, cy.Transcript())
	}

	expect("unblocking", hall.Relate(ann.User, "blocks/remove", cy.ID), "received")
	ann.OK("away", nil)
	hear(ann, "BOO in the hall")
	if mine := hall.MyGames(ann.User); len(mine.Queues) != 0 || len(mine.Games) != 2 {
		t.Fatalf("the queue has not matched them, and Ann has %+v", mine)
	}
	expect("deleting", hall.HTTP("POST", "/api/delete", bo.Token, nil).Body, "{}\n")
	expect("a deleted friend", hall.People(ann.User, "friends")+hall.People(ann.User, "users?name=Bo"), "")
}
