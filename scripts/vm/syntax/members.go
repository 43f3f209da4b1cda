package syntax

import "slices"

// Members lists the keys that a source uses on whatever it calls by a name, as in room.public.score
// or round = { number = 1 }. whole is false if it may use others, as by a computed key or in a function that is given the table.
func Members(source, name string) (keys []string, whole bool) {
	var all tokens
	scan := func() (err error) {
		defer Catch(&err)
		s := scanner{source: source, line: 1}
		for t := s.scan(); t.kind != kindEnd; t = s.scan() {
			all = append(all, t)
		}
		return nil
	}
	whole = scan() == nil
	aliases, declared := []string{name}, map[int]bool{}
	for i, t := range all {
		switch {
		case t.kind == "local":
			aliases = append(aliases, all.aliases(i, name, declared)...)
		case t.kind == kindString && t.value == name:
			whole = false
		case t.kind != kindName || declared[i] || t.text != name && (all.kind(i-1) == "." || !slices.Contains(aliases, t.text)):
		case all.kind(i+1) == "." && all.kind(i+2) == kindName:
			keys = append(keys, all[i+2].text)
		case all.kind(i+1) == "=" && all.kind(i+2) == "{" && all.isOnlyTarget(i):
			written, plain := all.constructorKeys(i + 2)
			keys, whole = append(keys, written...), whole && plain
		default:
			whole = false
		}
	}
	return keys, whole
}

type tokens []token

func (all tokens) kind(i int) string {
	if i < 0 || i >= len(all) {
		return kindEnd
	}
	return all[i].kind
}

// aliases reads a statement such as local shown, n = room.public, 1 for the locals that get
// the field of a name. It marks their tokens, and the field's, as declared.
func (all tokens) aliases(local int, name string, declared map[int]bool) (found []string) {
	var targets []int
	i := local
	for all.kind(i+1) == kindName && (i == local || all.kind(i) == ",") {
		targets, i = append(targets, i+1), i+2
	}
	for before := "="; len(targets) > 0 && all.kind(i) == before && all.kind(i+1) == kindName; before, targets = ",", targets[1:] {
		i += 2
		for all.kind(i) == "." {
			i += 2
		}
		goesOn := slices.Contains([]string{"[", "(", ":", "{", kindString}, all.kind(i))
		if i <= len(all) && all[i-1].text == name && !goesOn {
			found, declared[targets[0]], declared[i-1] = append(found, all[targets[0]].text), true, true
		}
	}
	return found
}

// isOnlyTarget is false of a field that may be one of several in an assignment.
func (all tokens) isOnlyTarget(i int) bool {
	first := i
	for all.kind(first-1) == "." {
		first -= 2
	}
	return first == i || all.kind(first) == kindName && all.kind(first-1) != ","
}

// constructorKeys says too whether all keys are plain names.
func (all tokens) constructorKeys(open int) (keys []string, plain bool) {
	for i, depth := open+1, 1; depth > 0 && i < len(all); i++ {
		beginsField := depth == 1 && slices.Contains([]string{"{", ",", ";"}, all.kind(i-1))
		switch kind := all.kind(i); {
		case kind == "{":
			depth++
		case kind == "}":
			depth--
		case beginsField && kind == "[":
			return keys, false
		case beginsField && all.kind(i+1) == "=":
			keys = append(keys, all[i].text)
		}
	}
	return keys, true
}
