package game

import (
	"strings"
	"testing"
)

func TestMistakesInAreasTabsAndPagesNameTheirLine(t *testing.T) {
	const sound = `return {
  areas = {
    tall = { "map", "hand" },
    wide = { "map map .", "map  map hand" },
  },
  widgets = {
    { type = "custom", area = "map", page = "wheel.html" },
    { type = "tabs", area = "hand", widgets = {
      { type = "cards", label = "Hand", path = "private.hand" },
    } },
  },
}`
	if _, err := loadLayout(sound); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, changed, want string }{
		{`"map map ."`, `"map map"`, `layout.lua:4: layout.areas has rows of different lengths in wide: row 1 has 2 and row 2 has 3`},
		{`"map map ."`, `"map map map"`, `layout.lua:4: layout.areas needs the places of "map" in wide to form one rectangle`},
		{`"map", "hand" }`, `"map", "hand", "map" }`, `layout.lua:3: layout.areas needs the places of "map" in tall to form one rectangle`},
		{`"map", "hand" }`, `"map", " " }`, `layout.lua:3: layout.areas needs row 2 of tall to have from 1 to 16 names, not 0`},
		{`"map", "hand" }`, `"map", 2 }`, `layout.lua:3: layout.areas.tall needs [2] to be a string of names`},
		{`{ "map", "hand" }`, `{}`, `layout.lua:3: layout.areas needs tall to have from 1 to 16 rows`},
		{`{ "map", "hand" }`, `"map hand"`, `layout.lua:3: layout.areas.tall must be a list`},
		{`area = "map"`, `area = "mapp"`, `layout.lua:7: layout.widgets[1] has area = "mapp", which areas.tall lacks; did you mean "map"?`},
		{`map hand" }`, `map ." }`, `layout.lua:8: layout.widgets[2] has area = "hand", which areas.wide lacks`},
		{`area = "map", `, ``, `layout.lua:7: layout.widgets[1] needs area = ..., as the layout has areas`},
		{`area = "map"`, `aera = "map"`, `layout.lua:7: layout.widgets[1] has the unknown key "aera"; did you mean "area"?`},
		{sound[strings.Index(sound, "areas"):strings.Index(sound, "widgets")], "", `layout.lua:3: layout.widgets[1] has area = "map", but the layout has no areas`},
		{`label = "Hand"`, `label = "Hand", area = "hand"`, `layout.lua:9: layout.widgets[2].widgets[1] has area = "hand", but it lies within something else`},
		{`label = "Hand", `, ``, `layout.lua:9: layout.widgets[2].widgets[1] needs label = ..., to name its tab`},
		{`"cards", label = "Hand", path =`, `"text", text =`, `layout.lua:9: layout.widgets[2].widgets[1] needs label = ..., to name its tab, but its type takes none`},
		{`, page = "wheel.html"`, ``, `layout.lua:7: layout.widgets[1] needs page = ...`},
		{`wheel.html`, `../wheel.html`, `layout.lua:7: layout.widgets[1] has page = "../wheel.html", but a page is one HTML file`},
	} {
		if _, err := loadLayout(strings.Replace(sound, c.old, c.changed, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got: %v\nwant: %s", c.changed, err, c.want)
		}
	}
}
