package shape

import (
	"testing"

	"github.com/moonhall/moonhall/internal/stubs"
)

func TestStubsMatchTheShapes(t *testing.T) {
	for name, members := range map[string][]string{
		"Shape": Keys(), "ShapePart": partKeys, "AskStage": stageKeys, "PickRange": pickKeys,
	} {
		stubs.Match(t, name, members...)
	}
	for _, k := range kinds {
		if k.settings != nil {
			stubs.Match(t, stubs.TypeOf(t, "Shape", k.key), k.settings...)
		}
	}
}
