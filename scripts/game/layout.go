package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// layoutRule checks the value of a key that is given.
type layoutRule func(f form, key string)

// layoutPart is a kind of table in a layout.
type layoutPart struct {
	rules map[string]layoutRule
	// needs holds the required keys; of "a|b", either.
	needs []string
}

func (p layoutPart) keys() []string { return slices.Sorted(maps.Keys(p.rules)) }

var (
	layoutScenes = []string{"plain", "wood", "felt", "day", "night", "arcane"}
	widgetSize   = oneWordOf("small", "medium", "large")

	layoutTop = layoutPart{rules: map[string]layoutRule{
		"widgets": listOf(checkWidget), "scene": checkScene, "cover": checkCover, "sounds": byEvent(checkSound), "show": byEvent(checkShow),
	}}
	layoutPiece = layoutPart{needs: []string{"value"}, rules: map[string]layoutRule{
		"value": func(form, string) {}, "label": checkString, "text": checkString, "color": checkColor, "image": checkImage,
	}}
	layoutFace = layoutPart{rules: map[string]layoutRule{
		"title": checkCardText, "text": checkCardText, "corner": checkCardText, "count": checkCardText, "kind": checkCardText,
		"image": imageWith(cardRoots), "color": colorWith(cardRoots),
	}}
	layoutCellFace = layoutPart{rules: map[string]layoutRule{
		"text": checkCellText, "label": checkCellText, "turn": checkCellText, "image": imageWith(cellRoots),
		"color": colorWith(cellRoots), "stone": colorWith(cellRoots),
	}}
	layoutCellNames = layoutPart{needs: []string{"columns", "rows"}, rules: map[string]layoutRule{
		"columns": listOf(checkStringOrNumber), "rows": listOf(checkStringOrNumber),
	}}
	layoutMark = layoutPart{needs: []string{"path", "color"}, rules: map[string]layoutRule{
		"path": checkPath, "color": checkColor, "label": checkText,
	}}
	layoutColumn = layoutPart{needs: []string{"text"}, rules: map[string]layoutRule{
		"label": checkText, "text": checkRowText, "color": colorWith(rowRoots),
	}}
	// widgetTypes is filled by init, as widgets hold widgets.
	widgetTypes map[string]layoutPart
)

func init() {
	type rules = map[string]layoutRule
	widgets, askNames := listOf(checkWidget), listOf(checkString)
	widget := func(own rules, needs ...string) layoutPart {
		own["type"], own["when"] = checkString, checkCondition
		return layoutPart{own, needs}
	}
	group := widget(rules{"widgets": widgets, "label": checkText, "panel": checkFlag, "fold": checkText}, "widgets")
	widgetTypes = map[string]layoutPart{
		"row": group, "column": group,
		"banner": widget(rules{"text": checkText, "detail": checkText, "ends_at": checkPath}, "text"),
		"text":   widget(rules{"text": checkText, "style": oneWordOf("plain", "title", "muted", "badge")}, "text"),
		"list":   widget(rules{"path": checkPath, "label": checkText, "style": oneWordOf("lines", "badges", "ticker")}, "path"),
		"image":  widget(rules{"image": checkImage, "label": checkText, "size": widgetSize}, "image"),
		"counter": widget(rules{
			"path": checkPath, "label": checkText, "ends_at": checkPath, "icon": oneWordOf(append([]string{"chips", "heart", "gem", "cards", "clock"}, stockPieces...)...),
		}, "path", "label"),
		"grid": widget(rules{
			"path": checkPath, "style": oneWordOf("squares", "checks", "lines"), "pieces": listOf(layoutPiece.check),
			"last": checkPath, "label": checkText, "asks": askNames, "flip": checkCondition, "coordinates": checkFlag,
			"names": layoutCellNames.check, "face": layoutCellFace.check, "marks": listOf(layoutMark.check),
		}, "path"),
		"cards": widget(rules{
			"path": checkPath, "backs": checkPath, "face": layoutFace.check, "size": widgetSize, "label": checkText,
			"asks": askNames, "slots": countWithin(0, maxCardSlots), "columns": countWithin(1, maxCardColumns),
		}, "path|backs"),
		"board": widget(rules{
			"path": checkPaths, "items": listOf(layoutItem.check), "image": checkImage, "color": checkColor, "label": checkText, "asks": askNames,
		}, "path|items|image"),
		"dice": widget(rules{
			"path": checkPath, "roll": checkPath, "sides": countWithin(2, 1000), "color": checkColor, "size": widgetSize, "label": checkText, "asks": askNames,
		}, "path"),
		"table": widget(rules{"path": checkPath, "columns": listOf(layoutColumn.check), "mark": checkRowCondition, "label": checkText}, "columns"),
		"seats": widget(rules{
			"arrange": oneWordOf("ring", "sides", "row"), "turn": checkPath, "out": checkCondition, "pieces": listOf(checkColor),
			"each": widgets, "front": widgets, "center": widgets, "quiet": checkFlag, "asks": askNames,
		}),
	}
}

