package shape

import (
	"iter"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// searchDraws is how many random answers a search begins with. It is stored data.
const searchDraws = 20

// Search yields random answers, and then up to limit of the shape's in order.
func Search(s Shape, random *vm.Random, limit int) iter.Seq[any] {
	return func(yield func(any) bool) {
		for range searchDraws {
			if !yield(s.Draw(random)) {
				return
			}
		}
		s.Each(func(answer any) bool {
			limit--
			return yield(answer) && limit > 0
		})
	}
}

// Distinct yields each answer once, as JSON. It takes them in order and at random by
// turns, for a caller who can afford few, and whom neither way alone would serve.
func Distinct(s Shape, random *vm.Random) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		seen := map[string]bool{}
		offer := func(answer any) bool {
			value := world.Marshal(answer)
			repeated := seen[string(value)]
			seen[string(value)] = true
			return repeated || yield(value)
		}
		s.Each(func(answer any) bool { return offer(answer) && offer(s.Draw(random)) })
	}
}
