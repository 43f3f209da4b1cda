// Package help turns Markdown, such as a game's help.md, into HTML, or into a tree that a page can draw without parsing that.
package help

import (
	"bytes"
	"encoding/xml"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

const maxDepth, maxKept = 32, 64

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.NewCJK(extension.WithEscapedSpace())),
	goldmark.WithRendererOptions(html.WithXHTML()),
)

// unspacedBreak is a line break between letters of the scripts that put no space between words, or else a block
// of code. Goldmark's own way with those also drops every break that comes before a bold word or a link.
var unspacedBreak = regexp.MustCompile(`(?s)(<pre>.*?</pre>)|(` + unspaced + `(?:</` + inline + `>)*)\n((?:<` + inline + `(?: [^>]*)?>)*` + unspaced + `)`)

const (
	unspaced = `[\p{Han}\x{3000}-\x{30ff}\x{ff00}-\x{ff9f}]`
	inline   = `(?:a|code|del|em|strong)`
)

// kept spares the server a parse for each reader.
var kept struct {
	sync.Mutex
	bySource map[string][]any
}

// Nodes returns strings and elements, each [tag, attributes, children...], which nobody may
// change. HTML in the source is left out. A link leads to the web, and an image names a file in assets/.
func Nodes(source string) []any {
	kept.Lock()
	defer kept.Unlock()
	if kept.bySource[source] == nil {
		if kept.bySource == nil || len(kept.bySource) >= maxKept {
			kept.bySource = map[string][]any{}
		}
		kept.bySource[source] = parse(source)
	}
	return kept.bySource[source]
}

// HTML leaves out the source's own HTML, and links that would run a script.
func HTML(source string) string {
	var rendered bytes.Buffer
	_ = markdown.Convert([]byte(strings.Map(dropControl, source)), &rendered) // a buffer takes any write
	return unspacedBreak.ReplaceAllString(rendered.String(), "$1$2$3")
}

// Title is the text of the first heading of the top level, or "".
func Title(source string) string {
	for _, node := range parse(source) {
		if element, ok := node.([]any); ok && element[0] == "h1" {
			return textOf(element)
		}
	}
	return ""
}

// HasText says whether a reader would find any.
func HasText(source string) bool {
	return slices.ContainsFunc(parse(source), func(node any) bool { return strings.TrimSpace(textOf(node)) != "" })
}

func textOf(node any) string {
	element, isElement := node.([]any)
	if !isElement {
		return node.(string)
	}
	var text strings.Builder
	for _, child := range element[2:] {
		text.WriteString(textOf(child))
	}
	return text.String()
}

func parse(source string) []any {
	decoder := xml.NewDecoder(strings.NewReader(HTML(source)))
	decoder.Strict = false
	return children(decoder, 0)
}

// dropControl takes out what XML cannot hold.
func dropControl(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
		return -1
	}
	return r
}

func children(decoder *xml.Decoder, depth int) []any {
	nodes := []any{}
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.CharData:
			nodes = append(nodes, string(token))
		case xml.StartElement:
			inner := children(decoder, depth+1)
			if attributes, allowed := attributesOf(token); allowed && depth < maxDepth {
				inner = []any{slices.Concat([]any{token.Name.Local, attributes}, inner)}
			}
			nodes = append(nodes, inner...)
		case xml.EndElement:
			return nodes
		}
		if err != nil {
			return nodes
		}
	}
}

func attributesOf(element xml.StartElement) (_ map[string]string, allowed bool) {
	attributes := map[string]string{}
	for _, attribute := range element.Attr {
		switch name, value := attribute.Name.Local, attribute.Value; name {
		case "alt", "start":
			attributes[name] = value
		case "href":
			if link, err := url.Parse(value); err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
				return nil, false
			}
			attributes[name] = value
		case "src":
			path, _ := url.PathUnescape(value)
			file, inAssets := strings.CutPrefix(strings.TrimPrefix(path, "./"), "assets/")
			if !inAssets || !fs.ValidPath(file) {
				return nil, false
			}
			attributes[name] = file
		}
	}
	return attributes, true
}
