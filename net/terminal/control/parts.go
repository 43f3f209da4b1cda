package control

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// EscBack ends the Keys of a control that has a use for esc.
func EscBack() string { return " · " + say.T("esc back") }

// parts is a list whose items open controls of their own.
type parts struct {
	List
	parts []client.Part
	// inner holds a control for each part, or nil for one that takes no value.
	inner []Control
	open  bool
}

func newParts(list []client.Part, presets map[string]any) parts {
	p := parts{parts: list, inner: make([]Control, len(list))}
	for i, part := range list {
		if !part.Empty() {
			p.inner[i] = New(part.Shape, cmp.Or(presets[part.Key], part.Default), "")
		}
	}
	return p
}

func (p *parts) label(i int) string { return draw.Label(p.parts[i].Label, p.parts[i].Key) }

// updateInner passes a key to the open control, which esc closes.
func (p *parts) updateInner(msg tea.Msg) Outcome {
	outcome := p.inner[p.Cursor].Update(msg)
	if outcome == Ignored && KeyOf(msg) == "esc" {
		p.open = false
		return Handled
	}
	return outcome
}

func (p *parts) viewInner(space Space) string {
	return viewUnder(p.label(p.Cursor), p.inner[p.Cursor], space)
}

// viewUnder puts a control beside its heading if it fits there, and else below.
func viewUnder(heading string, inner Control, space Space) string {
	label, beside := draw.Accent.Render(heading), space
	beside.Width -= lipgloss.Width(label) + 1
	if beside.Width > space.Width/2 {
		if view := inner.View(beside); lipgloss.Height(view) == 1 {
			return label + " " + view
		}
	}
	space.Height--
	return draw.Stack(label, inner.View(space))
}

func (p *parts) Keys() string {
	if p.open {
		return strings.TrimSuffix(p.inner[p.Cursor].Keys(), EscBack()) + EscBack()
	}
	return p.List.Keys()
}

func (p *parts) Pointer() draw.Pointer {
	if !p.open {
		return draw.Pointer{}
	}
	pointer := p.inner[p.Cursor].Pointer()
	pointer.Keys = append([]string{p.parts[p.Cursor].Key}, pointer.Keys...)
	return pointer
}

// oneOf is a menu. Past its end, the cursor is on passing.
type oneOf struct{ parts }

func newOneOf(list []client.Part, preset any, pass string) *oneOf {
	chosen, _ := preset.(map[string]any)
	key, _ := chosen["key"].(string)
	o := &oneOf{newParts(list, map[string]any{key: chosen["value"]})}
	for i, part := range list {
		o.Labels = append(o.Labels, o.label(i))
		if !part.Empty() {
			o.Labels[i] += "…"
		}
		if part.Key == key {
			o.Cursor = i
		}
	}
	if pass != "" {
		o.Labels = append(o.Labels, pass)
	}
	return o
}

func (o *oneOf) takesValue() bool { return o.Cursor < len(o.inner) && o.inner[o.Cursor] != nil }

func (o *oneOf) Update(msg tea.Msg) Outcome {
	if o.open {
		return o.updateInner(msg)
	}
	outcome := o.List.Update(msg)
	o.open = outcome == Done && o.takesValue()
	if o.open {
		return Handled
	}
	return outcome
}

func (o *oneOf) View(space Space) string {
	if o.open {
		return o.viewInner(space)
	}
	return o.List.View(space)
}

func (o *oneOf) Value() any {
	if o.Cursor == len(o.inner) {
		return nil
	}
	chosen := client.Chosen{Key: o.parts.parts[o.Cursor].Key}
	if o.takesValue() {
		chosen.Value = o.inner[o.Cursor].Value()
	}
	return chosen
}

func (o *oneOf) Summary() string {
	if o.takesValue() {
		return o.label(o.Cursor) + " " + o.inner[o.Cursor].Summary()
	}
	return o.List.Summary()
}

// Form has a value for each field. It leads through those that have no default, and
// then shows them all to be changed or sent.
type Form struct {
	parts
	submit string
	// values and summaries are as last confirmed, so that esc undoes an edit.
	values    map[string]any
	summaries []string
}

// NewForm makes a form whose last line, submit, sends it.
func NewForm(fields []client.Part, preset any, submit string) *Form {
	presets, _ := preset.(map[string]any)
	f := &Form{parts: newParts(fields, presets), submit: submit, values: map[string]any{}, summaries: make([]string, len(fields))}
	for i, field := range fields {
		if presets[field.Key] != nil || field.Default != nil {
			f.confirm(i)
		}
	}
	f.Tall = true
	f.advance()
	return f
}

// Conceal makes a field a password.
func (f *Form) Conceal(key string) *Form {
	f.inner[slices.IndexFunc(f.parts.parts, func(p client.Part) bool { return p.Key == key })] = NewPassword()
	return f
}

func (f *Form) confirm(i int) {
	f.values[f.parts.parts[i].Key], f.summaries[i] = f.inner[i].Value(), cmp.Or(f.inner[i].Summary(), say.T("none"))
}

// advance opens the first field that has no value, or goes to the last line.
func (f *Form) advance() {
	rows := make([][]string, len(f.summaries))
	for i, summary := range f.summaries {
		rows[i] = []string{f.label(i), summary}
	}
	f.Labels = append(draw.Columns(rows), f.submit)
	f.Cursor = slices.Index(f.summaries, "")
	f.open = f.Cursor >= 0
	if !f.open {
		f.Cursor = len(f.summaries)
	}
}

// Update is Control's.
func (f *Form) Update(msg tea.Msg) Outcome {
	if f.open {
		outcome := f.updateInner(msg)
		if outcome != Done {
			return outcome
		}
		edited, hadValue := f.Cursor, f.summaries[f.Cursor] != ""
		f.confirm(edited)
		f.advance()
		if hadValue && !f.open {
			f.Cursor = edited
		}
		return Handled
	}
	outcome := f.List.Update(msg)
	switch {
	case outcome != Done:
		return outcome
	case f.Cursor < len(f.inner):
		f.open = true
	default:
		f.advance()
		if !f.open {
			return Done
		}
	}
	return Handled
}

// View is Control's.
func (f *Form) View(space Space) string {
	if f.open {
		return f.viewInner(space)
	}
	return f.List.View(space)
}

// Value is Control's. It is a map[string]any.
func (f *Form) Value() any { return f.values }

// Summary is Control's.
func (f *Form) Summary() string { return draw.Join(", ", f.summaries...) }
