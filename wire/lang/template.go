// Package lang puts texts into a reader's language: Moonhall's own, and those of
// games. A server sends a game's texts finished, and a client translates them.
package lang

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// English is the language that Moonhall is written in.
const English = "en"

var placeholder = regexp.MustCompile(`\{[^{}|]+(\|[^{}]*)?\}`)

// Fill replaces each {name} in a template with its value, and each {name|one|other}
// with the form that the value calls for. One that has no value stays as it is.
func Fill(code, template string, value func(name string) (string, bool)) string {
	return string(AppendFilled(nil, code, template, value))
}

// AppendFilled is Fill into a buffer.
func AppendFilled(filled []byte, code, template string, value func(name string) (string, bool)) []byte {
	for {
		end := strings.IndexByte(template, '}')
		if end < 0 {
			return append(filled, template...)
		}
		start := strings.LastIndexByte(template[:end], '{')
		name, forms, isPlural := strings.Cut(template[start+1:end], "|")
		text, found := "", false
		if start >= 0 && name != "" {
			text, found = value(name)
		}
		if !found {
			start = end + 1
		} else if isPlural {
			text = formFor(code, text, strings.Split(forms, "|"))
		}
		filled = append(append(filled, template[:start]...), text...)
		template = template[end+1:]
	}
}

// Names lists the placeholders of a template.
func Names(template string) (names []string) {
	for _, match := range placeholder.FindAllString(template, -1) {
		name, _, _ := strings.Cut(match[1:len(match)-1], "|")
		names = append(names, name)
	}
	return names
}

// Args are the values of a template, by name.
type Args = map[string]any

// listSeparator is a text like any other, so a language can have its own.
const listSeparator = ", "

// Translator has the texts of one language. Its zero value leaves all as it is.
type Translator struct {
	Code string
	// Catalogs are tried in order.
	Catalogs []Catalog
}

// Plain translates a text that is no template.
func (t Translator) Plain(text string) string {
	for _, catalog := range t.Catalogs {
		if translated := catalog[text]; translated != "" {
			return translated
		}
	}
	return text
}

// Format translates a template and fills it in. No string in args is translated.
func (t Translator) Format(template string, args Args) string {
	if args == nil {
		return t.Plain(template)
	}
	return Fill(t.Code, t.Plain(template), func(name string) (string, bool) {
		value, found := args[name]
		return t.show(value), found
	})
}

func (t Translator) show(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'g', 14, 64)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = t.show(item)
		}
		return strings.Join(items, t.Plain(listSeparator))
	case map[string]any:
		template, _ := value["template"].(string)
		args, _ := value["args"].(Args)
		return t.Format(template, args)
	}
	return fmt.Sprint(value)
}
