package vm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The generator expands a grammar. In a rule, <kind> stands for a random rule of
// that kind and <$kind> for a variable of that kind that is in scope. <+kind>
// names a new variable, which comes into scope at the next <!>. <{> and <}>
// bound a scope.
//
// Variables keep their kind, so that programs run on; <wrong> is where they may
// not. Nothing depends on what Lua leaves open: the order of pairs, the length
// of a list with holes, addresses, or the sign of a NaN.
var grammar = map[string][]string{
	"program": {"local <+num>, <+num>, <+str>, <+any>, <+any>, <+list>, <+map> = 3, -2, 'a1 b', false, 7, {4, 1, 3}, {a = 1}<!>\n" +
		"local function <+fun>(n, ...) return n, ... end<!>\ngn, gs = 5, 'glob'\n" +
		strings.Repeat("<statement>\n", 8) + "show(<$num>, <$str>, <$any>, <$any>, <$list>, <$map>, gn, gs, ga)"},
	"block": {"<{><statement><}>", "<{><statement>\n<statement><}>", "<{><statement>\n<statement>\n<statement><}>"},
	"loop":  {"<block>", "<block>\nif <any> then break end", "if <any> then <block> break end\n<block>", "<{><statement>\ndo if <any> then break end end\n<statement><}>"},
	"body":  {"if spent() then return 1 end\n<statement>\nreturn <results>", "if spent() then return 2 end\nif <any> then return <results> end\n<statement>\nreturn <results>"},
	"function": {
		"(<{><+num>, <+any><!>, ...)\n<body><}> end",
		"(<{><+num><!>, ...)\n<body><}> end",
		"(<{><+num>, <+any>, <+any><!>) <simple> return <$num>, <$any><}> end",
	},
	"results": {"<num>", "<num>, <values>", "<$fun>(<num>, <values>)"},
	"simple":  {"<$num> = <$num> + 1", "<$any>, <$any> = <$any>, <$num>", "<$any> = <$any> and <$any>", "show(<$num>, <$any>)"},
	"statement": {
		"<simple>", "show(<values>)", "local <+any><!>", "local <+any>, <+any> = nil<!>", "<$any> = <any>",
		"local <+num> = <num><!>", "local <+str> = <str><!>", "local <+any> = <any><!>", "local <+list> = <list><!>", "local <+map> = <map><!>",
		"local <+any>, <+any>, <+any> = <values><!>", "local <+num>, <+any> = <$fun>(<num>, <values>)<!>",
		"<$num> = <num>", "<$str> = <str>", "gn, gs = <num>, <str>", "<target> = <any>", "<target> = <values>",
		"<target>, <target> = <values>", "<target>, <target>, <target> = <values>", "<$num>, <$num> = <$num>, <$num>",
		"<$map>[<$num>], <$num>, <$map> = <any>, <num>, <map>", "<$map>, <$map>.a = <map>, <any>",
		"table.insert(<$list>, <num>)", "table.insert(<$list>, 1, <num>)", "show(table.remove(<$list>))", "show(table.remove(<$list>, <small>))",
		"do local l = <$list>; l[#l + 1] = <$num>; l[1], l[#l] = l[#l], l[1] end", "do local l = <$list>; l[#l] = nil end",
		"sort(<$list>)", "sort(<$list>, function(a, b) return a > b end)",
		"if <any> then <block> end", "if <any> then <block> else <block> end", "if <any> then <block> elseif <any> then <block> else <block> end",
		"do <block> end",
		"for <{><+num> = <small>, <small><!> do <loop><}> end", "for <{><+num> = '3', 1, -<half><!> do <loop><}> end",
		"for <{><+num>, <+num> in ipairs(<list>)<!> do <loop>\nif spent() then break end<}> end",
		"for <{><+any>, <+any> in (<str>):gmatch(<pattern>)<!> do <loop>\nif spent() then break end<}> end",
		"for <{><+any>, <+any>, <+any> in function(...) if not spent() then return <values> end end<!> do <loop><}> end",
		"while not spent() and (<any>) do <loop> end", "while true do <loop>\nif spent() or <any> then break end end",
		"repeat <{><statement>\nlocal <+any> = <any><!>\n<statement>\nuntil <any> or spent()<}>",
		"local function <+fun><function><!>", "local <+fun> = function<function><!>", "saved[#saved + 1] = function<function>",
		"saved[#saved + 1] = function() <simple> return <$num>, <$any> end",
		"do local f = <$fun>; local f = function(n) return f(n + 1) end; show(f(<num>)) end",
		"do local o = {n = <num>}; function o:m(...) return self.n, ... end; show(o:m(<values>)) end",
		"show(pcall(function(...) <block>\nreturn <values> end, <values>))",
		"show(pcall(function(...) <block>\n<failure> end, <values>))",
		"show(xpcall(function(...) <block>\n<failure> end, function(e) <simple> return e end))",
		"do local co = coroutine.create(function(...) <block>\nshow(coroutine.yield(<values>))\n<failure> end)\n" +
			"show(coroutine.resume(co, <values>))\n<simple>\nshow(coroutine.resume(co, <values>)) show(coroutine.status(co)) end",
		"show(pcall(string.find, <str>, <pattern>, <small>))", "show(pcall(string.gsub, <str>, <junk>, <replacement>))",
		"show((<str>):match(<pattern>))", "show((<str>):gsub(<pattern>, <replacement>, <small>))",
	},
	"failure": {
		"error(<$any>)", "error(<str>, <level>)", "assert(<any>, <str>)", "show(<wrong> + <wrong>)", "show(<wrong> .. <wrong> .. <wrong>)",
		"show(<wrong>.a.b)", "<wrong>.a.b = 1", "show(<wrong>[<$any>])", "<$map>[<$any> and nil] = 1", "show(<wrong>:missing())", "show(missing(1))",
		"show(<wrong> < <wrong>)", "show(<wrong> >= <wrong>)", "show(-<wrong>)", "show(#<$num>)", "for _ = 1, <$map>.z do end",
		"show(string.rep(<wrong>, 2))", "show(math.floor(<wrong>))", "show(('%d'):format(<wrong>))", "return <values>",
	},
	"wrong":  {"<$any>", "<$num>", "<$str>", "<$map>.a", "<$map>[2]", "ga"},
	"target": {"<$any>", "<$any>", "<$any>", "ga", "<$map>.a", "<$map>[<key>]", "m1[<key>]"},
	"key":    {"'b'", "<small>", "<small>", "<$str>", "(<$num> + 0.5)", "50000000", "true"},
	"values": {"<any>", "<any>, <any>", "<any>, <values>", "...", "<any>, ...", "<$fun>(<num>, <values>)", "unpack(<$list>, 1, 3)", "select(2, <values>)"},
	"any": {
		"<$any>", "nil", "true", "false", "<$any>", "<$any>", "ga", "<num>", "<str>", "<map>", "<$map>.a", "<$map>[<key>]", "(...)",
		"<any> and <any>", "<any> or <any>", "(<any> and <any>)", "(<any> or <any>)", "<any> and <any> or <any>", "not (<any>)", "not <$any>",
		"(<any>) == (<any>)", "(<any>) ~= (<any>)", "<num> <compare> <num>", "<str> <compare> <str>", "m1 <compare> m2", "m1[<key>]",
		"(show(<any>))", "(select(2, <$fun>(<num>, <values>)))", "tonumber(<str>)",
	},
	"compare": {"<", "<=", ">", ">=", "==", "~="},
	"num": {
		"<$num>", "<$num>", "<$num>", "<literal>", "gn", "(<$num> + <num>)", "(<num> - <$num>)", "(<$num> * <num> % 101)", "(<$num> / <literal>)",
		"(<$num> % <literal>)", "(-<$num>)", "((<$num> % 9) ^ 2)", "(2 ^ (<$num> % 9))", "('10' + <$num>)", "#(<str>)", "#<$list>", "(<$list>[<small>] or <num>)",
		"((<any>) and <num> or <$num>)", "(<$fun>(<num>, <values>))", "select('#', <values>)", "math.floor(<num>)", "math.max(<num>, <num>)",
		"math.fmod(<num>, <literal>)", "((<str>):byte(<small>) or 0.5)", "(m1 <operator> <num>)", "(<str> .. m2)", "m1(<any>)",
	},
	"operator": {"+", "-", "*", "/", "%", "^"},
	"literal":  {"1", "2", "3", "7", "(-1)", "(-5)", "0.5", "0.1", "010", "0x10", "1e2", "255"},
	"small":    {"1", "2", "3", "0", "-1", "4", "6"},
	"half":     {"1", "0.5", "2"},
	"level":    {"0", "1", "2"},
	"str": {
		"<$str>", "<$str>", "gs", "''", "'ab ba'", "' 12 '", `"x\n\65\"y"`, "[[(a.b) c%]]", "'Hello, w0rld_1'",
		"(<str> .. <str>):sub(1, 24)", "(<num> .. '' .. <$str>):sub(-24)", "(<str>):sub(<small>, <small>)", "(<str>):upper()", "(<str>):reverse()",
		"(<str>):sub(1, 6):rep(<small>)", "tostring(<num>)", "type((<any>))", "table.concat(<list>, ','):sub(1, 24)",
		"('%<flags><width><precision><float>'):format(<num>)", "('%<flags><width><precision><integer>|'):format(<num>)",
		"('%<width><precision>s %q'):format(<str>, <str>):sub(1, 24)", "(<str>):gsub(<pattern>, <replacement>):sub(1, 24)",
	},
	"flags":       {"", "", "-", "+", " ", "0", "#", "+0", "-#"},
	"width":       {"", "", "1", "5", "12"},
	"precision":   {"", "", ".0", ".1", ".3", ".14"},
	"float":       {"f", "e", "g", "G", "E"},
	"integer":     {"d", "i", "x", "X", "o", "u"},
	"pattern":     {"'<items>'", "'<items><items>'", "'^<items>'", "'<items>$'", "'(<items>)<items>'", "'<items>(<items>(<items>))'", "'()<items>()'", "'(<items>)<items>%1'"},
	"items":       {"<class>", "<class><repeat>", "<class><repeat>", "<items><items>", "%b()", "%f[%w]", "%f[%W]"},
	"class":       {"a", "b", ".", " ", "%a", "%d", "%s", "%S", "%w", "%p", "%u", "%L", "%.", "[ab]", "[^a ]", "[a-e%d]", "[]a-]"},
	"repeat":      {"*", "+", "-", "?"},
	"junk":        {"'<scrap><scrap>'", "'<scrap><scrap><scrap><scrap>'"},
	"scrap":       {"a", ".", "%", "(", ")", "[", "]", "^", "$", "*", "-", "?", "%b", "%f", "%1", "%0", " "},
	"replacement": {"'-'", "'[%0]'", "'%1%%'", "7", "{a = 'A', b = false, [1] = 1}", "function(c) return c ~= 'b' and c .. c end"},
	"list":        {"<$list>", "{}", "{<num>, <num>}", "{<num>, unpack(<$list>, 1, 0)}", "{<many>, <num>}", "{(<str>):byte(1, 4)}"},
	"many":        {"1" + strings.Repeat(", 2", 48), "1" + strings.Repeat(", 2", 49), "1" + strings.Repeat(", 2", 99)},
	"map": {
		"<$map>", "{}", "{<values>}", "{a = <any>, <values>}", "{<any>, b = <$fun>(<num>, <values>)}", "{[<key>] = <any>; <any>, <values>}",
		"{<many>, a = <any>, <values>}", "{[2] = <any>, [4] = <any>, <any>}",
	},
}

