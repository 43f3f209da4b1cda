package layout_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/layout"
)

func TestTheAreasOfADisplayAndAPhone(t *testing.T) {
	const placed, unplaced, areas = `{"type":"seats","area":"map"}`, `{"type":"seats"}`, `"areas":{"wide":["map"]}`
	for keys, want := range map[string]string{
		areas + `,"display":[` + unplaced + `],"phone":[` + unplaced + `]`: "",
		areas + `,"display":[` + placed + `]`:                              "",
		`"display_areas":["map"],"display":[` + placed + `]`:               "",
		`"display":[` + placed + `]`:                                       "the layout has no display_areas",
		areas + `,"display_areas":["nap"],"display":[` + placed + `]`:      `which display_areas lacks; did you mean "nap"?`,
		`"display_areas":["map"],"display":[` + unplaced + `]`:             "layout.display[1] needs area",
		areas + `,"display":[` + placed + `,` + unplaced + `]`:             "layout.display[2] needs area",
		areas + `,"phone":[` + placed + `]`:                                "one under another",
	} {
		var whole any
		if err := json.Unmarshal([]byte("{"+keys+"}"), &whole); err != nil {
			t.Fatal(err)
		}
		if err := layout.Check(whole); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("{%s} gives %v, want %q", keys, err, want)
		}
	}
}
