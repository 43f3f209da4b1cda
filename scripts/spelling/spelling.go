// Package spelling finds the word that a designer meant to write.
package spelling

import (
	"fmt"
	"strings"
)

// SuggestKey ends a message about an unknown key with the likely mend.
func SuggestKey(word string, known []string) string {
	if near := Nearest(word, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(known) == 0 {
		return "there are none"
	}
	return "the keys are: " + strings.Join(known, ", ")
}

// Nearest returns the known word that word is likely a misspelling of, or "".
func Nearest(word string, known []string) string {
	best, bestDistance := "", min(3, len(word)/2+1)
	for _, candidate := range known {
		if len(word) > 2*len(candidate) {
			continue
		}
		if distance := editDistance(strings.ToLower(word), candidate); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
