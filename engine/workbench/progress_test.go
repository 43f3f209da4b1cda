package workbench_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestProgressIsSetAndOutlastsRestartsAndEdits(t *testing.T) {
	d := open(t, `return { players = 1, saves = true, play = function(room)
		local p = room.players[1]
		p.saved.level = (p.saved.level or 0) + 1
		p:ask({ name = "go", choices = { 1 } })
	end }`)
	want := func(began, now string) {
		t.Helper()
		progress := d.play().Saved[0]
		equal(t, "p.saved", string(progress.Began)+" "+string(progress.Now), began+" "+now)
	}
	want("", `{"level":1}`)
	d.refused(command{Type: "restart", Saved: []json.RawMessage{[]byte("3")}}, "saved of seat 1")
	d.must(command{Type: "restart", Saved: []json.RawMessage{[]byte(`{"level": 5}`)}})
	d.must(command{Type: "restart"})
	want(`{"level":5}`, `{"level":6}`)
	d.edit("+ 1", "+ 2")
	d.restartProcess(d.source)
	want(`{"level":5}`, `{"level":7}`)
	test := d.must(command{Type: "save_test"}).Download
	if !strings.Contains(test, "level = 5") || !strings.Contains(test, "test.equal(game:saved(1), { level = 7 })") {
		t.Error(test)
	}
}
