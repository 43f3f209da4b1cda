package layout

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Where widgets go: areas, tabs, and the page of a custom widget.

const (
	maxAreaRows    = 16
	maxAreaColumns = 16
	// noArea stands for a place that is left empty, as in CSS.
	noArea = "."
)

var (
	areaRows = &kind{item: plainString, check: checkAreaRows}
	areaName = &kind{stubTypes: []string{"string"}, check: checkAreaName}
	// placedWidgets are those of the layout itself, and tabWidgets those of a tabs widget.
	placedWidgets = &kind{item: widget, check: checkPlaced}
	tabWidgets    = &kind{item: widget, check: checkTabs}
	customPage    = stringKind(checkCustomPage, kind{role: File})
	// displayWidgets need areas if there are display_areas, or if any has one.
	displayWidgets = &kind{item: widget, check: checkDisplay}
)

// extent is the bounds of the places that have one name, and how many those are.
type extent struct{ top, left, bottom, right, places int }

func extentsOf(rows []string) map[string]extent {
	extents := map[string]extent{}
	for y, row := range rows {
		for x, name := range strings.Fields(row) {
			e, known := extents[name]
			if !known {
				e = extent{top: y, left: x}
			}
			extents[name] = extent{e.top, min(e.left, x), y, max(e.right, x), e.places + 1}
		}
	}
	delete(extents, noArea)
	return extents
}

func checkAreaRows(p *place) error {
	if err := checkList(p); err != nil {
		return err
	}
	list, _ := p.value.([]any)
	if len(list) == 0 || len(list) > maxAreaRows {
		return p.fail(`needs %s to have from 1 to %d rows, such as "map map hand", not %d`, p.key, maxAreaRows, len(list))
	}
	var rows []string
	for i, item := range list {
		row, isString := item.(string)
		if !isString {
			return p.child("", i+1, item, plainString).mustBe(`a string of names, such as "map map hand"`)
		}
		rows = append(rows, row)
		names, first := len(strings.Fields(row)), len(strings.Fields(rows[0]))
		if names == 0 || names > maxAreaColumns {
			return p.fail("needs row %d of %s to have from 1 to %d names, not %d", i+1, p.key, maxAreaColumns, names)
		}
		if names != first {
			return p.fail(`has rows of different lengths in %s: row 1 has %d and row %d has %d; repeat a name, or write "." for an empty place`, p.key, first, i+1, names)
		}
	}
	extents := extentsOf(rows)
	for _, name := range slices.Sorted(maps.Keys(extents)) {
		if e := extents[name]; e.places != (e.bottom-e.top+1)*(e.right-e.left+1) {
			return p.fail("needs the places of %.40q in %s to form one rectangle", name, p.key)
		}
	}
	return nil
}

func checkAreaName(p *place) error {
	if err := plainString.check(p); err != nil {
		return err
	}
	name, holder := p.value.(string), p.parent.parent.parent
	if holder.parent != nil {
		return p.fail("has area = %.40q, but it lies within something else; only the outermost widgets have an area", name)
	}
	whole := AsTable(holder.value)
	areas := whole.Table("areas")
	switch list := p.parent.parent.key; {
	case list == "phone":
		return p.fail("has area = %.40q, but the widgets of phone stand one under another", name)
	case list == "display" && whole.Has("display_areas"):
		if names := slices.Sorted(maps.Keys(extentsOf(whole.Strings("display_areas")))); !slices.Contains(names, name) {
			return p.fail("has area = %.40q, which display_areas lacks; %s", name, suggestWord(name, names))
		}
		return nil
	case list == "display" && areas == nil:
		return p.fail(`has area = %.40q, but the layout has no display_areas; add display_areas = { ... }`, name)
	case areas == nil:
		return p.fail(`has area = %.40q, but the layout has no areas; add areas = { tall = { ... }, wide = { ... } }`, name)
	}
	for _, shape := range slices.Sorted(maps.Keys(areas)) {
		if names := slices.Sorted(maps.Keys(extentsOf(areas.Strings(shape)))); !slices.Contains(names, name) {
			return p.fail("has area = %.40q, which areas.%s lacks; %s", name, shape, suggestWord(name, names))
		}
	}
	return nil
}

func checkPlaced(p *place) error {
	if !AsTable(p.parent.value).Has("areas") {
		return checkList(p)
	}
	return checkEachHas(p, "area", func(*place) string { return "as the layout has areas" })
}

func checkDisplay(p *place) error {
	whole := AsTable(p.parent.value)
	if !whole.Has("display_areas") && !slices.ContainsFunc(whole.Tables("display"), func(w Table) bool { return w.Has("area") }) {
		return checkList(p)
	}
	return checkEachHas(p, "area", func(*place) string { return "as the display has areas" })
}

func checkTabs(p *place) error {
	return checkEachHas(p, "label", func(tab *place) string {
		if tab.kind.kindOf("label") == nil {
			return `to name its tab, but its type takes none; put it in a { type = "column", label = ... }`
		}
		return "to name its tab"
	})
}

// checkEachHas requires a key of a list's widgets. What is no widget is left to its own check.
func checkEachHas(p *place, key string, reason func(*place) string) error {
	if err := checkList(p); err != nil {
		return err
	}
	for i, item := range AsList(p.value) {
		w, at := AsTable(item), p.child("", i+1, item, widget)
		if at.kind == widget || w.Has(key) && w[key] != "" {
			continue
		}
		// A misspelt key is the better thing to tell of.
		if err := checkKeys(at); err != nil {
			return err
		}
		return at.failWhole("needs %s = ..., %s", key, reason(at))
	}
	return nil
}

func checkCustomPage(name string, _ []string) error {
	if !fs.ValidPath(name) || strings.HasPrefix(name, "assets/") || !strings.HasSuffix(name, ".html") || strings.ContainsAny(name, "{}") {
		return errors.New(`a page is one HTML file, named from inside the game's assets folder, such as "wheel.html"`)
	}
	return nil
}
