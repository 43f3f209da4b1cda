package shape

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/scripts/view"
)

// A choice that is a table is answered by its position, which other rules may give to another.
// So a reload first notes what each such choice was, and then looks for it. The workbench stores the notes.

// choiceMapper is a shape that has choices, or may hold shapes that do.
type choiceMapper interface {
	// mapChoices returns a copy of an answer, in which change has replaced what each list of choices was given.
	mapChoices(answer any, change choiceChange) any
}

type choiceChange func(s *choicesShape, answer any) any

func mapChoices(s Shape, answer any, change choiceChange) any {
	if mapper, ok := s.(choiceMapper); ok {
		return mapper.mapChoices(answer, change)
	}
	return answer
}

func (s *choicesShape) mapChoices(answer any, change choiceChange) any { return change(s, answer) }

func (s *oneOfShape) mapChoices(answer any, change choiceChange) any {
	object, _ := answer.(map[string]any)
	p := s.find(object["key"])
	if p == nil || object["value"] == nil {
		return answer
	}
	return map[string]any{"key": p.Key, "value": mapChoices(p.Shape, object["value"], change)}
}

func (s *fieldsShape) mapChoices(answer any, change choiceChange) any {
	object, ok := answer.(map[string]any)
	if !ok {
		return answer
	}
	object = maps.Clone(object)
	for _, p := range s.Parts {
		if object[p.Key] != nil {
			object[p.Key] = mapChoices(p.Shape, object[p.Key], change)
		}
	}
	return object
}

func (s *stagedShape) mapChoices(answer any, change choiceChange) any {
	items, ok := answer.([]any)
	if !ok {
		return answer
	}
	items, current := slices.Clone(items), Shape(s)
	for i := 0; i < len(items) && current != nil; i++ {
		here, _ := unstage(current)
		given := items[i]
		items[i] = mapChoices(here, given, change)
		if isMeaning(given) {
			given = items[i]
		}
		current = shapeAfter(current, given)
	}
	return items
}

// mapKeys changes the one key of an answer, or each that it picks.
func mapKeys(answer any, change func(key any) any) any {
	picked, isPick := answer.([]any)
	if !isPick {
		return change(answer)
	}
	changed := make([]any, len(picked))
	for i, key := range picked {
		changed[i] = change(key)
	}
	return changed
}

// The members of the object that stands for a position.
const (
	// signsKey lists sets of traits, the surest first. Each set told the choice from all that were unlike it.
	signsKey = "#signs"
	// twinKey counts the equal choices that stood before it.
	twinKey = "#twin"
	// plainKey holds a choice that was answered as itself. A table beside it would make that a position.
	plainKey = "#plain"
)

func isMeaning(answer any) bool {
	object, _ := answer.(map[string]any)
	return object[signsKey] != nil || object[plainKey] != nil
}

// Meaning returns an answer in which each choice is replaced by a note of what it was, or nil if
// it has none. A hidden choice was taken by its position, and keeps it.
func Meaning(s Shape, answer any) any {
	found := false
	meaning := mapChoices(s, answer, func(s *choicesShape, answer any) any {
		return mapKeys(answer, func(key any) any {
			index := s.find(key, nil)
			if index < 0 || s.hidden {
				return key
			}
			found = true
			if s.choices[index].shown == nil {
				return map[string]any{plainKey: key}
			}
			return describe(s.traits(), index)
		})
	})
	if !found {
		return nil
	}
	return meaning
}

var errChoiceGone = errors.New("what was chosen is no longer among the choices (a table that changes is known by its id, key, name or label)")

// AnswerFor turns a Meaning into an answer to another shape, without checking it.
func AnswerFor(s Shape, meaning any) (answer any, err error) {
	answer = mapChoices(s, meaning, func(s *choicesShape, meaning any) any {
		used := make([]bool, len(s.choices))
		return mapKeys(meaning, func(key any) any {
			if !isMeaning(key) {
				return key
			}
			described, index := key.(map[string]any), -1
			switch plain := described[plainKey]; {
			case s.hidden:
			case plain == nil:
				index = recognize(s.traits(), described, used)
			case len(s.choices) == 0 || s.choices[0].shown == nil:
				return plain
			default:
				index = s.findShown(plain, used)
			}
			if index < 0 {
				err = errChoiceGone
				return nil
			}
			used[index] = true
			return s.nth(index)
		})
	})
	return answer, err
}

