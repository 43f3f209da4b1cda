package texts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// readSource finds the texts that can be known by where they stand.
func (t *Texts) readSource(file string) {
	chunk, err := syntax.Parse(strings.ReplaceAll(strings.TrimPrefix(string(t.rules.Bundle.Files[file]), "\uFEFF"), "\r\n", "\n"))
	if err != nil {
		return // the rules load, so nothing requires it
	}
	syntax.Walk(chunk, 1, func(node any, line int) {
		at := vm.Position{File: file, Line: line}
		if text, ok := constant(node); ok && t.literals[text].Line == 0 {
			t.literals[text] = at
		}
		switch node := node.(type) {
		case *syntax.Call:
			t.readCall(node, at)
		case *syntax.Table:
			t.readTable(node, at)
		}
	})
}

// constant reads a string, or several that are joined because they are long.
func constant(node any) (string, bool) {
	if join, ok := node.(*syntax.Binary); ok && join.Operator == ".." {
		left, isLeft := constant(join.Left)
		right, isRight := constant(join.Right)
		return left + right, isLeft && isRight
	}
	text, ok := node.(syntax.String)
	return string(text), ok
}

func calleeOf(call *syntax.Call) string {
	switch callee := call.Callee.(type) {
	case *syntax.Name:
		return callee.Name
	case *syntax.Index:
		name, _ := constant(callee.Key)
		return name
	}
	return ""
}

func (t *Texts) readCall(call *syntax.Call, at vm.Position) {
	if len(call.Arguments) > 0 && (call.Method == "log" || call.Method == "" && calleeOf(call) == "text") {
		t.readText(call.Arguments[0], at)
	}
	if call.Method != "on" || len(call.Arguments) < 3 {
		return
	}
	if spec, ok := call.Arguments[1].(*syntax.Table); ok {
		t.readText(fieldsOf(spec)["label"].Value, at)
	}
	t.readReasons(call.Arguments[2], at)
}

func fieldsOf(table *syntax.Table) map[string]syntax.Field {
	fields := map[string]syntax.Field{}
	for _, field := range table.Fields {
		if key, ok := constant(field.Key); ok {
			fields[key] = field
		}
	}
	return fields
}

// readTable leaves a label that may be in a view, where only a moonhall.text is translated.
func (t *Texts) readTable(table *syntax.Table, at vm.Position) {
	fields := fieldsOf(table)
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return fields[key].Value != nil })
	}
	for _, field := range table.Fields {
		key, _ := constant(field.Key)
		at.Line = field.Line
		switch {
		case key == "prompt", key == "confirm", key == "reason", key == "label" && has("key", "confirm"), key == "offer" && has("label"), (key == "title" || key == "description") && has("play"):
			t.readText(field.Value, at)
		case key == "validate", key == "check_seats":
			t.readReasons(field.Value, at)
		case key == "pass" && has("name"):
			if words, ok := field.Value.(*syntax.Table); ok && fieldsOf(words)["label"].Value != nil {
				t.readText(fieldsOf(words)["label"].Value, at)
			}
		case key == "labels":
			if list, ok := field.Value.(*syntax.Table); ok {
				for _, item := range list.Fields {
					t.readText(item.Value, at)
				}
			}
		}
	}
}

// readReasons finds what a function returns after its verdict.
func (t *Texts) readReasons(function any, at vm.Position) {
	syntax.Walk(function, at.Line, func(node any, line int) {
		if returned, ok := node.(*syntax.Return); ok && len(returned.Values) == 2 {
			t.readText(returned.Values[1], vm.Position{File: at.File, Line: line})
		}
	})
}

var formatVerb = regexp.MustCompile(`%[-+ #\d.]*\w`)

func (t *Texts) readText(value any, at vm.Position) {
	if text, ok := constant(value); ok {
		t.want(text, at)
		return
	}
	joined := false
	switch value := value.(type) {
	case *syntax.Single:
		t.readText(value.Inner, at)
	case *syntax.Binary:
		joined = value.Operator == ".."
		if value.Operator == "or" {
			t.readText(value.Left, at)
		}
		if value.Operator == "or" || value.Operator == "and" {
			t.readText(value.Right, at)
		}
	case *syntax.Call:
		joined = value.Method == "format" || calleeOf(value) == "format"
	}
	if joined && holdsWords(value) && !slices.Contains(t.joined, at) {
		t.joined = append(t.joined, at)
	}
}

func holdsWords(value any) bool {
	switch value := value.(type) {
	case syntax.String:
		return hasWords(formatVerb.ReplaceAllString(string(value), ""))
	case *syntax.Single:
		return holdsWords(value.Inner)
	case *syntax.Binary:
		return holdsWords(value.Left) || holdsWords(value.Right)
	case *syntax.Call:
		return value.Method == "format" && holdsWords(value.Callee) || calleeOf(value) == "format" && len(value.Arguments) > 0 && holdsWords(value.Arguments[0])
	}
	return false
}
