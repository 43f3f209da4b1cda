package syntax

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "end", "else", "elseif", "until", kindEnd:
		return true
	}
	return false
}

// statements parses up to the end of a block and leaves its locals visible.
func (p *parser) statements() Block {
	p.enter()
	defer p.leave()
	var block Block
	for last := false; !last && !p.atBlockEnd(); p.accept(";") {
		line := p.token.line
		last = p.token.kind == "return" || p.token.kind == "break"
		block = append(block, Statement{p.statement(line), line})
	}
	return block
}

func (p *parser) block(variables ...*Variable) Block {
	visible := len(p.visible)
	p.declare(variables...)
	block := p.statements()
	p.visible = p.visible[:visible]
	return block
}

func (p *parser) loopBody(opener string, line int, variables ...*Variable) Block {
	p.expect("do")
	p.loops++
	body := p.block(variables...)
	p.loops--
	p.close("end", opener, line)
	return body
}

func (p *parser) statement(line int) any {
	switch {
	case p.accept("if"):
		return p.ifStatement(line)
	case p.accept("while"):
		return &While{p.expression(), line, p.loopBody("while", line)}
	case p.accept("do"):
		body := p.block()
		p.close("end", "do", line)
		return &Do{body}
	case p.accept("for"):
		return p.forStatement(line)
	case p.accept("repeat"):
		return p.repeatStatement(line)
	case p.accept("function"):
		return p.functionStatement(line)
	case p.accept("local"):
		return p.localStatement(line)
	case p.accept("return"):
		if p.atBlockEnd() || p.token.kind == ";" {
			return &Return{}
		}
		return &Return{p.expressions()}
	case p.accept("break"):
		if p.loops == 0 {
			p.reject("no loop to break")
		}
		return &Break{}
	}
	return p.callOrAssignment()
}

func (p *parser) ifStatement(line int) *If {
	s := &If{}
	for more := true; more; more = p.accept("elseif") {
		branch := Branch{Line: p.previous.line}
		branch.Condition = p.expression()
		p.expect("then")
		branch.Body = p.block()
		s.Branches = append(s.Branches, branch)
	}
	if p.accept("else") {
		s.Else = p.block()
	}
	p.close("end", "if", line)
	return s
}

func (p *parser) repeatStatement(line int) *Repeat {
	visible := len(p.visible)
	p.loops++
	s := &Repeat{Body: p.statements()}
	p.loops--
	p.close("until", "repeat", line)
	s.Line = p.previous.line
	s.Condition = p.expression()
	p.visible = p.visible[:visible]
	return s
}

func (p *parser) forStatement(line int) any {
	variables := p.variables()
	if len(variables) == 1 && p.accept("=") {
		s := &NumericFor{Variable: variables[0], Range: [3]Expression{p.expression(), nil, Number(1)}}
		p.expect(",")
		s.Range[1] = p.expression()
		if p.accept(",") {
			s.Range[2] = p.expression()
		}
		s.Body = p.loopBody("for", line, variables...)
		return s
	}
	if len(variables) == 1 && p.token.kind != "in" {
		p.reject("'=' or 'in' expected")
	}
	p.expect("in")
	valuesLine := p.token.line
	return &GenericFor{variables, valuesLine, p.expressions(), p.loopBody("for", line, variables...)}
}

func (p *parser) variables() []*Variable {
	var list []*Variable
	for more := true; more; more = p.accept(",") {
		list = append(list, p.newVariable(p.name()))
	}
	return list
}

func (p *parser) functionStatement(line int) *Assign {
	name := p.name()
	var target Expression = p.resolve(name)
	method := false
	for !method && (p.accept(".") || p.accept(":")) {
		method = p.previous.kind == ":"
		name += p.previous.kind
		key := p.name()
		name += key
		p.checkChain(len(name))
		target = &Index{target, String(key), line}
	}
	noteAssigned(target)
	return &Assign{[]Expression{target}, []Expression{p.body(name, method, line)}, line}
}

func (p *parser) localStatement(line int) any {
	if p.accept("function") {
		v := p.newVariable(p.name())
		p.declare(v)
		return &LocalFunction{v, p.body(v.Name, false, line)}
	}
	s := &Local{Variables: p.variables()}
	if p.accept("=") {
		s.Values = p.expressions()
		nameFunction(s.Values[0], s.Variables[0].Name)
	}
	for i, value := range s.Values[:min(len(s.Values), len(s.Variables))] {
		s.Variables[i].Initial = value
	}
	p.declare(s.Variables...)
	return s
}

func noteAssigned(target Expression) {
	if name, ok := target.(*Name); ok && name.Variable != nil {
		name.Variable.Assigned = true
	}
}

func (p *parser) callOrAssignment() any {
	s := &Assign{}
	for more := true; more; more = p.accept(",") {
		target := p.suffixed()
		if call, ok := target.(*Call); ok && s.Targets == nil {
			return call
		}
		noteAssigned(target)
		switch target.(type) {
		case *Name, *Index:
			if p.previous.kind == ")" {
				p.reject("syntax error")
			}
		default:
			p.reject("syntax error")
		}
		s.Targets = append(s.Targets, target)
	}
	p.expect("=")
	s.Values = p.expressions()
	s.Line = p.previous.line
	switch target := s.Targets[0].(type) {
	case *Name:
		nameFunction(s.Values[0], target.Name)
	case *Index:
		key, _ := target.Key.(String)
		nameFunction(s.Values[0], string(key))
	}
	return s
}
