// Package address reads the URLs of servers without ever repeating their passwords.
package address

import (
	"errors"
	"net/url"
	"slices"
	"strings"
)

// IsURL tells a server's address from a file's name.
func IsURL(text string) bool { return strings.Contains(text, "://") }

// Parse reads a URL that must have one of the schemes. Its errors quote none of it.
func Parse(text string, schemes ...string) (*url.URL, error) {
	parsed, err := url.Parse(text)
	// A password with a bare / ? or # can parse, with pieces of it as host and path.
	if err != nil || strings.Contains(parsed.EscapedPath()+parsed.RawQuery+parsed.Fragment, "@") {
		return nil, errors.New("the URL is malformed; percent-encode any / ? # % @ or space in its name and password")
	}
	if !slices.Contains(schemes, parsed.Scheme) || !IsURL(text) {
		return nil, errors.New("the URL must begin with " + strings.Join(schemes, ":// or ") + "://")
	}
	return parsed, nil
}

// Public is a URL without its credentials and parameters, or a file's name as it is.
func Public(text string) string {
	if !IsURL(text) {
		return text
	}
	scheme, _, _ := strings.Cut(text, "://")
	parsed, err := Parse(text, scheme)
	if err != nil {
		return "a malformed URL"
	}
	return scheme + "://" + parsed.Host + parsed.Path
}