const maxGrammarDepth = 9

type variable struct{ kind, name string }

type generator struct {
	random           *rand.Rand
	text             strings.Builder
	visible, pending []variable
	scopes           []int
	names            int
}

func generateProgram(seed int) string {
	g := &generator{random: rand.New(rand.NewPCG(uint64(seed), 0))}
	g.expand("program", 0)
	return g.text.String()
}

func (g *generator) expand(kind string, depth int) {
	rules := grammar[kind]
	rule := rules[g.random.IntN(len(rules))]
	if depth > maxGrammarDepth-g.random.IntN(4) && recursive[kind] {
		rule = rules[0] // the first rule of each kind is the simplest
	}
	// Declarations that the enclosing rule has begun are not this rule's to complete.
	outer := g.pending
	g.pending = nil
	defer func() { g.pending = outer }()
	for {
		before, rest, found := strings.Cut(rule, "<")
		g.text.WriteString(before)
		if !found {
			return
		}
		symbol, after, closed := strings.Cut(rest, ">")
		if !closed || symbol == "" || strings.ContainsAny(symbol, " =") {
			g.text.WriteString("<")
			rule = rest
			continue
		}
		g.symbol(symbol, depth)
		rule = after
	}
}

var recursive = map[string]bool{
	"block": true, "loop": true, "statement": true, "values": true, "results": true,
	"any": true, "num": true, "str": true, "list": true, "map": true, "items": true,
}

func (g *generator) symbol(symbol string, depth int) {
	switch kind := symbol[1:]; symbol[0] {
	case '{':
		g.scopes = append(g.scopes, len(g.visible))
	case '}':
		last := len(g.scopes) - 1
		g.visible, g.scopes = g.visible[:g.scopes[last]], g.scopes[:last]
	case '!':
		g.visible, g.pending = append(g.visible, g.pending...), nil
	case '+':
		// Names repeat, so that some shadow others.
		g.names++
		v := variable{kind, fmt.Sprint(kind, g.names%11)}
		g.pending = append(g.pending, v)
		if kind == "fun" { // a function that could see itself would not end
			v.name = fmt.Sprint(kind, g.names)
			g.pending[len(g.pending)-1] = v
		}
		g.text.WriteString(v.name)
	case '$':
		candidates := slices.DeleteFunc(slices.Clone(g.visible), func(v variable) bool { return v.kind != kind })
		g.text.WriteString(candidates[g.random.IntN(len(candidates))].name)
	default:
		g.expand(symbol, depth+1)
	}
}
