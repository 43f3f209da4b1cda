package survey

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Finding is a warning, at the line of the rules that made it.
type Finding struct {
	vm.Warning
	// Asset is the file in assets/ that is needed. The finding holds only while that is missing.
	Asset string
	// Unsure says that no game came to it, although the rules may have a way to.
	Unsure bool
}

// Findings lists what the games so far have shown, in the order of the source.
// Pass them through Missing.
func (s *Survey) Findings() (found []Finding) {
	words := s.rules.Program().Mentions()
	add := func(f Finding, near ...string) {
		for _, text := range near {
			if places := words[text]; f.File == "" && len(places) > 0 {
				f.Position = likeliest(places, words)
			}
		}
		if f.File == "" {
			f.Position = s.roughPlace(near, words)
		}
		f.Position = cmp.Or(f.Position, vm.Position{File: game.MainFile, Line: 1})
		if !slices.Contains(found, f) {
			found = append(found, f)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(s.files)) {
		message := fmt.Sprintf("there is no file %q", "assets/"+file)
		if source := s.files[file]; source != file && source != "" {
			message += fmt.Sprintf(", which %q led to", source)
		}
		add(Finding{Warning: vm.Warning{Message: message}, Asset: file}, s.files[file], file)
	}
	for i, n := range s.names {
		switch {
		case !s.isMissing(i):
		case n.kind == aPath && (n.site.Face != "" || n.groups != nil) && s.reached[i].keys == nil: // that layer or repeat was never drawn
		case n.kind == aPath:
			add(s.deadPath(n.text, s.reached[i], words), n.written)
		case n.kind == anAsk || n.kind == aControl:
			add(s.deadName(n, "ask", "asked", s.asked, words), n.written)
		case n.kind == anEvent:
			add(s.deadName(n, "event", "sent", s.sent, words), n.written)
		}
	}
	for f := range s.flaws {
		add(Finding{Warning: vm.Warning{Message: f.Message}}, f.Word)
	}
	for at, message := range s.warnings {
		add(Finding{Warning: vm.Warning{Position: at, Message: message}})
	}
	slices.SortFunc(found, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return found
}

// isMissing says whether a name is of a path, an ask or an event that no game has come to.
func (s *Survey) isMissing(i int) bool {
	switch n := s.names[i]; {
	case s.found[i]:
		return false
	case n.kind == aPath:
		return !s.leads(i)
	case n.kind == anEvent:
		return !s.sent[n.text]
	case n.kind == aControl:
		return !s.wasAsked(n.text) && !s.hadPart(n.text)
	default:
		return n.kind == anAsk && !s.wasAsked(n.text)
	}
}

// likeliest prefers a place in the file that holds the widgets.
func likeliest(places []vm.Position, words map[string][]vm.Position) vm.Position {
	inLayout := func(at vm.Position) bool {
		return slices.ContainsFunc(words["widgets"], func(layout vm.Position) bool { return layout.File == at.File })
	}
	return places[max(0, slices.IndexFunc(places, inLayout))]
}

// Missing drops the findings whose file is in a game's folder.
func Missing(found []Finding, folder fs.FS) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool {
		if f.Asset == "" {
			return false
		}
		_, _, err := bundle.FindPublic(folder, "assets/"+f.Asset)
		return err == nil
	})
}

func (s *Survey) wasAsked(name string) bool {
	ask, parts, _ := strings.Cut(name, ".")
	return s.asked[name] || parts != "" && !slices.ContainsFunc(strings.Split(parts, "."), func(part string) bool { return !s.asked[ask+"."+part] })
}

// hadPart says whether any ask had a part with a key.
func (s *Survey) hadPart(key string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(s.asked)), func(name string) bool { return strings.HasSuffix(name, "."+key) })
}

// inData says whether a data file has a word, which the rules may then make a name of.
func (s *Survey) inData(word string) bool {
	file, _ := s.rules.Bundle.FindInData(word)
	return file != ""
}

func (s *Survey) deadPath(path string, reached reach, words map[string][]vm.Position) Finding {
	keys := strings.Split(path, ".")
	unwritten := func(key string) bool {
		_, notANumber := strconv.Atoi(key)
		builtIn := key[0] == '$' || keys[0] == "result" && (key == "winners" || key == "reason")
		return notANumber != nil && !builtIn && words[key] == nil && !s.inData(key)
	}
	sure := slices.ContainsFunc(keys[1+reached.depth:], unwritten) || reached.elsewhere != "" || keys[0] == "options" && reached.keys != nil
	sure = sure || s.neverWritten(keys[:2+reached.depth])
	meant := reached.elsewhere
	if near := spelling.Nearest(keys[1+reached.depth], slices.Sorted(maps.Keys(reached.keys))); near != "" && meant == "" && sure {
		keys[1+reached.depth] = near
		meant = strings.Join(keys, ".")
	}
	return finding(fmt.Sprintf("the layout's path %q never led anywhere", path), meant, sure)
}

func (s *Survey) deadName(n name, noun, verb string, seen map[string]bool, words map[string][]vm.Position) Finding {
	own := 0 // of the mentions, those in the layout itself
	for _, other := range s.names {
		if other.kind == n.kind && other.text == n.text {
			own++
		}
	}
	unwritten := func(word string) bool { return words[word] == nil && !s.inData(word) }
	sure := len(words[n.text]) <= own && !s.inData(n.text) && (!strings.Contains(n.text, ".") || slices.ContainsFunc(strings.Split(n.text, "."), unwritten))
	meant := ""
	if sure {
		meant = spelling.Nearest(n.text, slices.Sorted(maps.Keys(seen)))
	}
	return finding(fmt.Sprintf("the layout names the %s %q, which was never %s", noun, n.text, verb), meant, sure)
}

func finding(message, meant string, sure bool) Finding {
	if meant != "" {
		message += fmt.Sprintf("; did you mean %q?", meant)
	}
	return Finding{Warning: vm.Warning{Message: message}, Unsure: !sure}
}
