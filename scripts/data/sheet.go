package data

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sheet is a file of comma-separated values, or of those that another separator parts.
type sheet struct {
	name      string
	separator rune
	// rows holds those that are not empty, with their cells trimmed.
	rows []row
	// err is why the reading stopped early.
	err error
}

type row struct {
	line  int
	cells []string
}

// parseSheet returns an object for each row under the header.
func parseSheet(name, text string) (any, error) {
	s := readSheet(name, text)
	if s.err != nil {
		return nil, s.err
	}
	if len(s.rows) == 0 {
		return nil, fmt.Errorf("%s is empty; its first row must name the columns", name)
	}
	if s.beginsWithTitle() {
		return nil, s.errorAt(s.rows[0].line, "this looks like a title, and line %d like the header, as it has words above columns of numbers. Delete the title, or if this is the header, move line %[1]d further down", s.rows[1].line)
	}
	keys, err := s.keys()
	if err != nil {
		return nil, err
	}
	objects := []any{}
	for _, r := range s.rows[1:] {
		object, err := s.object(keys, r)
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// readSheet takes the separator that Excel's line sep=; names, or else the one that parts the most rows.
func readSheet(name, text string) (best sheet) {
	for _, separator := range ",;\t" {
		if rest, named := strings.CutPrefix(text, "sep="+string(separator)+"\n"); named {
			return readRows(name, "\n"+rest, separator)
		}
		s := readRows(name, text, separator)
		if best.separator == 0 || slices.Compare(s.fit(), best.fit()) > 0 {
			best = s
		}
	}
	return best
}

// fit is greater for a likelier separator. The header decides first, as no number or prose is in it.
func (s sheet) fit() []int {
	parted, alike := 0, 0
	for _, r := range s.rows {
		if len(r.cells) > 1 {
			parted++
		}
		if len(r.cells) > 1 && len(r.cells) == len(s.rows[0].cells) {
			alike++
		}
	}
	return []int{alike, parted, len(s.rows)}
}

func readRows(name, text string, separator rune) sheet {
	s := sheet{name: name, separator: separator}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if mistake, ok := errors.AsType[*csv.ParseError](err); ok {
			s.err = s.errorAt(mistake.StartLine, `a " is out of place; put a cell that holds one between quotes, and write it twice`)
		} else if !errors.Is(err, io.EOF) {
			s.err = err
		}
		if err != nil {
			return s
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if slices.ContainsFunc(cells, isFilled) {
			line, _ := reader.FieldPos(0)
			s.rows = append(s.rows, row{line, cells})
		}
	}
}

func isFilled(cell string) bool { return cell != "" }

func (s sheet) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, args...))
}

// keys has "" for a column with no name.
func (s sheet) keys() (keys []string, err error) {
	header, seen := s.rows[0], map[string]bool{}
	for _, cell := range header.cells {
		key := strings.Join(strings.Fields(lower(cell)), "_")
		if key != "" && seen[key] {
			return nil, s.errorAt(header.line, "the header has the column %q twice. Rename one, or delete any title above the header", key)
		}
		keys, seen[key] = append(keys, key), true
	}
	for keys[len(keys)-1] == "" {
		keys = keys[:len(keys)-1]
	}
	return keys, nil
}

func (s sheet) object(keys []string, r row) (map[string]any, error) {
	header := s.rows[0].line
	if len(r.cells) < len(keys) {
		return nil, s.errorAt(r.line, "the row has %d cells, but the header on line %d has %d", len(r.cells), header, len(keys))
	}
	object := make(map[string]any, len(keys))
	for column, cell := range r.cells {
		if cell == "" {
			continue
		}
		if column >= len(keys) || keys[column] == "" {
			return nil, s.errorAt(r.line, "%.40q is in column %d, which the header on line %d does not name. Delete any title above the header, and put a cell that holds a %q between quotes",
				cell, column+1, header, s.separator)
		}
		value, err := s.value(cell, r.line)
		if err != nil {
			return nil, err
		}
		object[keys[column]] = value
	}
	return object, nil
}

var (
	// A leading zero, or more digits than Lua holds, marks a code that a number would spoil.
	plainNumber = regexp.MustCompile(`^[-+−]?((0|[1-9]\d{0,14})([.,]\d+)?|[.,]\d+)(E[-+]\d\d)?$`)
	asGoWrites  = strings.NewReplacer(",", ".", "−", "-")
	// thousands could be either, where the comma is the decimal mark.
	thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.\d{3}$`)
)

func (s sheet) value(cell string, line int) (any, error) {
	decimalCommas := s.separator == ';'
	switch {
	case !plainNumber.MatchString(cell) || !decimalCommas && strings.Contains(cell, ","):
		return cell, nil
	case decimalCommas && thousands.MatchString(cell):
		return nil, s.errorAt(line, "%s could be two numbers; write %s or %s", cell, strings.Replace(cell, ".", "", 1), strings.Replace(cell, ".", ",", 1))
	}
	return strconv.ParseFloat(asGoWrites.Replace(cell), 64)
}
