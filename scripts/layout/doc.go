// Package layout knows what a game's layout may say, and what it means.
//
// schema.go lists the sections, widgets and keys, and kinds.go the kinds of their values.
// Check, Mentions, Widgets and the generated files all follow from those two. A Scope
// evaluates paths, text and conditions, as net/web/page/table/binding.js does for the page.
//
// It works on plain values, as encoding/json decodes them, and knows neither Lua nor games.
package layout

//go:generate go test -run Generated -update