// readLayout checks a game's layout against docs/layout.md, and copies it.
func (g *Game) readLayout(value lua.LValue, at vm.Position) (node, error) {
	// Copying comes first: it refuses cycles, and bounds the depth and the size.
	copied, err := g.copyValue("layout", value, at)
	if err != nil {
		return nil, err
	}
	layoutTop.checkTable(g, "layout", value, &err)
	if err != nil {
		return nil, g.locate(err, value, at)
	}
	return copied, nil
}

// within names the value of a key in an error.
func within(f form, key string) string {
	if strings.HasPrefix(key, "[") {
		return f.what + key
	}
	return f.what + "." + key
}

func (p layoutPart) check(f form, key string) {
	p.checkTable(f.g, within(f, key), f.get(key), f.err)
	f.adopt(noSettings, key)
}

func (p layoutPart) checkTable(g *Game, what string, value lua.LValue, err *error) {
	f := g.openForm(what, value, p.keys(), err)
	for _, needed := range p.needs {
		if keys := strings.Split(needed, "|"); !slices.ContainsFunc(keys, f.has) {
			f.fail("needs %s = ...", strings.Join(keys, " = ... or "))
		}
	}
	for _, key := range p.keys() {
		if f.has(key) && *err == nil {
			p.rules[key](f, key)
		}
	}
}

func checkWidget(f form, key string) {
	types := slices.Sorted(maps.Keys(widgetTypes))
	table, isTable := f.get(key).(*lua.LTable)
	widget := form{f.g, within(f, key), table, f.err}
	if !isTable || !widget.has("type") {
		widget.table = cmp.Or(table, f.table)
		widget.fail(`must be a table such as { type = "text", text = "Hello" }; the types are: %s`, strings.Join(types, ", "))
		return
	}
	if oneWordOf(types...)(widget, "type"); *f.err == nil {
		widgetTypes[widget.text("type")].check(f, key)
	}
}

// listOf checks each item as if it were under a key such as "[1]".
func listOf(check layoutRule) layoutRule {
	return func(f form, key string) {
		list, err := f.g.plainList(within(f, key), f.get(key))
		f.checkOwn(err, key)
		items := form{f.g, within(f, key), vm.NewTable(0, len(list)), f.err}
		for i, item := range list {
			index := fmt.Sprintf("[%d]", i+1)
			vm.SetField(items.table, index, item)
			check(items, index)
		}
		f.adopt(items.table, key)
	}
}

func oneWordOf(words ...string) layoutRule {
	return func(f form, key string) {
		if word := f.text(key); !slices.Contains(words, word) {
			f.fail("has %s = %.40q; %s", key, word, suggestWord(word, words))
		}
	}
}

func suggestWord(word string, known []string) string {
	if near := Nearest(word, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "use one of: " + strings.Join(known, ", ")
}

func checkString(f form, key string) { f.text(key) }

func checkFlag(f form, key string) { f.flag(key) }

func checkStringOrNumber(f form, key string) {
	if _, ok := luaText(f.get(key)); !ok {
		f.wrong(key, "a string or a number")
	}
}

const maxCardSlots, maxCardColumns = 100, 20

func countWithin(least, most int) layoutRule {
	return func(f form, key string) {
		if f.count(key, least, least) > most {
			f.wrong(key, fmt.Sprintf("at most %d", most))
		}
	}
}

func checkScene(f form, key string) {
	if strings.Contains(f.text(key), "{") {
		checkText(f, key)
	} else {
		oneWordOf(layoutScenes...)(f, key)
	}
}
