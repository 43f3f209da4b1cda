package workbench_test

import (
	"strings"
	"testing"
)

func TestStepsNameTheChoicesThatWereMade(t *testing.T) {
	d := open(t, `return { players = 2, play = function(room)
	  local cards = { { name = "Inn" }, { name = "Kiln" }, { name = "Tower" }, { name = "Bank" } }
	  for _ = 1, 4 do
	    local card = room.players[1]:ask({ name = "buy", choices = cards, bot = function() return cards[1] end })
	    for i, other in ipairs(cards) do
	      if other == card then table.remove(cards, i) end
	    end
	  end
	end }`)
	want := func(when, names string) {
		t.Helper()
		var got []string
		for _, step := range d.play().Steps[1:] {
			got = append(got, step.Label)
		}
		equal(t, "the steps "+when, strings.Join(got, " "), names)
	}
	d.answer("2", "2")
	d.must(command{Type: "skip"})
	want("as played", `"Kiln" "Tower" "Inn"`)
	d.edit(`{ name = "Inn" }, { name = "Kiln" }`, `{ name = "Kiln" }, { name = "Inn" }`)
	want("after an edit", `"Kiln" "Tower" "Inn"`)
	d.restartProcess(d.source)
	want("after a restart", `"Kiln" "Tower" "Inn"`)
	d.must(command{Type: "seek", Step: 1})
	want("seen from the past", `"Kiln" "Tower" "Inn"`)
	d.edit("for _ = 1, 4", "for _ = 1, 5")
	want("after an edit in the past", `"Kiln" "Tower" "Inn"`)
	d.answer("3")
	want("of a new line", `"Kiln" "Bank"`)
}
