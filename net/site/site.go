// Package site reads the folder that gives a server its own name, logo, colours and pages.
package site

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/net/tomlfile"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

const (
	settingsFile = "site.toml"

	maxNameLength, maxLineLength = 40, 120
	maxFileBytes, maxSiteBytes   = 2 << 20, 16 << 20
)

var (
	topKeys   = []string{"name", "tagline", "sign_in_url", "backdrop"}
	themes    = []string{"light", "dark"}
	themeKeys = []string{"accent", "page", "panel", "ink"}
)

// Site is how a server presents itself. Its zero value is Moonhall's own look.
type Site struct {
	name    string
	Tagline wire.Localized
	// SignInURL is where the users of the operator's back end sign in, or "".
	SignInURL string
	// Backdrop is the colour behind the entry screen, or "". Styles sets it and the others.
	Backdrop, Styles string
	// Logo and Icon stand in for each other, so both are nil or neither is.
	Logo, Icon *Picture
	Pages      []Page
	// Assets are the files that pages show or link to, by their paths in assets/.
	Assets map[string][]byte
}

// Name is what players know the server as.
func (s Site) Name() string { return cmp.Or(s.name, wire.StockName) }

// Load reads a folder whole. Its errors name the file at fault.
func Load(dir string) (Site, error) {
	var s Site
	entries, err := os.ReadDir(dir)
	if err != nil {
		return s, fmt.Errorf("%s: %w", dir, errors.Unwrap(err))
	}
	f, found := &folder{files: os.DirFS(dir)}, false
	for _, entry := range entries {
		name := entry.Name()
		switch stem, ending := splitEnding(name); {
		case stem == "" || stem[0] == '.' || stem == "readme":
			continue
		case stem+ending == settingsFile:
			err = s.readSettings(f, name)
		case stem == "logo" || stem == "icon":
			err = s.readPicture(f, name)
		case ending == ".md":
			err = s.readPage(f, name)
		case name == "assets":
			s.Assets, err = f.readAll(name)
		case ending == ".toml" || ending == ".css" || ending == ".html":
			err = fmt.Errorf("this would not be used: the name and colours go in %s, and pages are Markdown", settingsFile)
		default:
			continue
		}
		if err != nil {
			return Site{}, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
		}
		found = true
	}
	if !found {
		return s, fmt.Errorf("%s has no %s, logo or Markdown page", dir, settingsFile)
	}
	for _, page := range f.outlines {
		if err := s.checkLinks(page, f.outlines); err != nil {
			return Site{}, fmt.Errorf("%s: %w", filepath.Join(dir, page.file), err)
		}
	}
	s.Logo, s.Icon = cmp.Or(s.Logo, s.Icon), cmp.Or(s.Icon, s.Logo)
	s.sortPages()
	return s, nil
}

func splitEnding(name string) (stem, ending string) {
	name = strings.ToLower(name)
	return strings.TrimSuffix(name, filepath.Ext(name)), filepath.Ext(name)
}

func (s *Site) readSettings(f *folder, name string) error {
	text, err := f.readText(name)
	if err != nil {
		return err
	}
	values, err := tomlfile.Parse(text)
	if err != nil {
		return err
	}
	if err := checkKeys(values, slices.Concat(topKeys, themes)...); err != nil {
		return err
	}
	if value, given := values["name"]; given {
		s.name, err = readLine("name", value, maxNameLength)
	}
	return errors.Join(err, s.readTagline(values["tagline"]), s.readSignInURL(values["sign_in_url"]), s.readColors(values))
}

func (s *Site) readSignInURL(value any) error {
	if value == nil {
		return nil
	}
	text, _ := value.(string)
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return fmt.Errorf(`sign_in_url must be a whole address such as "https://example.com/play", not %#v`, value)
	}
	s.SignInURL = address.String()
	return nil
}

// readTagline takes a text, or a table of texts by language.
func (s *Site) readTagline(value any) (err error) {
	if value == nil {
		return nil
	}
	texts, isTable := value.(map[string]any)
	if !isTable {
		texts = map[string]any{lang.English: value}
	}
	s.Tagline = wire.Localized{}
	for _, spelt := range slices.Sorted(maps.Keys(texts)) {
		code := lang.Code(spelt)
		if code == "" {
			return fmt.Errorf("tagline has %q, which is not the code of a language, such as en or zh", spelt)
		}
		s.Tagline[code], err = readLine("tagline", texts[spelt], maxLineLength)
		if err != nil {
			return err
		}
	}
	return nil
}

func readLine(key string, value any, maxLength int) (string, error) {
	text, isText := value.(string)
	if !isText {
		return "", fmt.Errorf("%s must be a text in quotes", key)
	}
	return names.CleanLine(key, text, maxLength)
}

func checkKeys(values map[string]any, known ...string) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if slices.Contains(known, key) {
			continue
		}
		if slices.Contains(topKeys, key) {
			return fmt.Errorf("%s belongs at the top of the file; move it above [light] and [dark]", key)
		} else if slices.Contains(themeKeys, key) {
			return fmt.Errorf("%s belongs under [light] or [dark]", key)
		}
		if near := spelling.Nearest(key, known); near != "" {
			return fmt.Errorf("unknown key %q; did you mean %q?", key, near)
		}
		return fmt.Errorf("unknown key %q; the keys here are %s", key, strings.Join(known, ", "))
	}
	return nil
}

// folder reads files within the limits.
type folder struct {
	files     fs.FS
	readBytes int64
	outlines  []outline
}

func (f *folder) read(name string) ([]byte, error) {
	info, err := fs.Stat(f.files, name)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is over the limit of %d MiB for a file", maxFileBytes>>20)
	case f.readBytes+info.Size() > maxSiteBytes:
		return nil, fmt.Errorf("the folder is over the limit of %d MiB", maxSiteBytes>>20)
	}
	f.readBytes += info.Size()
	return fs.ReadFile(f.files, name)
}

func (f *folder) readText(name string) (string, error) {
	content, err := f.read(name)
	if err == nil {
		content, err = bundle.PlainText(content)
	}
	if err == nil && (!utf8.Valid(content) || bytes.ContainsRune(content, 0)) {
		err = errors.New("it is not UTF-8; save it in that encoding")
	}
	return string(content), err
}

// readAll leaves out hidden files.
func (f *folder) readAll(dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(f.files, dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "/.") {
			return err
		}
		name := strings.TrimPrefix(path, dir+"/")
		files[name], err = f.read(path)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}
