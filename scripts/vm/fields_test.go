package vm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// Stored games depend on the order of fields, which was gopher-lua's own.
func TestFieldsKeepTheOrderThatGopherLuaGivesThem(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		ours, stock := NewTable(0, 0), NewTable(0, 0)
		spread := 1 + random.IntN(2*maxScannedKeys)
		anyKey := func() lua.LValue {
			n := random.IntN(spread)
			return []lua.LValue{lua.LString(fmt.Sprint("k", n)), lua.LNumber(-n), lua.LBool(n > 0)}[random.IntN(3)]
		}
		for step := range 150 {
			key, value := anyKey(), lua.LValue(lua.LNumber(step))
			if random.IntN(4) == 0 {
				value = lua.LNil
			}
			Set(ours, key, value)
			stock.RawSetH(key, value) //nolint:forbidigo // the reference
			if got, want := mirrorOf(ours).keys, mirrorOf(stock).keys; !slices.Equal(got, want) || ours.RawGetH(key) != value {
				t.Fatalf("seed %d: after %v = %v the keys are %v, not %v", seed, key, value, got, want)
			}
			if sought := anyKey(); random.IntN(20) == 0 {
				if got, want := mirrorOf(ours).placeOf(sought), slices.Index(mirrorOf(stock).keys, sought); got != want {
					t.Fatalf("seed %d: %v is at %d, not %d", seed, sought, got, want)
				}
			}
		}
	}
}
