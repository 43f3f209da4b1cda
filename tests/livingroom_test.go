package tests

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestADisplayAndALatecomerOutlastACrash(t *testing.T) {
	t.Parallel()
	games := halltest.Games(t, map[string]string{"party/game.lua": halltest.PartyGame})
	server := halltest.Start(t, "serve", games)
	halltest.PlayInALivingRoom(t, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}
