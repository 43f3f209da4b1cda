package syntax

// Tables lists the table constructors of a source, as far as it parses.
func Tables(source string) []*Table {
	p := newParser(source)
	_, _ = p.chunk()
	return p.tables
}

// Word is a string in a source, or the name of a field.
type Word struct {
	// Value is the name, or what the string holds, and Written the token itself.
	Value, Written string
	// Line is where it ends.
	Line int
}

// Words lists the strings and the names of fields in a source, as far as it scans.
func Words(source string) (words []Word) {
	defer Catch(new(error))
	s := scanner{source: source, line: 1}
	for before, t := (token{}), s.scan(); t.kind != kindEnd; {
		after := s.scan()
		isKey := after.kind == "=" && (before.kind == "{" || before.kind == "," || before.kind == ";")
		if t.kind == kindString {
			words = append(words, Word{t.value, t.text, t.line})
		} else if t.kind == kindName && (isKey || before.kind == ".") {
			words = append(words, Word{t.text, t.text, t.line})
		}
		before, t = t, after
	}
	return words
}
