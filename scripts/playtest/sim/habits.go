package sim

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// AskTimes is how long people took over the asks of one name.
type AskTimes struct {
	Ask string `json:"ask"`
	// Daily says that these are of daily games, which are counted apart.
	Daily    bool `json:"daily,omitempty"`
	Replies  int  `json:"replies"`
	Timeouts int  `json:"timeouts"`
	// Seconds is of the replies.
	Seconds Spread `json:"seconds"`
}

// Departures counts the people who left at one place, or went offline there and never came back.
type Departures struct {
	// Ask was open for them, or with Waiting for someone else. It is "" if none was open.
	Ask     string `json:"ask"`
	Waiting bool   `json:"waiting"`
	People  int    `json:"people"`
	// Moves is how many the game had had.
	Moves Spread `json:"moves"`
}

// habits follows one game, and notes how long its people took and where they left.
type habits struct {
	daily bool
	moves int
	// openedAt has the game time at which each ask that waits for a reply began to.
	openedAt map[askID]int64
	seconds  map[string][]float64
	timeouts map[string]int
	// gone is by seat.
	gone map[int]departure
}

type askID struct{ seat, id int }

type place struct {
	ask     string
	waiting bool
}

type departure struct {
	place
	moves int
}

func newHabits(header game.Header) *habits {
	return &habits{daily: header.TurnSeconds > 0, seconds: map[string][]float64{}, timeouts: map[string]int{}, gone: map[int]departure{}}
}

// note takes an entry before its step.
func (h *habits) note(g *game.Game, entry game.Entry) {
	openedAt, open := h.openedAt[askID{entry.Seat, entry.ID}]
	if entry.Undone() || entry.Refused || entry.Kind.IsReply() && !open {
		return
	}
	if entry.Kind.IsReply() {
		h.moves++
	}
	_, gone := h.gone[entry.Seat]
	switch {
	case entry.Kind == game.Answer || entry.Kind == game.Pass:
		h.seconds[entry.Name] = append(h.seconds[entry.Name], float64(entry.At-openedAt)/1000)
	case entry.Kind == game.Timeout:
		h.timeouts[entry.Name]++
	case entry.Kind == game.Back, entry.Kind == game.Leave && entry.ID == game.LeaveRemoved:
		delete(h.gone, entry.Seat)
	case gone:
	// In a daily game everyone is offline most of the time.
	case entry.Kind == game.Leave, entry.Kind == game.Forfeit, entry.Kind == game.Away && !h.daily:
		h.gone[entry.Seat] = departure{placeOf(g, entry.Seat), h.moves}
	case entry.Kind == game.Desert && h.daily:
		for _, turn := range g.Turns() {
			h.gone[turn.Seat] = departure{placeOf(g, turn.Seat), h.moves}
		}
	}
}

func placeOf(g *game.Game, seat int) place {
	asks := g.Asks()
	if index := slices.IndexFunc(asks, func(ask game.OpenAsk) bool { return ask.Seat == seat }); index >= 0 {
		return place{ask: asks[index].Name}
	} else if len(asks) > 0 {
		return place{ask: asks[0].Name, waiting: true}
	}
	return place{waiting: true}
}

// watchAsks follows each step.
func (h *habits) watchAsks(g *game.Game) {
	open := map[askID]int64{}
	for _, ask := range g.Asks() {
		id := askID{ask.Seat, ask.ID}
		at, known := h.openedAt[id]
		if !known {
			at = g.Now()
		}
		open[id] = at
	}
	h.openedAt = open
}

// habitCounts adds up the habits of games.
type habitCounts struct {
	asks       map[askKind]*askCount
	departures map[place][]float64
}

type askKind struct {
	name  string
	daily bool
}

type askCount struct {
	seconds  []float64
	timeouts int
}

func newHabitCounts() habitCounts {
	return habitCounts{asks: map[askKind]*askCount{}, departures: map[place][]float64{}}
}

func (c habitCounts) add(h *habits) {
	if h == nil {
		return
	}
	of := func(name string) *askCount {
		kind := askKind{name, h.daily}
		c.asks[kind] = cmp.Or(c.asks[kind], &askCount{})
		return c.asks[kind]
	}
	for name, seconds := range h.seconds {
		count := of(name)
		count.seconds = append(count.seconds, seconds...)
	}
	for name, timeouts := range h.timeouts {
		of(name).timeouts += timeouts
	}
	for _, left := range h.gone {
		c.departures[left.place] = append(c.departures[left.place], float64(left.moves))
	}
}

// summarize lists the slowest asks first, and the commonest departures.
func (c habitCounts) summarize() ([]AskTimes, []Departures) {
	asks, departures := []AskTimes{}, []Departures{}
	for kind, count := range c.asks {
		asks = append(asks, AskTimes{kind.name, kind.daily, len(count.seconds), count.timeouts, spreadOf(count.seconds)})
	}
	slices.SortFunc(asks, func(a, b AskTimes) int {
		return cmp.Or(cmp.Compare(b.Seconds.Median, a.Seconds.Median), cmp.Compare(a.Title(), b.Title()))
	})
	for at, moves := range c.departures {
		departures = append(departures, Departures{at.ask, at.waiting, len(moves), spreadOf(moves)})
	}
	slices.SortFunc(departures, func(a, b Departures) int { return cmp.Or(b.People-a.People, cmp.Compare(a.Place(), b.Place())) })
	return asks, departures
}
