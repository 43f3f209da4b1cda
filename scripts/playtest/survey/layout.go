package survey

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// name is something that a layout names.
type name struct {
	kind kind
	// text is the path, the image, the ask or the event, and written the string that holds it.
	text, written string
	// widget is the one whose cards, cells, rows or items it is about.
	widget map[string]any
}

type kind int

const (
	aPath kind = iota
	aFile
	anAsk
	anEvent
	aColor
	// aBarePath is a text that lacks its braces.
	aBarePath
	// itemLooks are the images, shapes and colours that the items of a board name for themselves.
	itemLooks
)

var (
	placeholder = regexp.MustCompile(`\{([^{}:|]*)([:|][^{}]*)?\}`)
	// barePath is a path, alone or in a condition.
	barePath = regexp.MustCompile(`^(?:not )?((?:public|private|mine|options|result|row)\.\S+)(?: is .*)?$`)
)

// namesIn goes by how strings look more than by the keys that hold them, and so covers any widget.
func namesIn(layout json.RawMessage) (names []name) {
	var top map[string]any
	_ = json.Unmarshal(layout, &top) // no layout names nothing
	var walk func(key string, value any, widget map[string]any, guarded bool)
	walk = func(key string, value any, widget map[string]any, guarded bool) {
		switch v := value.(type) {
		case []any:
			for _, item := range v {
				walk(key, item, widget, guarded)
			}
		case map[string]any:
			if v["type"] != nil {
				widget, guarded = v, guarded || v["when"] != nil
			}
			if v["type"] == "board" {
				names = append(names, name{kind: itemLooks, widget: v})
			}
			for _, key := range slices.Sorted(maps.Keys(v)) {
				walk(key, v[key], widget, guarded)
			}
		case string:
			names = append(names, namesInText(key, v, widget, guarded)...)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(top)) {
		byEvent, _ := top[key].(map[string]any)
		if key != "show" && key != "sounds" {
			walk(key, top[key], nil, false)
			continue
		}
		for _, event := range slices.Sorted(maps.Keys(byEvent)) {
			names = append(names, name{kind: anEvent, text: event, written: event})
			walk(key, byEvent[event], nil, true)
		}
	}
	return names
}

func namesInText(key, text string, widget map[string]any, guarded bool) (names []name) {
	matches := placeholder.FindAllStringSubmatch(text, -1)
	switch {
	case key == "asks":
		return []name{{anAsk, text, text, widget}}
	// A widget that is only drawn at times needs no picture for the others.
	case (key == "image" || key == "cover") && (!guarded || matches == nil), key == "sounds" && strings.Contains(text, "."):
		names = append(names, name{aFile, text, text, widget})
	case (key == "color" || key == "stone") && !guarded && matches != nil:
		names = append(names, name{aColor, text, text, widget})
	case key == "text" && barePath.MatchString(text) && !strings.ContainsAny(text, " {"):
		return []name{{aBarePath, text, text, widget}}
	case matches == nil && key != "text" && key != "label":
		matches = barePath.FindAllStringSubmatch(text, 1)
	}
	for _, match := range matches {
		if root, _, hasKeys := strings.Cut(match[1], "."); hasKeys && root != "event" {
			names = append(names, name{aPath, match[1], text, widget})
		}
	}
	return names
}
