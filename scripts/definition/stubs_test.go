package definition

import (
	"testing"

	"github.com/moonhall/moonhall/internal/stubs"
)

func TestStubsMatchTheDefinition(t *testing.T) {
	stubs.Match(t, "Game", gameKeys...)
	stubs.Match(t, "PlayerRange", playersKeys...)
}
