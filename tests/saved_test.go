package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestToolsTellOnlyWhatAGameShowedOfAPlayersProgress(t *testing.T) {
	t.Parallel()
	games := halltest.Games(t, map[string]string{"climb/game.lua": `return { players = 1, saves = true, play = function(room)
		local p = room.players[1]
		room.public.level = p.saved.level
		p.saved.level, p.saved.diary = 40 + p:ask({ name = "climb", choices = { 1, 2 } }), ("DIARY"):lower()
		return { level = room.public.level }
	end }`})
	server := halltest.Start(t, "serve", games)
	ann := server.Table(1, object{"game": "climb"})[0]
	ann.Answer(2)
	ann.AwaitState("finished")
	ann.OK("rematch", nil)
	ann.Answer(1)
	ann.AwaitState("finished")

	file := filepath.Join(t.TempDir(), "game.json")
	command(t, true, "Wrote", "replay", ann.Room.GameID, "--data", server.Data, "--export", file)
	if exported := read(t, file); !strings.Contains(exported, `"saved":[{"level":42}]`) {
		t.Error(exported)
	}
	told := ann.Transcript() + command(t, true, `42`, "replay", file, "--seat", "1") + command(t, true, "climb", "replay", ann.Room.GameID, "--data", server.Data) +
		command(t, true, `"games"`, "stats", games+"/climb", "--data", server.Data, "--json")
	if strings.Contains(told, "diary") {
		t.Error(told)
	}

	command(t, true, "each finished", "sim", games+"/climb", "--games", "2", "--saved", `{"level": 7}`)
	halltest.Write(t, file, `{"saved": [{"level": 7}], "inputs": [{"seat": 1, "value": 1}]}`)
	command(t, true, `"public":{"level":7},"saved":[{"diary":"diary","level":41}]`, "run", games+"/climb", "--scenarios", file)
}
