// Package survey watches games for mistakes that do not end them: a path or name in the layout
// that never matches anything, or a bot whose answer had to be replaced by a random one.
package survey

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Survey is what has been seen in some games of one set of rules.
type Survey struct {
	rules   *game.Rules
	layout  layout.Table
	widgets []layout.Nested
	names   []name
	// buttons are those with faces in the step that is being observed.
	buttons []button
	views   views

	// reached has, by the index of a name, how far its path has ever led.
	reached map[int]reach
	// asked holds the names of asks and actions, also with each key of their parts.
	asked, sent map[string]bool
	// files has the text that led to each file, or "" for one that the rules named.
	files    map[string]string
	flaws    map[layout.Flaw]bool
	warnings map[vm.Position]string
	// found has the names that a Search has come to, and mentions counts the steps that might have.
	found    map[int]bool
	mentions map[int]uint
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
	s := (&Survey{rules: rules}).Blank()
	s.readLayout(rules.Info.Layout)
	return s
}

// Blank returns a survey to Merge into this one, without reading the layout again. Any goroutine may call it.
func (s *Survey) Blank() *Survey {
	return &Survey{
		rules: s.rules, layout: s.layout, widgets: s.widgets, names: s.names, reached: map[int]reach{},
		asked: map[string]bool{}, sent: map[string]bool{}, files: map[string]string{}, flaws: map[layout.Flaw]bool{},
		warnings: map[vm.Position]string{}, found: map[int]bool{}, mentions: map[int]uint{},
	}
}

// Observe takes in the step that a game has just run.
func (s *Survey) Observe(g *game.Game, out game.Output) {
	s.NoteWarnings(out)
	s.observe(g, framesOf(g), func(int) bool { return true })
}

func framesOf(g *game.Game) (frames [][]byte) {
	for seat := range g.Header().Seats {
		frames = append(frames, g.Frame(seat+1))
	}
	return frames
}

// observe follows the names that are wanted, by their index.
func (s *Survey) observe(g *game.Game, frames [][]byte, wanted func(int) bool) {
	s.buttons = nil
	for i, frame := range frames {
		s.readFrame(i+1, frame)
	}
	if len(s.names) == 0 {
		return
	}
	view := s.views.read(g)
	if view == nil {
		return
	}
	inFaces := s.drawFaces(view)
	for i, n := range s.names {
		if n.kind == anAsk || n.kind == anEvent || n.kind == aControl || n.kind == aPath && s.leads(i) || !wanted(i) {
			continue
		}
		scopes := inFaces[n.site]
		if n.site.Face == "" {
			scopes = n.scopes(view)
		}
		for _, scope := range scopes {
			switch n.kind {
			case aPath:
				s.notePath(i, scope)
			case aFile:
				s.noteFile(scope.Text(n.text), n.text)
			case aColor:
				s.noteFlaws(layout.InspectColor(scope.Text(n.text)))
			case aBoard:
				s.noteItems(scope.Items(n.widget))
			}
		}
	}
}

func (s *Survey) noteItems(items []layout.Table) {
	s.noteFlaws(layout.InspectPlaces(items))
	for _, item := range items {
		files, flaws := layout.InspectItem(s.layout, item)
		for _, file := range files {
			s.noteFile(file, "")
		}
		s.noteFlaws(flaws)
	}
}

func (s *Survey) noteFlaws(flaws []layout.Flaw) {
	for _, flaw := range flaws {
		s.flaws[flaw] = true
	}
}

// NoteWarnings is the part of Observe that costs nothing.
func (s *Survey) NoteWarnings(out game.Output) {
	for _, warning := range Warnings(out) {
		keepFirst(s.warnings, warning.Position, warning.Message)
	}
}

// Warnings lists the mistakes of the rules that a step got over.
func Warnings(out game.Output) (warnings []vm.Warning) {
	for _, mistake := range []*vm.Error{out.Illegal, out.Forgiven} {
		if mistake != nil {
			warnings = append(warnings, vm.Warning{Position: mistake.Position, Message: mistake.Message})
		}
	}
	return warnings
}

func keepFirst[K comparable](known map[K]string, key K, text string) {
	if _, has := known[key]; !has {
		known[key] = text
	}
}

func (s *Survey) leads(i int) bool { return s.reached[i].depth == strings.Count(s.names[i].text, ".") }

func (s *Survey) notePath(i int, at layout.Scope) {
	path := s.names[i].text
	value, depth := at.Follow(path)
	known := s.reached[i]
	if depth == strings.Count(path, ".") {
		s.reached[i] = reach{depth: depth, keys: map[string]bool{}}
		return
	}
	now := reach{depth: depth, keys: map[string]bool{}}
	for key := range layout.AsTable(value) {
		now.keys[key] = true
	}
	root, keys, _ := strings.Cut(path, ".")
	other := map[string]string{"public": "private.", "private": "public.", "mine": "public."}[root]
	for seat := 1; other != "" && seat <= len(at.View.Private); seat++ {
		at.Me, at.Seat = seat, seat
		if at.At(other+keys) != nil {
			now.elsewhere = other + keys
		}
	}
	s.reached[i] = known.with(now)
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

func (s *Survey) noteFile(file, source string) {
	if file != "" {
		keepFirst(s.files, file, source)
	}
}

func (s *Survey) readFrame(seat int, frame []byte) {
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
		s.findButtons(seat, name, nil, offer)
	}
}

// readShape notes the keys of an ask's parts and stages, and the pictures of its choices.
func (s *Survey) readShape(ask string, shape any) {
	object := layout.AsTable(shape)
	if key, isText := object["key"].(string); isText {
		s.asked[ask+"."+key] = true
	}
	s.noteFile(object.String("image"), "")
	for key, inner := range object {
		if key == "data" || key == "value" { // the rules' own
			continue
		}
		for _, item := range layout.AsList(inner) {
			s.readShape(ask, item)
		}
	}
}

// Merge adds what another survey of the same rules has seen.
func (s *Survey) Merge(other *Survey) {
	for i, reached := range other.reached {
		s.reached[i] = s.reached[i].with(reached)
	}
	maps.Copy(s.found, other.found)
	maps.Copy(s.asked, other.asked)
	maps.Copy(s.sent, other.sent)
	maps.Copy(s.flaws, other.flaws)
	for file, source := range other.files {
		keepFirst(s.files, file, source)
	}
	for at, message := range other.warnings {
		keepFirst(s.warnings, at, message)
	}
}