func (s *choicesShape) findShown(plain any, used []bool) int {
	for i, c := range s.choices {
		if scalarToWire(c.shown) == plain && !used[i] {
			return i
		}
	}
	return -1
}

// traits has a digest of each member of a choice. A sign has "" for one that the choice lacked.
type traits map[string]string

// These traits are no members.
const wholeTrait, valueTrait, labelTrait = "#whole", "#value", "#label"

// nameTraits say which thing a table is, and not what it is like. The first group that it has counts.
var nameTraits = [][]string{{"id", "key", "name"}, {labelTrait, "label", "title"}}

func (s *choicesShape) traits() []traits {
	short := func(d view.Digest) string { return strconv.FormatUint(uint64(d), 36) }
	all := make([]traits, len(s.choices))
	for i, c := range s.choices {
		value := view.NewDigest().Node(cmp.Or(c.shown, c.key))
		all[i] = traits{wholeTrait: short(value.Text(c.label))}
		if !c.label.IsEmpty() {
			all[i][labelTrait] = short(view.NewDigest().Text(c.label))
		}
		table, isTable := c.shown.(*view.Table)
		if !isTable {
			all[i][valueTrait] = short(value)
			continue
		}
		table.Map(func(key string, member view.Node) view.Node {
			if key == "" { // a list is one trait
				all[i][valueTrait] = short(value)
			} else {
				all[i][key] = short(view.NewDigest().Node(member))
			}
			return member
		})
	}
	return all
}

func (t traits) only(keep func(key string) bool) traits {
	kept := maps.Clone(t)
	maps.DeleteFunc(kept, func(key, _ string) bool { return !keep(key) })
	return kept
}

func (t traits) has(sign traits) bool {
	for key, digest := range sign {
		if t[key] != digest {
			return false
		}
	}
	return true
}

func describe(all []traits, index int) map[string]any {
	chosen := all[index]
	signs := []traits{{wholeTrait: chosen[wholeTrait]}}
	for _, names := range nameTraits {
		if name := chosen.only(func(key string) bool { return slices.Contains(names, key) }); len(name) > 0 {
			signs = append(signs, sharpened(name, chosen, all))
			break
		}
	}
	if members := chosen.only(func(key string) bool { return key != wholeTrait && key != labelTrait }); len(members) > 0 {
		signs = append(signs, sharpened(members, chosen, all))
	}
	twins := 0
	for _, other := range all[:index] {
		if other.has(signs[0]) {
			twins++
		}
	}
	return map[string]any{signsKey: signs, twinKey: twins}
}

// sharpened adds to a sign whatever tells the chosen from the others that have it too.
func sharpened(sign, chosen traits, all []traits) traits {
	sharp := maps.Clone(sign)
	for _, other := range all {
		if !other.has(sign) {
			continue
		}
		for _, either := range []traits{chosen, other} {
			for key := range either {
				if key != wholeTrait && chosen[key] != other[key] {
					sharp[key] = chosen[key]
				}
			}
		}
	}
	return sharp
}

// recognize takes a description as it is read from JSON. It returns -1 if no choice fits, or unlike ones do.
func recognize(all []traits, described map[string]any, used []bool) int {
	signs, _ := described[signsKey].([]any)
	twin, _ := described[twinKey].(float64)
	for _, written := range signs {
		members, _ := written.(map[string]any)
		sign := traits{}
		for key, digest := range members {
			sign[key], _ = digest.(string)
		}
		var fitting []int
		for i, candidate := range all {
			if candidate.has(sign) {
				fitting = append(fitting, i)
			}
		}
		if len(fitting) == 0 || slices.ContainsFunc(fitting, func(i int) bool { return all[i][wholeTrait] != all[fitting[0]][wholeTrait] }) {
			continue
		}
		for _, i := range slices.Concat(fitting[min(max(int(twin), 0), len(fitting)):], fitting) {
			if !used[i] {
				return i
			}
		}
	}
	return -1
}
