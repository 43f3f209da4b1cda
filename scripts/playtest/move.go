package playtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

// Move is one input of a scenario.
type Move struct {
	Seat    int             `json:"seat,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	Pass    bool            `json:"pass,omitempty"`
	Timeout bool            `json:"timeout,omitempty"`
	// Bot lets a bot answer this once.
	Bot bool `json:"bot,omitempty"`
	// Ask says which of the seat's asks those four are for.
	Ask Which `json:"ask,omitzero"`

	Act string `json:"act,omitempty"`
	// Undo takes the seat's latest answer back.
	Undo    bool `json:"undo,omitempty"`
	Leave   bool `json:"leave,omitempty"`
	Offline bool `json:"offline,omitempty"`
	Online  bool `json:"online,omitempty"`
	// Join is the name of a person who takes the seat from a bot.
	Join string `json:"join,omitempty"`
	// Removed says that a Leave was an operator's doing.
	Removed bool `json:"removed,omitempty"`
	// Away says that the player has been offline for a while, and lets a bot stand
	// in After so many seconds, where one may. Back ends that.
	Away  bool    `json:"away,omitempty"`
	After float64 `json:"after,omitempty"`
	Back  bool    `json:"back,omitempty"`
	// Forfeit and Desert are what a long absence of one player, or of all, comes to.
	Forfeit bool `json:"forfeit,omitempty"`
	Desert  bool `json:"desert,omitempty"`

	// Advance is in seconds.
	Advance *float64 `json:"advance,omitempty"`
	// Timer ends the delay, wait or hold that is due first.
	Timer bool   `json:"timer,omitempty"`
	Wake  string `json:"wake,omitempty"`
	// Call is the host call that gets Value as its result, or else Error.
	Call  Which   `json:"call,omitzero"`
	Error *string `json:"error,omitempty"`

	// byBot marks the move of a bot in a recorded game.
	byBot bool
}

// Which picks an open ask or call: the oldest of a name, the one at a place
// from 1, or with neither the oldest of all.
type Which struct {
	Name  string
	Place int
}

// MarshalJSON writes the name or the place.
func (w Which) MarshalJSON() ([]byte, error) {
	if w.Place > 0 {
		return json.Marshal(w.Place)
	}
	return json.Marshal(w.Name)
}

// UnmarshalJSON reads a name or a place.
func (w *Which) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &w.Name) != nil && (json.Unmarshal(text, &w.Place) != nil || w.Place < 1) {
		return errors.New("an ask or a call is picked by its name, or by its place from 1")
	}
	return nil
}

// find returns an index into the names of what is open, or -1.
func (w Which) find(names []string) int {
	for i, name := range names {
		if w == (Which{}) || w.Place == i+1 || w.Name == name {
			return i
		}
	}
	return -1
}

// kinds counts the things that it asks for, which should be one.
func (m Move) kinds() (kinds int) {
	isCall := m.Call != Which{}
	bareValue := m.Value != nil && m.Act == "" && m.Wake == "" && !isCall
	for _, given := range []bool{
		bareValue, m.Pass, m.Timeout, m.Bot, m.Act != "", m.Undo, m.Leave, m.Join != "", m.Offline, m.Online, m.Away, m.Back, m.Forfeit, m.Desert,
		m.Advance != nil, m.Timer, m.Wake != "", isCall,
	} {
		if given {
			kinds++
		}
	}
	return kinds
}

func (m Move) check() error {
	isCall := m.Call != Which{}
	switch {
	case m.kinds() != 1:
		return errors.New("give exactly one of value, pass, timeout, act, undo, advance, bot, leave, join, offline, online, away, back, forfeit, desert, timer, wake and call")
	case m.Error != nil && !isCall:
		return errors.New("error only goes with call")
	case m.Advance != nil:
		return checkSeconds("advance", *m.Advance)
	case m.Removed && !m.Leave:
		return errors.New("removed only goes with leave")
	case m.After != 0 && !m.Away:
		return errors.New("after only goes with away")
	case m.Seat < 1 && !m.Timer && !m.Desert && m.Wake == "" && !isCall:
		return errors.New("seat must be given, from 1")
	}
	return checkSeconds("after", m.After)
}

func checkSeconds(what string, seconds float64) error {
	if !(seconds >= 0 && seconds <= 1e9) {
		return fmt.Errorf("%s must be a number of seconds from 0 to 1e9", what)
	}
	return nil
}

func millis(seconds float64) int64 { return int64(math.Round(seconds * 1000)) }
