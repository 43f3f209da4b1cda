package policy

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
)

// These bound the work of one look at a view.
const (
	maxViewFeatures = 600
	maxDepth        = 5
	// A longer list only counts by its length.
	maxItems = 24
)

// sight is what a seat makes of its view.
type sight struct {
	seat, players int
	features      []feature
	// These are looked up for the options that point at them.
	mentions []mention
	sums     []mention
	grids    []grid
	boards   []board
	tracks   []part
	seated   []seatedPart
	figures  []figure
	leads    []lead
}

// part is a table of the view.
type part struct {
	path  name
	table *view.Table
}

// seatedPart has a value for each seat.
type seatedPart struct {
	path   name
	values []view.Node
}

// mention says that a word comes with an amount in the view, as "wood" does in goods = { wood = 3 }.
type mention struct {
	word, path name
	amount     float32
}

// spot is where in the view a value stands.
type spot struct {
	path   name
	depth  int
	weight float32
	public bool
	// inList says that it belongs to one of many things, and ofRival to another seat.
	inList, ofRival bool
}

func (at spot) into(key string) spot {
	at.path, at.depth = at.path.String(key), at.depth+1
	return at
}

func (s *sight) look(situation *Situation) {
	*s = sight{situation.Seat, situation.Players, s.features[:0], s.mentions[:0], s.sums, s.grids[:0], s.boards[:0], s.tracks[:0], s.seated[:0], s.figures[:0], s.leads[:0]}
	s.note(named("always"), 1)
	s.note(named("players").Int(s.players), 1)
	s.note(named("seat").Int(s.players).Int(s.seat), 0.5)
	s.note(named("ask").String(situation.Name), 1)
	s.number(named("asked"), float32(situation.Asked), 1)
	eachWord(situation.Prompt, func(position int, word string) {
		s.note(named("prompt").String(situation.Name).Int(position).String(word), 0.3)
		if number, err := strconv.Atoi(word); err == nil {
			s.noteFigure(named("prompt").Int(position), amountOf(lua.LNumber(number)))
		}
	})
	s.read(spot{path: named("data").String(situation.Name), weight: 1}, situation.Data)
	s.read(spot{path: named("private"), weight: 1}, situation.Private)
	s.read(spot{path: named("public"), weight: 1, public: true}, situation.Public)
}

func (s *sight) note(n name, value float32) {
	if value != 0 {
		s.features = append(s.features, viewFeature(n, value))
	}
}

// number is noted at several scales, as nothing says whether 10 is much.
func (s *sight) number(n name, x, weight float32) {
	s.note(n.Int(bucket(x)), weight*0.3)
	s.note(n.Word(1<<40), weight*squash(x, 3))
	s.note(n.Word(2<<40), weight*squash(x, 20))
	if abs(x) > 40 {
		s.note(n.Word(3<<40), weight*squash(x, 400))
	}
}

// bucket keeps small numbers apart, and lumps large ones.
func bucket(x float32) int {
	const exact = 8
	size := float64(abs(x))
	if size > exact {
		size = exact + 3*math.Log2(size/exact)
	}
	return int(math.Copysign(math.Round(size), float64(x)))
}

// wordOf is the name of a string, a text or a boolean.
func wordOf(node view.Node) (word string, ok bool) {
	switch node.(type) {
	case lua.LString, text.Text, lua.LBool:
		return node.String(), true
	}
	return "", false
}

// The ways in which a number can be a seat.
const (
	noSeat = iota
	ownSeat
	otherSeat
)

// whose reads a number as a seat, which is how a view holds a player.
func (s *sight) whose(node view.Node) int {
	switch number, _ := node.(lua.LNumber); {
	case number == lua.LNumber(s.seat):
		return ownSeat
	case number >= 1 && number <= lua.LNumber(s.players) && number == lua.LNumber(int(number)):
		return otherSeat
	}
	return noSeat
}

func (s *sight) read(at spot, node view.Node) {
	switch node := node.(type) {
	case *view.Table:
		if node.Len() > 0 && at.depth < maxDepth {
			s.readTable(at, node)
		}
	case lua.LNumber:
		if len(s.features) > maxViewFeatures {
			return
		}
		if at.inList {
			s.note(at.path.Int(bucket(amountOf(node))), at.weight)
		} else {
			s.number(at.path, amountOf(node), at.weight)
			s.noteFigure(at.path, amountOf(node))
		}
		if at.public && at.depth <= 2 && s.whose(node) == ownSeat {
			s.note(at.path.Word(4<<40), at.weight)
		}
	default:
		if word, ok := wordOf(node); ok && len(s.features) <= maxViewFeatures {
			s.note(at.path.String(word), at.weight*0.3)
			s.mention(at, word, 1)
		}
	}
}

func (s *sight) mention(at spot, word string, amount float32) {
	if !at.ofRival && len(s.mentions) < maxViewFeatures {
		s.mentions = append(s.mentions, mention{named(word), at.path, amount})
	}
}

