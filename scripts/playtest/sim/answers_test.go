package sim

import (
	"strings"
	"testing"
)

func TestTheReportSaysWhoAnswered(t *testing.T) {
	rules := inline(t, `a:ask({ name = "own", choices = { 1, 2 }, bot = function() return 1 end })
for _ = 1, 3 do b:ask({ name = "open", choices = { 1, 2 } }) end`)
	for want, config := range map[string]Config{
		"Answered by bot functions (25.0%), chance (75.0%). moonhall train learns": {Games: 4},
		"Answered by chance (100.0%). moonhall train learns":                       {Games: 4, NoBotFunctions: true},
		"Answered by chance (100.0%).\n":                                           {Games: 4, Levels: []int{0}},
	} {
		if text := run(t, rules, config).Text(); !strings.HasPrefix(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
