package survey

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/layout"
)

// name is something that a layout names.
type name struct {
	kind kind
	// text is the path, the image, the ask or the event, and written the string that holds it.
	text, written string
	// widget is the one whose cards, cells, rows or items it is about.
	widget layout.Table
	// groups are those that repeat it.
	groups []layout.Table
	// paths are those that must be followed to see what it names.
	paths []string
	// site is where it stands in a named face, if it does.
	site layout.Site
}

type kind int

const (
	aPath kind = iota
	aFile
	anAsk
	anEvent
	aControl
	aColor
	// aBoard stands for the images, shapes and colours that its items name for themselves.
	aBoard
)

// barePath is a text that lacks its braces.
var barePath = regexp.MustCompile(`^(public|private|mine|options|result|row|it)\.[^\s{]+$`)

// readLayout notes what a layout names, and what is wrong with it before any game.
func (s *Survey) readLayout(sent json.RawMessage) {
	s.layout = layout.Parse(sent)
	s.widgets = layout.NestedWidgets(s.layout)
	for _, m := range layout.Mentions(s.layout) {
		add := func(kind kind, text string, paths ...string) {
			s.names = append(s.names, name{kind, text, m.Written, m.Widget, m.Groups, paths, m.Site})
		}
		// What is only drawn at times needs no picture for the others. And bots have no names.
		inFace := m.Site.Face != "" // its conditions are followed
		canFill := (inFace || !m.IsOccasional) && !strings.Contains(m.Written, layout.NameFormat)
		switch {
		case m.Role == layout.Ask:
			add(anAsk, m.Written)
		case m.Role == layout.Control:
			add(aControl, m.Written)
		case m.Role == layout.Event:
			add(anEvent, m.Written)
		case m.Role == layout.Board:
			add(aBoard, "", m.Widget.Strings("path")...)
		case m.Role == layout.File && m.Paths == nil:
			s.files[m.Written] = m.Written
		case m.Role == layout.File && canFill:
			add(aFile, m.Written, m.Paths...)
		case m.Role == layout.Color && canFill:
			add(aColor, m.Written, m.Paths...)
		case m.Key == "text" && barePath.MatchString(m.Written):
			message := fmt.Sprintf("the layout's text %q is shown as it is; did you mean %q?", m.Written, "{"+m.Written+"}")
			s.noteFlaws([]layout.Flaw{{Message: message, Word: m.Written}})
		}
		for _, path := range m.Paths {
			if strings.Contains(path, ".") && (inFace || layout.HasViewRoot(path) || layout.Binds(m.Widget, path) || m.Groups != nil && !strings.HasPrefix(path, "event.")) {
				add(aPath, path, path)
			}
		}
	}
}

// scopes lists the drawings in which a name is used: for each seat that makes a
// difference to it, and of each card, cell or row if it is about those.
func (n name) scopes(view *layout.View) (scopes []layout.Scope) {
	paths := n.paths
	ofEach := n.kind != aBoard && slices.ContainsFunc(paths, func(path string) bool { return layout.Binds(n.widget, path) })
	if ofEach {
		paths = slices.Concat(paths, n.widget.Strings("path"))
	}
	for _, scope := range n.repeats(view, paths) {
		if ofEach {
			scopes = append(scopes, scope.Each(n.widget)...)
		} else {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// repeats lists the seatings, once for each time that the groups round a name repeat it.
func (n name) repeats(view *layout.View, paths []string) (scopes []layout.Scope) {
	for _, group := range n.groups {
		paths = append(slices.Clip(paths), group.String("each"))
	}
	for _, scope := range n.seatings(view, paths) {
		scopes = append(scopes, scope.Repeats(n.groups...)...)
	}
	return scopes
}

// seatings lists the pairs of a viewer and a drawn seat that some paths tell apart.
func (n name) seatings(view *layout.View, paths []string) (scopes []layout.Scope) {
	usesMe, usesSeat := slices.ContainsFunc(paths, layout.UsesMe), slices.ContainsFunc(paths, layout.UsesSeat)
	if !usesMe && !usesSeat {
		return []layout.Scope{{View: view, Me: 1, Seat: 1}}
	}
	// A path may lead somewhere only when the two differ. Pictures are not asked of such a
	// pair, as it may never be drawn.
	mayDiffer := usesMe && usesSeat && n.kind == aPath
	for me := 1; me <= len(view.Private); me++ {
		for seat := 1; seat <= len(view.Private); seat++ {
			if seat == me || mayDiffer {
				scopes = append(scopes, layout.Scope{View: view, Me: me, Seat: seat})
			}
		}
	}
	return scopes
}
