package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAWebhookPostOutlastsTheHolder(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	t.Parallel()
	chat, r := halltest.StartChatService(t), newRig(t)
	r.games = halltest.Games(t, halltest.PostedGame())
	r.start(2, shortLease, "--push-services", chat.URL)
	halltest.PostAlerts(t, chat, func() halltest.Hall {
		holder := r.holder()
		r.nodes[holder].Kill()
		return r.nodes[1-holder].Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}
