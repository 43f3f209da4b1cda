package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/cluster"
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

func TestARoomsTokenFromOneNodePlaysInTheSandboxOfAnother(t *testing.T) {
	skipIfShort(t)
	r, _ := embedCluster(t, 2, func(r *rig, _ *engine.Config, _ *cluster.Settings) {
		halltest.Write(t, r.games+"/tally/client/index.html", `<!doctype html><link rel="icon" href="data:,"><p></p><script type="module">
			import { connect, savedToken } from "../../../sdk/index.js";
			const client = connect("../../../", savedToken("../../../"));
			await client.until(() => client.game);
			await client.chat("from the page");
			await client.request("rooms").catch(({ code }) => (document.querySelector("p").textContent = [origin, code]));
		</script>`)
	})
	ann, bo := r.tableOn(0, 0, 0, nil)
	issued := r.nodes[0].HTTP("POST", "/api/rooms/"+ann.Room.ID+"/token", ann.Token, nil).JSON
	tab := browser.Start(t).Tab(fmt.Sprint(r.nodes[1].URL, "/", issued["path"], "games/", ann.Room.Folder, "/client/#room-token=", issued["token"]))
	tab.Await("p", "null,forbidden")
	bo.Until("the page's chat", func() bool { return strings.Contains(bo.Transcript(), "from the page") })
}
