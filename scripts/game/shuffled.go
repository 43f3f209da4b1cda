package game

import (
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// shuffledLists are those that room:shuffle has put in a secret order. They are held
// weakly: nothing can be taken from one that the rules have dropped.
type shuffledLists []weak.Pointer[lua.LTable]

func (lists *shuffledLists) add(t *lua.LTable) {
	pointer := weak.Make(t)
	if n := len(*lists); n > 0 && (*lists)[n-1] == pointer {
		return
	}
	if len(*lists) == cap(*lists) {
		seen := map[weak.Pointer[lua.LTable]]bool{}
		*lists = slices.DeleteFunc(*lists, func(list weak.Pointer[lua.LTable]) bool {
			gone := seen[list] || list.Value() == nil
			seen[list] = true
			return gone
		})
		*lists = slices.Grow(*lists, len(*lists))
	}
	*lists = append(*lists, pointer)
}

// pile is a shuffled list, with the items that it had at some time.
type pile struct {
	list  *lua.LTable
	items []lua.LValue
}

func (lists shuffledLists) copy() (piles []pile) {
	for _, pointer := range lists {
		if list := pointer.Value(); list != nil {
			piles = append(piles, pile{list, slices.Clone(vm.List(list))})
		}
	}
	return piles
}

// takenFrom says whether any of the lists has lost an item since.
func takenFrom(piles []pile) bool {
	return slices.ContainsFunc(piles, func(p pile) bool {
		kept := 0
		for _, item := range vm.List(p.list) {
			if kept < len(p.items) && item == p.items[kept] {
				kept++
			}
		}
		return kept < len(p.items)
	})
}
