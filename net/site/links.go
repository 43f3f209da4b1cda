package site

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/moonhall/moonhall/scripts/spelling"
)

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

// outline is what one Markdown file leads to, and what a link can lead to in it.
type outline struct {
	file, pageID             string
	anchors, links, pictures []string
}

// read returns a page's HTML with an id on each heading.
func (o *outline) read(rendered string) (string, error) {
	blocks, err := html.ParseFragment(strings.NewReader(rendered), &html.Node{Type: html.ElementNode, Data: "article", DataAtom: atom.Article})
	if err != nil {
		return "", err
	}
	var page strings.Builder
	for _, block := range blocks {
		o.note(block)
		for node := range block.Descendants() {
			o.note(node)
		}
		if err := html.Render(&page, block); err != nil {
			return "", err
		}
	}
	return page.String(), nil
}

func (o *outline) note(node *html.Node) {
	for _, attribute := range node.Attr {
		switch attribute.Key {
		case "href":
			o.links = append(o.links, attribute.Val)
		case "src":
			o.pictures = append(o.pictures, attribute.Val)
		}
	}
	if !slices.Contains(headings, node.DataAtom) {
		return
	}
	plain := anchorOf(node)
	anchor := plain
	for n := 1; slices.Contains(o.anchors, anchor); n++ {
		anchor = fmt.Sprint(plain, "-", n)
	}
	o.anchors = append(o.anchors, anchor)
	node.Attr = append(node.Attr, html.Attribute{Key: "id", Val: anchor})
}

// anchorOf follows GitHub, whose anchors writers of Markdown know. Goldmark's drop all letters outside ASCII.
func anchorOf(heading *html.Node) string {
	var text strings.Builder
	for node := range heading.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number):
			return unicode.ToLower(r)
		}
		return -1
	}, text.String())
}

// checkLinks needs the whole folder to have been read.
func (s *Site) checkLinks(from outline, all []outline) error {
	for _, address := range from.pictures {
		if target, err := url.Parse(address); err != nil || target.Scheme != "data" && !inAssets(target) {
			return fmt.Errorf("the picture %q must come from assets/", asWritten(address))
		}
	}
	for _, address := range slices.Concat(from.pictures, from.links) {
		if err := s.follow(address, from, all); err != nil {
			return fmt.Errorf("%q leads nowhere: %w", asWritten(address), err)
		}
	}
	return nil
}

func asWritten(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

func inAssets(target *url.URL) bool {
	return target.Scheme == "" && strings.HasPrefix(path.Clean(target.Path), "assets/")
}

// follow trusts an address outside the folder.
func (s *Site) follow(address string, from outline, all []outline) error {
	target, err := url.Parse(address)
	if err != nil {
		return errors.Unwrap(err)
	}
	name, anchors := path.Clean(target.Path), from.anchors
	leavesFolder := name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name)
	switch {
	case target.Scheme != "" || target.Host != "" || leavesFolder && path.Ext(name) != ".md":
		return nil
	case inAssets(target):
		return among("file in assets/", strings.TrimPrefix(name, "assets/"), slices.Sorted(maps.Keys(s.Assets)))
	case target.Path != "":
		id, _ := PageID(name)
		var files []string
		anchors = nil
		for _, other := range all {
			files = append(files, other.file)
			if other.pageID == id { // the reader's language picks among its translations
				anchors = append(anchors, other.anchors...)
			}
		}
		if s.Page(id) == nil {
			return among("page", name, files)
		}
	}
	if target.Fragment == "" || target.Fragment == "top" {
		return nil
	}
	return among("heading", target.Fragment, anchors)
}

func among(kind, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	if near := spelling.Nearest(name, known); near != "" {
		return fmt.Errorf("there is no such %s; did you mean %q?", kind, near)
	}
	return fmt.Errorf("there is no such %s", kind)
}
