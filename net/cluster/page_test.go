package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestTheAdminPageShowsNodesAndTheirRooms(t *testing.T) {
	skipIfShort(t)
	r, _ := embedCluster(t, 2, nil)
	ann, _ := r.tableOn(1, 0, 1, nil)
	tab := browser.Start(t).Tab(r.nodes[1].URL + "/")
	tab.Type("[name=name]", "Ada\r")
	tab.Await(".me", "Ada")
	scalar[bool](r, `UPDATE users SET admin = TRUE WHERE name = 'Ada' RETURNING admin`)
	tab.Reload()
	tab.Click("a", "Admin")
	tab.Press("Nodes")
	tab.Await("tr", "Holds the hall")
	tab.Inspect("admin-nodes")
	tab.Click(`[aria-label="Rooms on node1"]`, "")
	tab.Await("dialog tr", ann.Room.ID)
	tab.Inspect("admin-node-rooms")
}
