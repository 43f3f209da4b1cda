package workbench

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// stepsAround is how many steps are listed on each side of the cursor.
	stepsAround  = 100
	printedLines = 500
)

// State is all that a tab shows.
type State struct {
	GameID string `json:"game_id"`
	// Games holds the newest rules of each game. One that has never loaded has only an id and a title.
	Games    []game.Info `json:"games"`
	Problems []Problem   `json:"problems"`
	Notice   *Notice     `json:"notice"`
	// Assets changes whenever a file in the game's assets does.
	Assets string `json:"assets"`
	// Play is nil until the rules load.
	Play *Play `json:"play"`
}

// Notice says what a reload did. It stands until the next step.
type Notice struct {
	Text    string `json:"text"`
	Warning bool   `json:"warning"`
}

// Play is the game at the cursor.
type Play struct {
	Rules   game.Info       `json:"rules"`
	State   game.State      `json:"state"`
	Seed    int64           `json:"seed"`
	Options json.RawMessage `json:"options"`
	Seats   []game.Seat     `json:"seats"`
	// Viewers holds the watcher, and then each seat.
	Viewers []Viewer `json:"viewers"`

	Cursor int    `json:"cursor"`
	Last   int    `json:"last"`
	Steps  []Step `json:"steps"`
	Clock  Clock  `json:"clock"`
	// Lines are the others that the game has been played along.
	Lines []Line `json:"lines"`

	Waiting []Branch  `json:"waiting"`
	Scopes  []Scope   `json:"scopes"`
	Printed []Printed `json:"printed"`
	// Saved has one for each seat, if the game saves.
	Saved []Progress `json:"saved"`
}

// Viewer is what one client would have been sent.
type Viewer struct {
	// Snapshot is a step of the protocol.
	Snapshot json.RawMessage `json:"snapshot"`
	// Told holds the latest steps that had events.
	Told []StepEvents `json:"told"`
}

// Step is an entry of the journal, or one that is due.
type Step struct {
	Number   int       `json:"number"`
	Kind     game.Kind `json:"kind"`
	AtMillis int64     `json:"at_ms"`
	Seat     int       `json:"seat"`
	Name     string    `json:"name"`
	Value    string    `json:"value"` // as Lua
	Refused  bool      `json:"refused"`
	// Label is Value with the names of its choices, where those are known.
	Label string `json:"label"`
}

// Clock is the game's time, and why it runs or not.
type Clock struct {
	NowMillis     int64 `json:"now_ms"`
	Running       bool  `json:"running"`
	Paused        bool  `json:"paused"`
	WaitForPeople bool  `json:"wait_for_people"`
	AwaitsPerson  bool  `json:"awaits_person"`
	Hurrying      bool  `json:"hurrying"`
	Next          *Step `json:"next"`
}

// Printed is one call of print.
type Printed struct {
	Step int    `json:"step"`
	Text string `json:"text"`
}

// State describes the game as it stands.
func (t *Tab) State() State {
	b := t.bench
	b.mutex.Lock()
	defer b.mutex.Unlock()
	s := t.session
	state := State{GameID: s.id, Games: []game.Info{}, Problems: s.problems(), Notice: s.notice, Assets: s.files.assets}
	for _, id := range b.gameIDs() {
		info := game.Info{ID: id, Title: id}
		if rules := b.versions[id].rules; rules != nil {
			info = rules.Info
		}
		state.Games = append(state.Games, info)
	}
	if s.table == nil {
		return state
	}
	header := s.record.Header
	state.Play = &Play{
		Rules: s.rules().Info, State: s.table.Game.State(), Seed: s.Seed, Options: header.Options, Seats: header.Seats,
		Cursor: s.cursor(), Last: len(s.record.Entries) - 1, Steps: s.steps(), Clock: s.clock(), Lines: s.lines(),
		Waiting: waiting(s.table.Game, t.expanded), Scopes: scopes(s.table.Game, t.expanded), Printed: s.recentlyPrinted(),
		Saved: progressOf(s.table.Game, t.expanded),
	}
	for viewer := range len(header.Seats) + 1 {
		state.Play.Viewers = append(state.Play.Viewers, Viewer{s.table.Game.Snapshot(viewer, state.Play.Clock.NowMillis), s.events.of(viewer)})
	}
	return state
}

func (s *session) steps() (steps []Step) {
	for number := max(0, s.cursor()-stepsAround); number < min(len(s.record.Entries), s.cursor()+stepsAround); number++ {
		step := stepOf(number, s.record.Entries[number])
		step.Label = s.labelsOfLine()[number]
		steps = append(steps, step)
	}
	return steps
}

func stepOf(number int, entry game.Entry) Step {
	step := Step{Number: number, Kind: entry.Kind, AtMillis: entry.At, Seat: entry.Seat, Name: entry.Name, Refused: entry.Refused}
	if entry.Value != nil {
		step.Value = asLua(entry.Value)
	}
	return step
}

func (s *session) clock() Clock {
	clock := Clock{
		NowMillis: s.now(), Running: !s.since.IsZero(), Paused: s.paused(), WaitForPeople: s.WaitForPeople,
		Hurrying: s.hurrying, AwaitsPerson: s.table.AwaitsPerson(),
	}
	if next := s.table.Next(); next.At != game.Never {
		clock.Next = new(stepOf(s.cursor()+1, game.Entry{Input: next}))
	}
	return clock
}

func (s *session) recentlyPrinted() []Printed {
	lines := []Printed{}
	for step := s.cursor(); step >= 0 && len(lines) < printedLines; step-- {
		for _, text := range slices.Backward(s.printed[step]) {
			lines = append(lines, Printed{step, text})
		}
	}
	slices.Reverse(lines)
	return lines
}
