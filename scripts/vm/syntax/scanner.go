package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/scripts/vm/number"
)

// A token's kind is its own text for keywords and symbols, or one of these.
const (
	kindName   = "<name>"
	kindNumber = "<number>"
	kindString = "<string>"
	kindEnd    = "<eof>"
)

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

// longSymbols include some that Lua 5.1 lacks, so that an error can name them.
var longSymbols = []string{"...", "..", "==", "~=", "<=", ">=", "//", "<<", ">>", "::", "!=", "&&", "||", "+=", "-=", "*=", "/="}

type token struct {
	kind   string
	text   string // as written
	value  string // of a string
	number float64
	line   int // where it ends
}

type scanner struct {
	source string
	at     int
	line   int
}

func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLetter(c byte) bool  { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isNewline(c byte) bool { return c == '\n' || c == '\r' }

func (s *scanner) ended() bool { return s.at >= len(s.source) }

// peek returns 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.at+ahead >= len(s.source) {
		return 0
	}
	return s.source[s.at+ahead]
}

func (s *scanner) fail(message, near string) {
	panic(&Error{s.line, fmt.Sprintf("%s near '%s'", message, near)})
}

// newline passes one line break: LF, CR, CRLF or LFCR.
func (s *scanner) newline() {
	if isNewline(s.peek(1)) && s.peek(1) != s.peek(0) {
		s.at++
	}
	s.at++
	s.line++
}

func (s *scanner) scan() token {
	s.skipBlanks()
	if s.ended() {
		return token{kind: kindEnd, text: kindEnd, line: s.line}
	}
	var t token
	start := s.at
	switch c := s.peek(0); {
	case isLetter(c):
		s.skipWord()
		t.kind = s.source[start:s.at]
		if !keywords[t.kind] {
			t.kind = kindName
		}
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		t.kind, t.number = kindNumber, s.numeral()
	case c == '"' || c == '\'':
		t.kind, t.value = kindString, s.quoted()
	case s.longBracket() >= 0:
		t.kind, t.value = kindString, s.long("string")
	default:
		t.kind = s.symbol()
	}
	t.text, t.line = s.source[start:s.at], s.line
	return t
}

func (s *scanner) skipBlanks() {
	for !s.ended() {
		switch c := s.peek(0); {
		case isNewline(c):
			s.newline()
		case strings.IndexByte(number.Spaces, c) >= 0:
			s.at++
		case c == '-' && s.peek(1) == '-':
			s.at += 2
			if s.longBracket() >= 0 {
				s.long("comment")
				continue
			}
			for !s.ended() && !isNewline(s.peek(0)) {
				s.at++
			}
		default:
			return
		}
	}
}

func (s *scanner) skipWord() {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.at++
	}
}

func (s *scanner) symbol() string {
	rest := s.source[s.at:]
	_, size := utf8.DecodeRuneInString(rest)
	for _, symbol := range longSymbols {
		if strings.HasPrefix(rest, symbol) {
			size = len(symbol)
			break
		}
	}
	s.at += size
	return rest[:size]
}

func (s *scanner) numeral() float64 {
	start := s.at
	for isDigit(s.peek(0)) || s.peek(0) == '.' {
		s.at++
	}
	if s.peek(0)|0x20 == 'e' && (s.peek(1) == '+' || s.peek(1) == '-') {
		s.at += 2
	}
	s.skipWord()
	x, ok := number.Parse(s.source[start:s.at])
	if !ok {
		s.fail("malformed number", s.source[start:s.at])
	}
	return x
}

func (s *scanner) quoted() string {
	start, quote := s.at, s.peek(0)
	var value []byte
	for s.at++; ; {
		switch c := s.peek(0); {
		case s.ended():
			s.fail("unfinished string", kindEnd)
		case isNewline(c):
			s.fail("unfinished string", s.source[start:s.at])
		case c == quote:
			s.at++
			return string(value)
		case c == '\\':
			s.at++
			value = append(value, s.escape(start))
		default:
			value = append(value, c)
			s.at++
		}
	}
}

// escape reads what follows a backslash in the string that begins at start.
func (s *scanner) escape(start int) byte {
	c := s.peek(0)
	if isNewline(c) {
		s.newline()
		return '\n'
	}
	if !isDigit(c) {
		s.at++
		if i := strings.IndexByte("abfnrtv", c); i >= 0 {
			return "\a\b\f\n\r\t\v"[i]
		}
		return c
	}
	code, backslash := 0, s.at-1
	for digits := 0; digits < 3 && isDigit(s.peek(0)); digits++ {
		code = code*10 + int(s.peek(0)-'0')
		s.at++
	}
	if code > 255 {
		s.fail("escape sequence too large", s.source[start:backslash])
	}
	return byte(code)
}

// longBracket counts the equals signs of the [==[ ahead, or returns -1.
func (s *scanner) longBracket() int {
	if s.peek(0) != '[' {
		return -1
	}
	level := 0
	for s.peek(level+1) == '=' {
		level++
	}
	if s.peek(level+1) != '[' {
		return -1
	}
	return level
}

func (s *scanner) long(what string) string {
	level := s.longBracket()
	closing := "]" + strings.Repeat("=", level) + "]"
	s.at += level + 2
	if isNewline(s.peek(0)) {
		s.newline()
	}
	var value []byte
	for !strings.HasPrefix(s.source[s.at:], closing) {
		switch c := s.peek(0); {
		case s.ended():
			s.fail("unfinished long "+what, kindEnd)
		case isNewline(c):
			s.newline()
			value = append(value, '\n')
		default:
			value = append(value, c)
			s.at++
		}
	}
	s.at += len(closing)
	return string(value)
}
