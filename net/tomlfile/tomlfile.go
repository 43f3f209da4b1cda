// Package tomlfile parses the TOML that operators write, with errors that say what to mend.
package tomlfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// firstByte is how the parser names a character outside ASCII: by its first byte, which reads as another.
var firstByte = regexp.MustCompile(`U\+00[89A-F][0-9A-F]( '.')?`)

// Parse takes text in UTF-8.
func Parse(text string) (values map[string]any, err error) {
	err = toml.Unmarshal([]byte(text), &values)
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return values, err
	}
	number, column := syntax.Position()
	lines := strings.Split(text, "\n")
	line, cause := lines[min(number, len(lines))-1], strings.TrimPrefix(err.Error(), "toml: ")
	if found, _ := utf8.DecodeRuneInString(line[min(column-1, len(line)):]); found >= utf8.RuneSelf {
		cause = firstByte.ReplaceAllLiteralString(cause, fmt.Sprintf("%#U", found))
	}
	if strings.ContainsAny(line, "“”„‘’«»「」＂") {
		cause += `; put a text between straight quotes ("), not curly ones`
	}
	return nil, fmt.Errorf("line %d: %s", number, cause)
}
