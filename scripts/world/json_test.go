package world_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/scripts/world"
)

func TestPlainValuesAreReadAsAnyOthers(t *testing.T) {
	for _, raw := range []string{
		`1`, `0`, `-0`, `07`, `+7`, `1_0`, `12 `, `1e3`, `1.5`, `2147483647`, `2147483648`, `9007199254740993`, `1x`,
		`""`, `"`, `"a b"`, `"a`, `"a"b"`, `"a","b"`, `"a\"`, `"a\nb"`, "\"a\nb\"", `"é"`, "\"\xff\"", `"<&>"`, `null`,
	} {
		var want any
		wantErr := json.Unmarshal([]byte(raw), &want)
		got, err := world.ParseJSON([]byte(raw))
		if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
			t.Errorf("%q gives %#v and %v, not %#v and %v", raw, got, err, want, wantErr)
		}
	}
}
