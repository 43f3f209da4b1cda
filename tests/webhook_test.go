package tests

import (
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAWebhookPostOutlastsACrash(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	t.Parallel()
	chat := halltest.StartChatService(t)
	server := halltest.Start(t, "serve", halltest.Games(t, halltest.PostedGame()), "--data", filepath.Join(t.TempDir(), "moonhall.db"), "--push-services", chat.URL)
	halltest.PostAlerts(t, chat, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}
