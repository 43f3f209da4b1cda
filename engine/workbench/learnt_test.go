package workbench_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestALearntBotPlaysAlsoAfterARestart(t *testing.T) {
	source := strings.Replace(halltest.Digging, "  return {\n", "  room.public.gems = gems[2]\n  return {\n", 1)
	b := bundle.New("g", map[string][]byte{game.MainFile: []byte(source)})
	b.Model = []byte(halltest.DiggingModel(t))
	d := newDesk(t, "g")
	d.load(b)
	d.Tab = d.bench.Open(d.id)
	d.must(command{Type: "pause"})
	d.must(command{Type: "set_level", Level: 3})
	d.must(command{Type: "set_bots", Bots: []bool{false, true}})

	d.Close()
	d.bench = workbench.New(d.config)
	d.load(b)
	d.Tab = d.bench.Open(d.id)
	d.fastForward()
	equal(t, "the gems", d.public("gems"), any(8.0))
}
