package shape

import (
	"testing"

	"github.com/moonhall/moonhall/internal/stubs"
)

func TestStubsMatchTheShapes(t *testing.T) {
	for name, members := range map[string][]string{
		"Shape": Keys(), "ShapePart": partKeys, "AskStage": stageKeys,
		"PickRange": pickKeys, "NumberRange": numberKeys, "TextLength": textKeys, "CellGrid": cellKeys,
	} {
		stubs.Match(t, name, members...)
	}
}
