package halltest

import (
	"encoding/json"
	"net/http"

	"github.com/moonhall/moonhall/wire"
)

// Organise makes a tournament, enters players in the order of their seeds, and returns its path in the API.
func (h Hall) Organise(organiser User, plan Object, players ...User) (path string) {
	h.T.Helper()
	path = "/api/tournaments/" + h.Direct(organiser, "/api/tournaments", plan).ID
	for _, player := range players {
		h.Direct(player, path+"/join", nil)
	}
	return path
}

// Direct posts to a route of tournaments, which must succeed.
func (h Hall) Direct(user User, path string, body any) (shown wire.Tournament) {
	h.T.Helper()
	response := h.HTTP("POST", path, user.Token, body)
	if response.Status != http.StatusOK || json.Unmarshal([]byte(response.Body), &shown) != nil {
		h.T.Fatalf("%s: %d %s", path, response.Status, response.Body)
	}
	return shown
}

// Tournament is what a user is shown of one, or nothing if the server refuses.
func (h Hall) Tournament(user User, path string) (shown wire.Tournament) {
	h.T.Helper()
	_ = json.Unmarshal([]byte(h.HTTP("GET", path, user.Token, nil).Body), &shown)
	return shown
}
