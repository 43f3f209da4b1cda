package syntax

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNesting is Lua 5.1's own limit on blocks and expressions.
	maxNesting = 200
	// maxChain bounds a+b+c... and a.b.c..., which later stages walk recursively.
	maxChain = 10_000
)

type parser struct {
	scanner
	token, previous token
	function        *Function
	visible         []*Variable
	loops, nesting  int
	tables          []*Table
}

// Parse returns a chunk as the function that it is, or an *Error.
func Parse(source string) (chunk *Function, err error) { return newParser(source).chunk() }

func newParser(source string) *parser {
	return &parser{scanner: scanner{source: source, line: 1}, function: &Function{Vararg: true}}
}

func (p *parser) chunk() (_ *Function, err error) {
	defer Catch(&err)
	p.advance()
	p.function.Body = p.statements()
	if p.token.kind != kindEnd {
		p.reject("'<eof>' expected")
	}
	p.function.EndLine = max(p.previous.line, 1)
	return p.function, nil
}

func (p *parser) advance() {
	p.previous, p.token = p.token, p.scan()
}

func (p *parser) lookahead() token {
	ahead := p.scanner
	return ahead.scan()
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) {
	if !p.accept(kind) {
		p.reject("'" + kind + "' expected")
	}
}

// close expects the partner of the opener that was on line.
func (p *parser) close(kind, opener string, line int) {
	if p.token.kind != kind && p.token.line != line {
		p.reject(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", kind, opener, line))
	}
	p.expect(kind)
}

func (p *parser) name() string {
	p.expect(kindName)
	return p.previous.text
}

func (p *parser) reject(message string) {
	first, _ := utf8.DecodeRuneInString(p.token.text)
	near := p.token.text
	if first < utf8.RuneSelf && unicode.IsControl(first) {
		near = fmt.Sprintf("char(%d)", first)
	}
	message = fmt.Sprintf("%s near '%s'", message, near)
	if first >= utf8.RuneSelf {
		message += fmt.Sprintf(" (the character %U may stand only in a string or a comment)", first)
	} else if advice := p.advice(); advice != "" {
		message += " (this is Lua 5.1: " + advice + ")"
	}
	panic(&Error{p.token.line, message})
}

// advice recognises the syntax of later Luas and of other languages.
func (p *parser) advice() string {
	switch kind := p.token.kind; {
	case kind == "//":
		return "write math.floor(a / b) for a // b, and -- to start a comment"
	case slices.Contains([]string{"&", "|", "~", "<<", ">>"}, kind):
		return "it has no bitwise operators"
	case kind == "::" || kind == kindName && p.previous.text == "goto":
		return "it has no goto and no labels"
	case kind == "<" && slices.Contains([]string{"const", "close"}, p.lookahead().text):
		return "locals have no attributes"
	case p.previous.text == "continue":
		return "it has no continue"
	case kind == "!=":
		return "write ~="
	case kind == "!" || kind == "&&" || kind == "||":
		return "write not, and, or"
	case slices.Contains([]string{"+=", "-=", "*=", "/="}, kind):
		return "write x = x " + kind[:1] + " y"
	}
	return ""
}

func (p *parser) enter() {
	p.nesting++
	if p.nesting > maxNesting {
		panic(&Error{p.token.line, "chunk has too many syntax levels"})
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) checkChain(length int) {
	if length > maxChain {
		p.reject("expression too long")
	}
}

func (p *parser) newVariable(name string) *Variable {
	return &Variable{Name: name, owner: p.function}
}

func (p *parser) resolve(name string) *Name {
	for _, v := range slices.Backward(p.visible) {
		if v.Name == name {
			v.used, v.TopLevel = true, v.owner.Line == 0
			v.Captured = v.Captured || v.owner != p.function
			return &Name{Name: name, Variable: v, Line: p.previous.line}
		}
	}
	used := slices.Contains([]string{".", "[", ":", "(", "{", kindString}, p.token.kind)
	return &Name{Name: name, Line: p.previous.line, Bare: !used}
}

// maxVisible keeps resolve quick. No function may have more than 200 locals.
const maxVisible = 2000

func (p *parser) declare(variables ...*Variable) {
	p.visible = append(p.visible, variables...)
	if len(p.visible) > maxVisible {
		p.reject("too many local variables")
	}
}

// body parses from a function's parameter list to its end.
func (p *parser) body(name string, method bool, line int) *Function {
	outer, visible, loops := p.function, len(p.visible), p.loops
	f := &Function{Name: name, Line: line}
	p.function, p.loops = f, 0
	if method {
		f.Parameters = append(f.Parameters, p.newVariable("self"))
	}
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !f.Vararg && p.accept(",") {
		switch {
		case p.accept("..."):
			f.Vararg = true
		case p.token.kind == kindName:
			f.Parameters = append(f.Parameters, p.newVariable(p.name()))
		default:
			p.reject("<name> or '...' expected")
		}
	}
	p.expect(")")
	p.declare(f.Parameters...)
	if f.Vararg {
		f.Arg = p.newVariable("arg")
		p.declare(f.Arg)
	}
	f.Body = p.statements()
	f.NeedsArg = f.Vararg && f.Arg.used && !f.usesVararg
	f.EndLine = p.token.line
	p.close("end", "function", line)
	p.function, p.visible, p.loops = outer, p.visible[:visible], loops
	return f
}

// nameFunction gives a function expression the name that it is stored under.
func nameFunction(value Expression, name string) {
	if f, ok := value.(*Function); ok && f.Name == "" {
		f.Name = name
	}
}
