package tests

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestFriendsBlocksAndChallengesOutlastACrash(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"secrets/game.lua": halltest.SecretsGame}))
	halltest.KeepCompany(t, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}
