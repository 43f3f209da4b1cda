package shape

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/vm"
)

// What moonhall.placements costs in instructions: for each cell that it reads or returns, and to begin.
const cellInstructions, searchInstructions = 8, 200

// placementSearch is how far a loop over moonhall.placements has got.
type placementSearch struct {
	shape *placeShape
	next  int
}

func (s *placementSearch) Bytes() int {
	const perFreeCell, perSquare = 16, 8 * 16
	return s.shape.Width*s.shape.Height + perFreeCell*len(s.shape.Free) + perSquare*s.shape.squares()
}

// Placements is moonhall.placements, by which a bot weighs every way to lay a piece.
func Placements(L *lua.LState, forms *form.Reader) int {
	var err error
	sandbox := vm.Of(L)
	s := newPlace(forms.Open("the place", L.Get(1), placeKeys, &err), sandbox.Where(L))
	if err != nil {
		sandbox.Raise(L, err)
	}
	sandbox.Charge(L, searchInstructions+s.Width*s.Height/cellInstructions+cellInstructions*(len(s.Free)+s.squares()))
	L.Push(vm.Func(nextPlacement))
	L.Push(sandbox.NewUserData(&placementSearch{shape: s}, form.NoSettings))
	return 2
}

func nextPlacement(L *lua.LState) int {
	data := L.CheckUserData(1)
	search, ok := data.Value.(*placementSearch)
	if !ok {
		L.RaiseError("write: for laid in moonhall.placements(place) do")
	}
	s, from := search.shape, search.next
	at, next, found := s.Next(from)
	vm.Of(L).UserDataChanges(data)
	search.next = next
	vm.Of(L).Charge(L, s.squares()*(cellInstructions+(next-from)/cellInstructions))
	if !found {
		return 0
	}
	L.Push(s.valueOf(at))
	return 1
}
