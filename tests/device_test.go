package tests

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestASharedDeviceOutlastsACrash(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"secrets/game.lua": halltest.SecretsGame}))
	halltest.ShareADevice(t, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}
