package layout

import (
	"fmt"
	"iter"
	"maps"
	"slices"
)

// place is a value in a layout, with the kind that the schema gives it.
type place struct {
	value any
	// declared is the kind that the schema names, and kind the alternative that the value is.
	declared, kind *kind
	parent         *place
	// key is the parent's for it. An item of a list has a position, from 1, instead.
	key      string
	position int
}

func (p *place) child(key string, position int, value any, declared *kind) *place {
	return &place{value: value, declared: declared, kind: declared.chosenFor(value), parent: p, key: key, position: position}
}

// walk yields a layout and all in it that the schema knows, each table before its
// content, and that in the order of its keys.
func walk(layout any) iter.Seq[*place] {
	return func(yield func(*place) bool) {
		top := place{value: layout, declared: wholeLayout, kind: wholeLayout, key: "layout"}
		top.visit(yield)
	}
}

func (p *place) visit(yield func(*place) bool) (goOn bool) {
	if !yield(p) {
		return false
	}
	if list, isList := p.value.([]any); isList && p.kind.item != nil {
		for i, item := range list {
			if !p.child("", i+1, item, p.kind.item).visit(yield) {
				return false
			}
		}
	}
	table := AsTable(p.value)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if inner := p.kind.kindOf(key); inner != nil && !p.child(key, 0, table[key], inner).visit(yield) {
			return false
		}
	}
	return true
}

// outward yields a place, and then each that holds it.
func (p *place) outward(yield func(*place) bool) {
	for at := p; at != nil && yield(at); {
		at = at.parent
	}
}

// label is its key, or a position such as "[1]".
func (p *place) label() string {
	if p.position > 0 {
		return fmt.Sprintf("[%d]", p.position)
	}
	return p.key
}

// fullName is such as "layout.widgets[1].face".
func (p *place) fullName() string {
	switch {
	case p.parent == nil:
		return p.key
	case p.position > 0:
		return p.parent.fullName() + p.label()
	}
	return p.parent.fullName() + "." + p.key
}

// layout is the whole that a place is in.
func (p *place) layout() (whole Table) {
	for at := range p.outward {
		whole = AsTable(at.value)
	}
	return whole
}

// site is the zero Site outside the layout's faces.
func (p *place) site() (site Site) {
	for at := range p.outward {
		switch at.kind.name {
		case "FaceLayer":
			site.Layer, site.IsInside = at.position, !slices.Contains([]string{"when", "path", "each"}, p.key)
		case "Face":
			site.Face = at.key
		}
	}
	return site
}

func (p *place) isWidget() bool { return p.declared == widget }

func (p *place) isForEvents() bool {
	for at := range p.outward {
		if at.declared.isForEvents {
			return true
		}
	}
	return false
}

// roots lists those that a path may begin with here.
func (p *place) roots() (roots []string) {
	for at := range p.outward {
		roots = append(roots, at.declared.roots...)
	}
	if p.repeatedBy() != nil {
		roots = append(roots, itemRoots...)
	}
	roots = append(roots, viewRoots...)
	if p.isForEvents() {
		roots = append(roots, eventRoot)
	}
	return roots
}

// Widgets lists all the widgets of a layout, however deep, but for those that only events show.
func Widgets(layout Table) (all []Table) {
	for _, nested := range NestedWidgets(layout) {
		all = append(all, nested.Widget)
	}
	return all
}

// Nested is a widget, with the groups that repeat it.
type Nested struct {
	Widget Table
	Groups []Table
}

// NestedWidgets lists the same as Widgets.
func NestedWidgets(layout Table) (all []Nested) {
	for p := range walk(map[string]any(layout)) {
		if p.isWidget() && !p.isForEvents() {
			all = append(all, Nested{AsTable(p.value), p.repeatedBy()})
		}
	}
	return all
}

// Mention is a value of a layout that players read, or that names something outside it.
type Mention struct {
	Role Role
	// Key is the one that holds it, and Written the value if that is a string.
	Key, Written string
	// Paths are those in it.
	Paths        []string
	IsTranslated bool
	// Widget is the nearest that holds it, or nil.
	Widget Table
	// Groups are those that repeat it, from the outermost.
	Groups []Table
	// Site is where it stands in a named face, if it does.
	Site Site
	// IsOccasional says that it is drawn only under a condition, or during an event.
	IsOccasional bool
}

// Mentions lists them in the order of the layout.
func Mentions(layout Table) (mentions []Mention) {
	for p := range walk(map[string]any(layout)) {
		if p.parent != nil && p.parent.kind.entryRole != 0 {
			mentions = append(mentions, Mention{Role: p.parent.kind.entryRole, Written: p.key})
		}
		if p.kind.role != 0 || p.kind.paths != nil || p.declared.isTranslated {
			mentions = append(mentions, p.mention())
		}
	}
	return mentions
}

func (p *place) mention() Mention {
	m := Mention{Role: p.kind.role, Key: p.key, Groups: p.repeatedBy(), Site: p.site(), IsTranslated: p.declared.isTranslated, IsOccasional: p.isForEvents()}
	m.Written, _ = p.value.(string)
	if p.kind.paths != nil {
		m.Paths = p.kind.paths(m.Written)
	}
	for at := range p.outward {
		table := AsTable(at.value)
		if at.isWidget() && m.Widget == nil {
			m.Widget = table
		}
		m.IsOccasional = m.IsOccasional || at.kind.keys != nil && table.Has("when")
	}
	return m
}
