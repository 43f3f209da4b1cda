package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestModerationOutlastsACrash(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve")
	halltest.Moderate(t, server.Data, func() halltest.Hall {
		server.Kill()
		server.Restart()
		return server.Hall
	}, server.Hall)
}

func TestARestoreKeepsWhatModeratorsDid(t *testing.T) {
	t.Parallel()
	server := halltest.Start(t, "serve")
	ann, troll := server.Guest("Ann"), server.Guest("Troll")
	troll.OK("chat", object{"text": "an insult"})
	troll.OK("chat", object{"text": "harmless"})
	backup := filepath.Join(t.TempDir(), "backup.db")
	command(t, true, "", "backup", backup, "--data", server.Data)
	mo, spammer := server.Staff("Mo", server.Data, "--moderator"), server.Guest("Spammer")
	server.Expect(200, ann.User, "reports", object{"user_id": troll.ID, "reason": "rude"})
	server.Expect(200, mo, "admin/users/"+troll.ID+"/remove_line", object{"line_id": server.Reports(mo, "")[0].Chat[0].LineID})
	server.Expect(200, mo, "admin/users/"+troll.ID+"/mute", object{"minutes": 5})
	server.Expect(200, mo, "admin/users/"+spammer.ID+"/ban", nil)
	server.Stop()
	command(t, true, "", "restore", backup, "--data", server.Data)
	server.Restart()

	if reports := server.Reports(mo, ""); len(reports) != 1 || len(reports[0].Chat) != 2 {
		t.Errorf("%+v", reports)
	}
	if seen := server.Connect(ann.User).Transcript(); strings.Contains(seen, "insult") || !strings.Contains(seen, "harmless") {
		t.Error(seen)
	}
	server.Connect(troll.User).Refused("forbidden", "chat", object{"text": "again"})
	server.Guest("Back").Refused("forbidden", "chat", object{"text": "again"})
}
