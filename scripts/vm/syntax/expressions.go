package syntax

// precedence binds tighter as it rises. Anything else is no binary operator.
var precedence = map[string]int{
	"or": 1, "and": 2,
	"<": 3, ">": 3, "<=": 3, ">=": 3, "~=": 3, "==": 3,
	"..": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "^": 8,
}

const unaryPrecedence = 7

func (p *parser) expressions() []Expression {
	list := []Expression{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() Expression { return p.operation(1) }

// operation parses operators of the given precedence or higher.
func (p *parser) operation(lowest int) Expression {
	p.enter()
	defer p.leave()
	left := p.unary()
	for length := 0; precedence[p.token.kind] >= lowest; length++ {
		p.checkChain(length)
		operator := p.token.kind
		p.advance()
		level := precedence[operator]
		if operator != ".." && operator != "^" {
			level++
		}
		right := p.operation(level)
		left = &Binary{operator, left, right, p.previous.line}
	}
	return left
}

func (p *parser) unary() Expression {
	operator := p.token.kind
	if !p.accept("not") && !p.accept("-") && !p.accept("#") {
		return p.simple()
	}
	operand := p.operation(unaryPrecedence)
	if x, ok := operand.(Number); ok && operator == "-" {
		return -x
	}
	return &Unary{operator, operand, p.previous.line}
}

func (p *parser) simple() Expression {
	if p.token.kind == "..." && !p.function.Vararg {
		p.reject("cannot use '...' outside a vararg function")
	}
	switch {
	case p.accept(kindNumber):
		return Number(p.previous.number)
	case p.accept(kindString):
		return String(p.previous.value)
	case p.accept("nil"):
		return Nil{}
	case p.accept("true"), p.accept("false"):
		return Bool(p.previous.kind == "true")
	case p.accept("..."):
		p.function.usesVararg = true
		return Vararg{}
	case p.accept("function"):
		return p.body("", false, p.token.line)
	case p.token.kind == "{":
		return p.table()
	}
	return p.suffixed()
}

func (p *parser) primary() Expression {
	if p.accept(kindName) {
		return p.resolve(p.previous.text)
	}
	line := p.token.line
	if !p.accept("(") {
		p.reject("unexpected symbol")
	}
	inner := p.expression()
	p.close(")", "(", line)
	if Spreads(inner) {
		return &Single{inner}
	}
	return inner
}

// Spreads reports whether e gives any number of values at the end of a list.
func Spreads(e Expression) bool {
	switch e.(type) {
	case *Call, Vararg:
		return true
	}
	return false
}

func (p *parser) suffixed() Expression {
	e := p.primary()
	for length := 0; ; length++ {
		p.checkChain(length)
		switch kind := p.token.kind; {
		case p.accept("."):
			key := p.name()
			e = &Index{e, String(key), p.previous.line}
		case p.accept("["):
			key := p.expression()
			p.expect("]")
			e = &Index{e, key, p.previous.line}
		case p.accept(":"):
			e = p.call(e, p.name())
		case kind == "(" || kind == "{" || kind == kindString:
			e = p.call(e, "")
		default:
			return e
		}
	}
}

func (p *parser) call(callee Expression, method string) *Call {
	call := &Call{Callee: callee, Method: method, Line: p.token.line}
	switch p.token.kind {
	case "{", kindString:
		call.Arguments = []Expression{p.simple()}
	case "(":
		if p.token.line != p.previous.line {
			p.reject("ambiguous syntax (function call x new statement)")
		}
		p.advance()
		if p.token.kind != ")" {
			call.Arguments = p.expressions()
		}
		p.close(")", "(", call.Line)
	default:
		p.reject("function arguments expected")
	}
	return call
}

func (p *parser) table() *Table {
	line := p.token.line
	p.expect("{")
	t := &Table{Line: line}
	p.tables = append(p.tables, t)
	for more := true; more && p.token.kind != "}"; more = p.accept(",") || p.accept(";") {
		field := Field{FirstLine: p.token.line}
		if p.token.kind == kindName && p.lookahead().kind == "=" {
			field.Key = String(p.name())
			p.expect("=")
		} else if p.accept("[") {
			field.Key = p.expression()
			p.expect("]")
			p.expect("=")
		}
		field.Value = p.expression()
		field.Line = p.previous.line
		if name, ok := field.Key.(String); ok {
			nameFunction(field.Value, string(name))
		}
		t.Fields = append(t.Fields, field)
	}
	p.close("}", "{", line)
	return t
}
