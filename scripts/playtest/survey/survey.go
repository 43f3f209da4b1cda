// Package survey watches games for the slips that fail nothing: what a layout
// names in vain, and bots whose answers a draw had to replace.
package survey

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Survey is what has been seen in some games of one set of rules.
type Survey struct {
	rules *game.Rules
	names []name
	views views

	// reached has, by the index of a name, how far its path has ever led.
	reached map[int]reach
	// asked holds the names of asks and actions, also with each key of their parts.
	asked, sent map[string]bool
	// files has the text that led to each file, or "" for one that the rules named.
	files map[string]string
	flaws map[flaw]bool
	slips map[vm.Position]string
}

type reach struct {
	depth int
	// keys are those that the path could have gone on by.
	keys map[string]bool
	// elsewhere is the path under another root, if that led somewhere.
	elsewhere string
}

// New begins a survey of no games.
func New(rules *game.Rules) *Survey {
	s := &Survey{
		rules: rules, names: namesIn(rules.Info.Layout), reached: map[int]reach{},
		asked: map[string]bool{}, sent: map[string]bool{}, files: map[string]string{}, flaws: map[flaw]bool{},
		slips: map[vm.Position]string{},
	}
	for _, n := range s.names {
		if n.kind == aFile && !placeholder.MatchString(n.text) {
			s.files[n.text] = n.text
		}
		if n.kind == aBarePath {
			s.flaws[flaw{fmt.Sprintf("the layout's text %q is shown as it is; did you mean %q?", n.text, "{"+n.text+"}"), n.text}] = true
		}
	}
	return s
}

// Observe takes in the step that a game has just run.
func (s *Survey) Observe(g *game.Game, out game.Output) {
	s.NoteSlips(out)
	for seat := range g.Header().Seats {
		s.readFrame(g.Frame(seat + 1))
	}
	if len(s.names) == 0 || !s.views.read(g) {
		return
	}
	for i, n := range s.names {
		if n.kind == anAsk || n.kind == anEvent || n.kind == aPath && s.leads(i) || n.kind == aFile && s.files[n.text] == n.text {
			continue
		}
		for _, scope := range s.views.scopes(n) {
			switch n.kind {
			case aPath:
				s.notePath(i, scope)
			case aFile:
				s.noteFile(scope.fill(n.text), n.text)
			case aColor:
				s.noteLook("color", scope.fill(n.text))
			case itemLooks:
				s.noteItem(scope.item)
			}
		}
	}
}

// NoteSlips is the part of Observe that costs nothing.
func (s *Survey) NoteSlips(out game.Output) {
	for _, slip := range Slips(out) {
		keepFirst(s.slips, slip.Position, slip.Message)
	}
}

// Slips lists the mistakes of the rules that a step got over.
func Slips(out game.Output) (slips []vm.Warning) {
	for _, mistake := range []*vm.Error{out.Illegal, out.Forgiven} {
		if mistake != nil {
			slips = append(slips, vm.Warning{Position: mistake.Position, Message: mistake.Message})
		}
	}
	return slips
}

func keepFirst[K comparable](known map[K]string, key K, text string) {
	if _, has := known[key]; !has {
		known[key] = text
	}
}

func (s *Survey) leads(i int) bool { return s.reached[i].depth == strings.Count(s.names[i].text, ".") }

func (s *Survey) notePath(i int, at scope) {
	path := s.names[i].text
	value, depth := at.follow(path)
	now := reach{depth: depth, keys: map[string]bool{}}
	object, _ := value.(map[string]any)
	for key := range object {
		now.keys[key] = true
	}
	root, keys, _ := strings.Cut(path, ".")
	other := map[string]string{"public": "private.", "private": "public.", "mine": "public."}[root]
	for at.seat = 1; other != "" && at.seat <= len(at.private); at.seat++ {
		if at.lookUp(other+keys) != nil {
			now.elsewhere = other + keys
		}
	}
	s.reached[i] = s.reached[i].with(now)
}

func (r reach) with(other reach) reach {
	if other.depth > r.depth || other.depth == r.depth && r.keys == nil {
		r.depth, r.keys = other.depth, map[string]bool{}
	}
	if other.depth == r.depth {
		maps.Copy(r.keys, other.keys)
	}
	r.elsewhere = max(r.elsewhere, other.elsewhere)
	return r
}

func (s *Survey) noteFile(file any, source string) {
	if text, _ := file.(string); text != "" {
		keepFirst(s.files, text, source)
	}
}

func (s *Survey) readFrame(frame []byte) {
	if !slices.ContainsFunc([]string{`"asks":[{`, `"actions":[{`, `"events":[{`}, func(list string) bool { return bytes.Contains(frame, []byte(list)) }) {
		return
	}
	var step struct {
		Asks, Actions []map[string]any
		Events        []struct{ Name string }
	}
	_ = json.Unmarshal(frame, &step) // the game wrote it
	for _, event := range step.Events {
		s.sent[event.Name] = true
	}
	for _, offer := range slices.Concat(step.Asks, step.Actions) {
		name, _ := offer["name"].(string)
		s.asked[name] = true
		s.readShape(name, offer)
	}
}

// readShape notes the keys of an ask's parts and stages, and the pictures of its choices.
func (s *Survey) readShape(ask string, shape any) {
	object, _ := shape.(map[string]any)
	if key, isText := object["key"].(string); isText {
		s.asked[ask+"."+key] = true
	}
	s.noteFile(object["image"], "")
	for key, inner := range object {
		if key == "data" || key == "value" { // the rules' own
			continue
		}
		for _, item := range listed(inner) {
			s.readShape(ask, item)
		}
	}
}

// Merge adds what another survey of the same rules has seen.
func (s *Survey) Merge(other *Survey) {
	for i, reached := range other.reached {
		s.reached[i] = s.reached[i].with(reached)
	}
	maps.Copy(s.asked, other.asked)
	maps.Copy(s.sent, other.sent)
	maps.Copy(s.flaws, other.flaws)
	for file, source := range other.files {
		keepFirst(s.files, file, source)
	}
	for at, message := range other.slips {
		keepFirst(s.slips, at, message)
	}
}
