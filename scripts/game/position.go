package game

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/vm/compile"
)

// returnLines lists the lines of a Lua function's return statements.
func returnLines(fn *lua.LFunction) (lines []int) {
	// The last instruction is the return that ends every function.
	code := compile.Program(fn.Proto)
	for pc, instruction := range code[:len(code)-1] {
		if int(instruction>>26) == lua.OP_RETURN {
			lines = append(lines, fn.Proto.DbgSourcePositions[pc])
		}
	}
	return lines
}

// definitionLine finds the last return statement of a file, whose table is the game.
func definitionLine(chunk *lua.LFunction) int {
	if lines := returnLines(chunk); len(lines) > 0 {
		return lines[len(lines)-1]
	}
	return 1
}

// blame points at a function that has returned, for a mistake that shows only
// afterwards: at its return statement if it has just one, and else at its head.
func (g *Game) blame(value lua.LValue) vm.Position {
	fn, ok := value.(*lua.LFunction)
	if !ok || fn.IsG || g.rules.Bundle.Files[fn.Proto.SourceName] == nil {
		return g.lastWait
	}
	if lines := returnLines(fn); len(lines) == 1 {
		return vm.Position{File: fn.Proto.SourceName, Line: lines[0]}
	}
	return vm.Position{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
}

// stepEnd is where the step left off: at a wait, or after a handler that led to none.
func (g *Game) stepEnd() vm.Position {
	if g.step.handler != nil {
		return g.blame(g.step.handler)
	}
	return g.lastWait
}
