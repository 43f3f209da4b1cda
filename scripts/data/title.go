package data

import (
	"regexp"
	"slices"
)

var (
	wordLike = regexp.MustCompile(`\p{L}\p{L}|\p{Han}`)
	// A version, a date or a phrase of three words is seldom a column's name.
	titleLike = regexp.MustCompile(`\d|\S\s+\S+\s+\S`)
)

// beginsWithTitle says whether the second row is the header, under a title that fills every column.
// A card may have a word where the others have a number, such as a cost that is "free", so one such column is not enough.
func (s sheet) beginsWithTitle() bool {
	if len(s.rows) < 3 {
		return false
	}
	names, seen, headed := s.rows[1].cells, map[string]bool{}, 0
	for column, name := range names {
		numbers, others := s.count(column)
		switch {
		case name == "" && numbers+others == 0:
		case name == "" || seen[lower(name)] || plainNumber.MatchString(name):
			return false
		case numbers > 0 && others == 0 && wordLike.MatchString(name):
			headed++
		}
		seen[lower(name)] = true
	}
	return headed > 1 || headed == 1 && slices.ContainsFunc(s.rows[0].cells, titleLike.MatchString)
}

// count sorts the filled cells of a column below the second row.
func (s sheet) count(column int) (numbers, others int) {
	for _, r := range s.rows[2:] {
		switch {
		case column >= len(r.cells) || r.cells[column] == "":
		case plainNumber.MatchString(r.cells[column]):
			numbers++
		default:
			others++
		}
	}
	return numbers, others
}
