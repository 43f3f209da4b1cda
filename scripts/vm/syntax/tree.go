// Package syntax parses Lua 5.1 into a tree whose names are resolved.
//
// gopher-lua's parser reads another language: 010 is octal, goto is reserved,
// and `local f = function` cannot be told from `local function f`. This one
// also words its errors as Lua 5.1 does.
package syntax

// Variable is one declaration of a local.
type Variable struct {
	Name     string
	Captured bool // an inner function uses it
	TopLevel bool // of the file itself, outside any function
	// Assigned says that a statement other than its declaration sets it, and Initial is what that gives it, if known.
	Assigned bool
	Initial  Expression
	used     bool
	owner    *Function
}

// Expression is one of the types from Nil to Table.
type Expression any

// An expression's Line is the line that an error in it is blamed on.
type (
	Nil    struct{}
	Vararg struct{}
	Bool   bool
	Number float64
	String string

	// Name is a global if Variable is nil.
	Name struct {
		Name     string
		Variable *Variable
		Line     int
		Bare     bool // it is neither indexed nor called
	}
	Index struct {
		Object, Key Expression
		Line        int
	}
	// Call is callee:Method(...) if Method is set.
	Call struct {
		Callee    Expression
		Method    string
		Arguments []Expression
		Line      int
	}
	Unary struct {
		Operator string
		Operand  Expression
		Line     int
	}
	Binary struct {
		Operator    string
		Left, Right Expression
		Line        int
	}
	// Single is a call or ... in parentheses, which cut it to one value.
	Single   struct{ Inner Expression }
	Function struct {
		Name          string // what it was declared or first stored as, or ""
		Parameters    []*Variable
		Vararg        bool
		Arg           *Variable // the hidden local `arg` of a vararg function
		NeedsArg      bool      // the body reads `arg` and never `...`
		Body          Block
		Line, EndLine int
		usesVararg    bool
	}
	Table struct {
		Fields []Field
		Line   int
	}
)

// Field is an entry of a table constructor; a list item has no Key.
type Field struct {
	Key, Value      Expression
	FirstLine, Line int
}

// Block is a scope's statements.
type Block []Statement

// Statement's Action is a *Call or one of the types from Local to Break.
type Statement struct {
	Action any
	Line   int
}

type (
	Local struct {
		Variables []*Variable
		Values    []Expression
	}
	LocalFunction struct {
		Variable *Variable
		Function *Function
	}
	Assign struct {
		Targets, Values []Expression
		Line            int
	}
	Do struct{ Body Block }
	If struct {
		Branches []Branch
		Else     Block
	}
	While  Branch
	Repeat Branch
	// NumericFor's Range is the start, the limit and the step.
	NumericFor struct {
		Variable *Variable
		Range    [3]Expression
		Body     Block
	}
	// GenericFor's Line is where its Values begin.
	GenericFor struct {
		Variables []*Variable
		Line      int
		Values    []Expression
		Body      Block
	}
	Return struct{ Values []Expression }
	Break  struct{}
)

// Branch is a condition, on Line, and the block that it governs.
type Branch struct {
	Condition Expression
	Line      int
	Body      Block
}

// Error is a mistake in the source.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Catch is deferred by a stage that gives up by panicking with an *Error.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
