package layout

import (
	"cmp"
	flags "flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flags.Bool("update", false, "write the files that are generated from the schema")

const generatedBy = "Generated from scripts/layout/schema.go by go generate. Do not edit."

func TestGeneratedFilesAreCurrent(t *testing.T) {
	translated := strings.Join(quoted(translatedKeys()), ", ")
	for _, generated := range []struct{ file, part, content string }{
		{"scripts/lib/stubs/layout.lua", `(?s).*`, luaStubs()},
		{"net/web/page/table/layout.d.ts", `(?s).*`, pageTypes()},
		// Clients translate a layout without the schema, which is on a floor above them.
		{"wire/lang/messages.go", `layoutKeys = .*`, "layoutKeys = []string{" + translated + "}"},
		{"net/web/sdk/translations.js", `LAYOUT_KEYS = .*`, "LAYOUT_KEYS = [" + translated + "];"},
	} {
		file, part := "../../"+generated.file, regexp.MustCompile(generated.part)
		old, err := os.ReadFile(file)
		if err != nil || !part.Match(old) {
			t.Fatalf("%s lacks %s: %v", generated.file, part, err)
		}
		current := part.ReplaceAllLiteralString(string(old), generated.content)
		if current == string(old) {
			continue
		}
		if !*update {
			t.Errorf("%s is stale; run go generate ./scripts/layout", generated.file)
		} else if err := os.WriteFile(file, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheManualHasEveryWidgetAndKey(t *testing.T) {
	page, err := os.ReadFile("../../docs/layout.md")
	if err != nil {
		t.Fatal(err)
	}
	words := widgetNames()
	for _, k := range allKinds() {
		words = append(words, k.keyNames()...)
	}
	for _, word := range words {
		if !regexp.MustCompile("`" + word + "`|[{,] " + word + " =").Match(page) {
			t.Errorf("docs/layout.md lacks `%s`", word)
		}
	}
}

// allKinds lists those that can be reached from the top of a layout.
func allKinds() (all []*kind) {
	var add func(k *kind)
	add = func(k *kind) {
		if k == nil || slices.Contains(all, k) {
			return
		}
		all = append(all, k)
		inner := append([]*kind{k.item, k.entry}, k.alternatives...)
		for _, key := range k.keys {
			inner = append(inner, key.kind)
		}
		if k == widget {
			for _, name := range widgetNames() {
				inner = append(inner, widgetTypes[name])
			}
		}
		for _, next := range inner {
			add(next)
		}
	}
	add(wholeLayout)
	return all
}

func translatedKeys() (names []string) {
	for _, k := range allKinds() {
		for _, key := range k.keys {
			if key.kind.isTranslated {
				names = appendNew(names, key.name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// field is a key of a class, with the Lua types that it may have.
type field struct {
	name, doc string
	types     []string
	required  bool
}

func luaTypes(k *kind) []string {
	if k.name != "" {
		return []string{k.name}
	}
	return luaDefinition(k)
}

func luaDefinition(k *kind) (types []string) {
	switch {
	case k.stubTypes != nil:
		return k.stubTypes
	case k.entry != nil:
		return []string{"table<string, " + strings.Join(luaTypes(k.entry), "|") + ">"}
	case k.item != nil && len(luaTypes(k.item)) > 1:
		return []string{"(" + strings.Join(luaTypes(k.item), "|") + ")[]"}
	case k.item != nil:
		return []string{luaTypes(k.item)[0] + "[]"}
	}
	for _, alternative := range k.alternatives {
		types = appendNew(types, luaTypes(alternative)...)
	}
	return types
}

// fieldsOf returns nil for a kind that is no class.
func fieldsOf(k *kind) (fields []field) {
	keys := k.keys
	if k == widget {
		keys = commonKeys
	}
	for _, key := range keys {
		fields = append(fields, field{key.name, key.doc, luaTypes(key.kind), slices.Contains(k.needs, key.name)})
	}
	if k == widget {
		fields[0].types, fields[0].required = quoted(widgetNames()), true
		fields = append(fields, ownWidgetFields()...)
	}
	return fields
}

// ownWidgetFields merges the keys of all types of widget, as in "cards, grid: the doc that those share".
func ownWidgetFields() (fields []field) {
	var names []string
	for _, widgetName := range widgetNames() {
		for _, key := range widgetTypes[widgetName].keys[len(commonKeys):] {
			names = appendNew(names, key.name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		var types, docs []string
		takers := map[string][]string{}
		for _, widgetName := range widgetNames() {
			for _, key := range widgetTypes[widgetName].keys {
				if key.name == name {
					types, docs = appendNew(types, luaTypes(key.kind)...), appendNew(docs, key.doc)
					takers[key.doc] = append(takers[key.doc], widgetName)
				}
			}
		}
		for i, doc := range docs {
			docs[i] = strings.TrimSuffix(strings.Join(takers[doc], ", ")+": "+doc, ": ") + "."
		}
		fields = append(fields, field{name: name, doc: strings.Join(docs, " "), types: types})
	}
	return fields
}

func (f field) declared() string {
	if f.required {
		return f.name
	}
	return f.name + "?"
}

func luaStubs() string {
	lines := []string{"---@meta _", "-- " + generatedBy}
	var written []string
	for _, k := range allKinds() {
		if k.name == "" || slices.Contains(written, k.name) {
			continue
		}
		written, lines = append(written, k.name), append(lines, "")
		if k.doc != "" {
			lines = append(lines, "--- "+k.doc)
		}
		fields := fieldsOf(k)
		if fields == nil {
			lines = append(lines, "---@alias "+k.name+" "+strings.Join(luaDefinition(k), "|"))
			continue
		}
		lines = append(lines, "---@class "+k.name)
		for _, f := range fields {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("---@field %s %s %s", f.declared(), strings.Join(f.types, "|"), f.doc)))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// pageTypes declares the classes for TypeScript. A key whose type depends on the widget or the value is Data.
func pageTypes() string {
	known := map[string]string{"string": "string", "number": "number", "integer": "number", "boolean": "boolean"}
	var classes []*kind
	for _, k := range allKinds() {
		switch {
		case k.name == "" || known[k.name] != "":
		case fieldsOf(k) == nil:
			known[k.name] = "string"
		default:
			known[k.name], classes = k.name, append(classes, k)
		}
	}
	lines := []string{"// " + generatedBy, `import type { Data } from "../../sdk/index.js";`}
	for _, k := range classes {
		lines = append(lines, "", "export interface "+k.name+" {")
		for _, f := range fieldsOf(k) {
			lines = append(lines, fmt.Sprintf("  %s: %s;", f.declared(), pageType(f, known)))
		}
		lines = append(lines, "}")
	}
	return strings.Join(lines, "\n") + "\n"
}

func pageType(f field, known map[string]string) string {
	if f.name == "type" {
		return strings.Join(f.types, " | ")
	}
	var types []string
	for _, lua := range f.types {
		item, isList := strings.CutSuffix(lua, "[]")
		name := cmp.Or(known[item], "Data")
		if strings.HasPrefix(item, `"`) {
			name = "string"
		}
		if isList {
			name += "[]"
		}
		types = appendNew(types, name)
	}
	switch {
	case len(types) == 1:
		return types[0]
	case slices.ContainsFunc(types, func(name string) bool { return !strings.HasSuffix(name, "[]") }):
		return "Data"
	}
	return "Data[]"
}
