package layout

import "slices"

// How a layer, or the widgets of a group, are repeated over a number, a list or a table.

// itemRoots are those that each repeat has.
var itemRoots = []string{"it", "key"}

// eachOf returns what the each of a layer or a group leads to.
func (s Scope) eachOf(holder Table) any {
	if path := holder.String("each"); path != "" {
		return s.At(path)
	}
	return holder["each"]
}

// over returns a scope for each item of a value, or so many if it is a number.
func (s Scope) over(value any) (scopes []Scope) {
	times, isCount := value.(float64)
	switch keyed := AsTable(value); {
	case isCount:
		for n := 1.0; n <= min(times, MaxRepeats); n++ {
			scopes = append(scopes, s.With("key", n))
		}
	case keyed != nil:
		for _, key := range SortedKeys(keyed) {
			scopes = append(scopes, s.With("key", key).With("it", keyed[key]))
		}
	case value != false:
		for i, item := range AsList(value) {
			scopes = append(scopes, s.With("key", float64(i+1)).With("it", item))
		}
	}
	return scopes[:min(len(scopes), MaxRepeats)]
}

// Repeats returns a scope for each time that some groups, one inside the other, draw their widgets.
func (s Scope) Repeats(groups ...Table) []Scope {
	scopes := []Scope{s}
	for _, group := range groups {
		if !group.Has("each") {
			continue
		}
		var inner []Scope
		for _, scope := range scopes {
			inner = append(inner, scope.over(scope.eachOf(group))...)
		}
		scopes = inner
	}
	return scopes
}

// repeatedBy lists the groups that repeat a place, from the outermost.
func (p *place) repeatedBy() (groups []Table) {
	for at := range p.outward {
		if at.key == "widgets" && at.parent.isWidget() && AsTable(at.parent.value).Has("each") {
			groups = append(groups, AsTable(at.parent.value))
		}
	}
	slices.Reverse(groups)
	return groups
}

// maxRepeatDepth bounds the widgets that one view can multiply into.
const maxRepeatDepth = 2

func checkGroup(p *place) error {
	if AsTable(p.value).Has("each") && len(p.repeatedBy()) >= maxRepeatDepth {
		return p.failWhole("has each inside %d other widgets that have it, which is too deep; draw the innermost items as cards, or by a face", maxRepeatDepth)
	}
	return nil
}
