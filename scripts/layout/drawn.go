package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Checks of what the rules give the page to draw while a game runs.

// Flaw is something that the page cannot draw as it was meant, and a word to find it by in the source.
type Flaw struct{ Message, Word string }

// InspectItem returns the files that an item in the view names, and its flaws.
func InspectItem(layout, item Table) (files []string, flaws []Flaw) {
	for _, key := range boardItem.keys {
		word := item.String(key.name)
		k := key.kind.chosenFor(item[key.name])
		if k.role == File && word != "" {
			files = append(files, word)
		}
		flaws = append(flaws, k.inspect(key.name, word)...)
	}
	if name, names := item.String("icon"), iconNames(layout); name != "" && !slices.Contains(names, name) {
		flaws = append(flaws, Flaw{cannotDraw("icon", name, suggestWord(name, names)).Error(), name})
	}
	// Any other key may be the designer's own, and so may face in a layout that has none.
	if name, faces := item.String("face"), layout.Table("faces"); name != "" && faces != nil && !faces.Has(name) {
		flaws = append(flaws, Flaw{cannotDraw("face", name, suggestWord(name, SortedKeys(faces))).Error(), name})
	}
	isNoPoint := func(point any) bool { return !isNumber(member(point, "x")) || !isNumber(member(point, "y")) }
	if points, _ := item["points"].([]any); item["shape"] == "line" && !item.Has("x") && slices.ContainsFunc(points, isNoPoint) {
		flaws = append(flaws, Flaw{"each of a line's points must be { x =, y = }", "points"})
	}
	if item.Has("colour") && !item.Has("color") {
		flaws = append(flaws, Flaw{`an item of a board has the key "colour"; did you mean "color"?`, "colour"})
	}
	return files, flaws
}

// InspectPlaces returns a flaw for each item of a board that is at one that is not there.
func InspectPlaces(items []Table) (flaws []Flaw) {
	_, strays := Placed(items)
	for _, item := range strays {
		at := Read(item["at"])
		flaws = append(flaws, Flaw{fmt.Sprintf("an item is at %.40q, but no item of its board has that id and a place of its own", at), at})
	}
	return flaws
}

// InspectColor returns the flaw, if any, of what a colour's text was filled in to.
func InspectColor(word string) []Flaw { return fixedColor.inspect("color", word) }

func (k *kind) inspect(key, word string) []Flaw {
	if k.checkDrawn == nil || word == "" {
		return nil
	}
	if err := k.checkDrawn(key, word); err != nil {
		return []Flaw{{err.Error(), word}}
	}
	return nil
}

func cannotDraw(what, word, advice string) error {
	return fmt.Errorf("the page cannot draw the %s %.40q; %s", what, word, advice)
}

func checkDrawnColor(_, word string) error {
	if seat, _ := strconv.Atoi(word); seat >= 1 || IsHexColor(word) || slices.Contains(namedColors, strings.ToLower(word)) {
		return nil
	}
	return cannotDraw("color", word, suggestWord(word, colorForms))
}

func checkOutline(_, word string) error {
	if strings.HasPrefix(strings.ToUpper(strings.TrimSpace(word)), "M") {
		return nil
	}
	return cannotDraw("outline", word, `an SVG path begins with M, as in "M0 0 H4 V3 H0 Z"`)
}
