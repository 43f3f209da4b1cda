package room

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/definition"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Rules are one version of a game, compiled.
type Rules = definition.Rules

// Load compiles a bundle and checks what its game.lua returns. The program reads
// the bundle. A mistake in the rules is a *vm.Error.
func Load(b *bundle.Bundle, program *vm.Program, limits world.Limits) (*Rules, error) {
	return definition.Load(b, program, limits, openEmpty)
}

// LoadStored is Load for rules that a journal was written with.
func LoadStored(b *bundle.Bundle, limits world.Limits) (*Rules, error) {
	return definition.LoadStored(b, limits, openEmpty)
}

func openEmpty(rules *Rules, limits world.Limits, forgiveText bool) definition.Lua {
	return roomLua{New(rules, journal.Header{}, Config{Limits: limits, ForgiveText: forgiveText})}
}

// roomLua is a room as a definition.Lua.
type roomLua struct{ *Room }

func (l roomLua) Forms() *form.Reader { return &l.forms }

func (l roomLua) Failure() error { return l.step.failure }

func (l roomLua) BeginStep() {
	l.beginStep()
	l.world.Sandbox.BeginStep()
}

// NewSandbox returns Lua outside any game, for tests. It can require what the
// rules can, and what modules makes.
func NewSandbox(rules *Rules, limits vm.Limits, modules func(name string) lua.LValue, printLine func(string)) *vm.Sandbox {
	r := newBare(rules, journal.Header{}, Config{Limits: world.Limits{Limits: limits}})
	r.openSandbox(vm.Config{
		Random: vm.NewRandom(journal.Seed{}), Print: printLine,
		Modules: func(name string) lua.LValue { return cmp.Or(r.module(name), modules(name)) },
	})
	return r.world.Sandbox
}
