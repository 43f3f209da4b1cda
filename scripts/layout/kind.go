package layout

import "slices"

// kind says what a value in a layout may be. It is a table with known keys, a list, a table
// keyed by names, a choice between kinds, or a single value.
type kind struct {
	// name is that of its class or alias in the stubs, and doc the comment on that.
	name, doc string
	// stubTypes are the Lua types of a single value.
	stubTypes []string

	// check looks at the value itself. What is inside it is checked by its own kind.
	check func(*place) error
	// checkDrawn looks at a string that the rules gave while the game ran.
	checkDrawn func(key, word string) error

	keys []key
	// needs holds the required keys; of "a|b", either.
	needs []string
	// item is the kind of a list's items, and entry that of the values in a table keyed by names.
	item, entry *kind
	// choose picks the alternative that a value is meant to be, or nil.
	choose       func(value any) *kind
	alternatives []*kind

	// role is what the value names, and entryRole what the names of its entries do.
	role, entryRole Role
	// paths finds those in a string.
	paths func(string) []string
	// isTranslated says that players read the value.
	isTranslated bool
	// roots are those that paths in the value may begin with, besides the usual ones.
	roots []string
	// isForEvents says that the value is drawn only while an event is shown.
	isForEvents bool
	// each is set for a widget that draws cards, cells or rows.
	each repeater
}

type key struct {
	name string
	kind *kind
	// doc is a line for the stubs. In a widget, it follows the widget's type and a colon.
	doc string
}

// Role is what a value in a layout names or stands for.
type Role int

// The roles. Most values have none.
const (
	_ Role = iota
	File
	Color
	Ask
	Event
	Board
	Control
)

func listOf(item *kind) *kind { return &kind{item: item, check: checkList} }

// byName is a table whose keys the designer chooses. Errors say that they are the names of what.
func byName(what string, role Role, entry *kind) *kind {
	return &kind{entry: entry, entryRole: role, check: func(p *place) error {
		if !IsTable(p.value) || hasItems(p.value) {
			return p.mustBe("a table keyed by the names of " + what)
		}
		return nil
	}}
}

func byEvent(entry *kind) *kind { return byName("events", Event, entry) }

// either is the first kind for a value that passes the test, and the second for any other.
func either(test func(any) bool, first, second *kind) *kind {
	return &kind{alternatives: []*kind{first, second}, choose: func(value any) *kind {
		if test(value) {
			return first
		}
		return second
	}}
}

// These return a changed copy.

func (k kind) named(name, doc string) *kind {
	k.name, k.doc = name, doc
	return &k
}

func (k kind) inStubs(types ...string) *kind {
	k.name, k.stubTypes = "", types
	return &k
}

func (k kind) translated() *kind {
	k.isTranslated = true
	return &k
}

func (k kind) withRoots(roots ...string) *kind {
	k.roots = roots
	return &k
}

func (k kind) duringEvents() *kind {
	k.isForEvents = true
	return &k
}

// chosenFor returns the alternative that a value is meant to be, or else k itself.
func (k *kind) chosenFor(value any) *kind {
	if k.choose == nil {
		return k
	}
	if chosen := k.choose(value); chosen != nil {
		return chosen.chosenFor(value)
	}
	return k
}

func (k *kind) keyNames() []string {
	names := make([]string, len(k.keys))
	for i, key := range k.keys {
		names[i] = key.name
	}
	slices.Sort(names)
	return names
}

// kindOf returns nil for a key that a table of this kind cannot have.
func (k *kind) kindOf(name string) *kind {
	for _, key := range k.keys {
		if key.name == name {
			return key.kind
		}
	}
	return k.entry
}