func (s *sight) readTable(at spot, table *view.Table) {
	if width := gridWidth(table); width > 0 {
		if !at.ofRival {
			s.grids = append(s.grids, grid{part: part{at.path, table}, width: width, height: table.Len()})
		}
		return
	}
	if isBoard(table) {
		s.readBoard(at, table)
		return
	}
	if values := s.bySeat(at, table); values != nil {
		s.readSeats(at, values)
	} else if table.IsObject() && table.Len() <= maxItems {
		s.readObject(at, table)
	} else {
		s.readList(at, table)
	}
}

func (s *sight) readObject(at spot, object *view.Table) {
	var count lua.LNumber
	numbers := 0
	for i := range object.Len() {
		key, value := object.At(i)
		s.read(at.into(key), value)
		if number, ok := value.(lua.LNumber); ok {
			count, numbers = number, numbers+1
			if !at.inList {
				s.mention(at, key, amountOf(number))
			}
		}
	}
	// In { good = "wood", count = 3 }, the number is an amount of the word.
	for i := 0; i < object.Len() && numbers == 1 && object.Len() <= 3 && at.inList; i++ {
		_, value := object.At(i)
		if word, ok := value.(lua.LString); ok {
			s.mention(at, string(word), amountOf(count))
			s.note(at.path.String(string(word)).Word(6<<40), squash(amountOf(count), 3))
			s.note(at.path.String(string(word)).Int(bucket(amountOf(count))), at.weight)
		}
	}
}

func (s *sight) readList(at spot, list *view.Table) {
	if !at.inList {
		s.number(at.path.Word(5<<40), float32(list.Len()), at.weight)
	}
	_, first := list.At(0)
	_, ofTables := first.(*view.Table)
	isTrack := !ofTables && !list.IsObject() && !at.inList
	if isTrack {
		s.tracks = append(s.tracks, part{at.path, list})
	}
	if list.Len() > maxItems || at.ofRival && ofTables {
		return
	}
	item := at.into("")
	item.inList, item.weight = true, at.weight*0.5
	if at.public && ofTables {
		item.weight *= 0.3
	}
	for i := range list.Len() {
		_, value := list.At(i)
		s.read(item, value)
		if isTrack {
			s.note(at.path.Int(i).Int(int(s.mark(value))), item.weight)
		}
	}
}

// bySeat returns the values of a table that seems to have one for each seat, or nil.
func (s *sight) bySeat(at spot, table *view.Table) []view.Node {
	if !at.public || at.inList || at.depth == 0 || at.depth > 2 || table.Len() != s.players {
		return nil
	}
	values := make([]view.Node, s.players)
	for i := range values {
		key, value := table.At(i)
		seat := i + 1
		if table.IsObject() {
			seat, _ = strconv.Atoi(key)
		}
		if seat < 1 || seat > s.players {
			return nil
		}
		values[seat-1] = value
	}
	return values
}

// readSeats names each seat by what it is to this one, so that what is learnt in one serves in all.
func (s *sight) readSeats(at spot, values []view.Node) {
	s.seated = append(s.seated, seatedPart{at.path, values})
	at.public = false
	own, rival := at.into("own"), at.into("rival")
	rival.ofRival, rival.weight = true, at.weight/float32(max(1, s.players-1))
	s.read(own, values[s.seat-1])
	for i, value := range values {
		if i != s.seat-1 {
			s.read(rival, value)
		}
	}
	s.readLead(at.into("lead"), values)
}

// readLead notes how far each of the seat's numbers is ahead of the highest of the others.
func (s *sight) readLead(at spot, values []view.Node) {
	own, isTable := values[s.seat-1].(*view.Table)
	if isTable && own.IsObject() {
		members := make([]view.Node, len(values))
		for i := 0; i < own.Len() && own.Len() <= maxItems && at.depth < maxDepth; i++ {
			key, _ := own.At(i)
			for seat, value := range values {
				members[seat] = nil
				if table, ok := value.(*view.Table); ok {
					members[seat] = table.Get(key)
				}
			}
			s.readLead(at.into(key), members)
		}
		return
	}
	mine, ok := sizeOf(values[s.seat-1])
	best, mean := float32(math.Inf(-1)), float32(0)
	for i, value := range values {
		if size, counts := sizeOf(value); counts && i != s.seat-1 {
			best, mean = max(best, size), mean+size/float32(s.players-1)
		}
	}
	if ok && best > -math.MaxFloat32 {
		s.number(at.path, mine-best, at.weight)
		s.leads = append(s.leads, lead{at.path, mine - mean})
	}
}

// amountOf is safe to add up.
func amountOf(number lua.LNumber) float32 { return float32(max(-1e12, min(number, 1e12))) }

// sizeOf is a number, or the length of a list.
func sizeOf(node view.Node) (float32, bool) {
	switch node := node.(type) {
	case lua.LNumber:
		return amountOf(node), true
	case *view.Table:
		return float32(node.Len()), true
	}
	return 0, false
}

const maxWords = 16

// eachWord visits the runs of letters and digits of a text, if there are several.
func eachWord(words string, visit func(position int, word string)) {
	for start, end, position := 0, 0, 0; end <= len(words) && position < maxWords; end++ {
		if end < len(words) && (words[end] >= 'A' || words[end] >= '0' && words[end] <= '9') {
			continue
		}
		if end > start && end-start < len(words) {
			visit(position, words[start:end])
			position++
		}
		start = end + 1
	}
}
