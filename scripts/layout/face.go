package layout

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The limits of faces. net/web/page/table/face/layers.js has the same.
const (
	// MaxFaceDepth counts the outermost face too.
	MaxFaceDepth = 4
	// MaxRepeats bounds the each of one layer or group.
	MaxRepeats = 100
	// MaxLayers bounds those of one thing, with all that is repeated and nested.
	MaxLayers = 400
)

// Site is a part of a named face, in all of which `it` means the same.
type Site struct {
	Face string
	// Layer counts from 1, and is 0 for the face's own keys.
	Layer int
	// IsInside is false for the keys that decide what a layer is drawn of: when, path and each.
	IsInside bool
}

// Drawing is one thing as a named face draws it.
type Drawing struct {
	Parts []Part
	// Flaws tell of the limits that it went past. What lay beyond them is left out.
	Flaws  []Flaw
	layers int
}

// Part is a face or a layer, with the scope in which the keys at its Site are read.
type Part struct {
	Site
	Keys  Table
	Scope Scope
	// IsDetail says that it is left out when the thing is small.
	IsDetail bool
}

// Draw goes through the layers that a face of a layout has for a thing.
func (s Scope) Draw(layout Table, face string, thing any) Drawing {
	var d Drawing
	d.addFace(layout.Table("faces"), face, s.With("it", thing), false, 1)
	return d
}

func (d *Drawing) addFace(faces Table, name string, s Scope, isDetail bool, depth int) {
	face := faces.Table(name)
	if face == nil || depth > MaxFaceDepth {
		return
	}
	d.Parts = append(d.Parts, Part{Site{Face: name}, face, s, isDetail})
	for i, layer := range face.Tables("layers") {
		isDetail := isDetail || layer.Flag("detail")
		if !d.count(name) {
			return
		}
		d.Parts = append(d.Parts, Part{Site{name, i + 1, false}, layer, s, isDetail})
		for n, inner := range d.repeats(name, layer, s) {
			if n > 0 && !d.count(name) {
				return
			}
			d.Parts = append(d.Parts, Part{Site{name, i + 1, true}, layer, inner, isDetail})
			d.addFace(faces, layer.String("face"), inner, isDetail, depth+1)
		}
	}
}

// count takes one more layer, unless that is one too many.
func (d *Drawing) count(face string) bool {
	d.layers++
	if d.layers == MaxLayers+1 {
		d.Flaws = append(d.Flaws, Flaw{fmt.Sprintf("the face %q gives a thing more than %d layers, and the rest are left out", face, MaxLayers), face})
	}
	return d.layers <= MaxLayers
}

// repeats returns a scope for each time that a layer is drawn.
func (d *Drawing) repeats(face string, layer Table, s Scope) []Scope {
	if !s.Shows(layer) {
		return nil
	}
	over := s.eachOf(layer)
	if layer.Has("path") {
		thing := s.At(layer.String("path"))
		if thing == nil {
			return nil
		}
		s = s.With("it", thing)
	}
	if !layer.Has("each") {
		return []Scope{s}
	}
	times, _ := over.(float64)
	if max(times, float64(length(over))) > MaxRepeats {
		message := fmt.Sprintf("the face %q repeats a layer more than %d times for %q, and the rest are left out", face, MaxRepeats, layer.String("each"))
		d.Flaws = append(d.Flaws, Flaw{message, layer.String("each")})
	}
	return s.over(over)
}

// Label is what the face calls the thing, if it has a label.
func (d Drawing) Label() string {
	if len(d.Parts) == 0 {
		return ""
	}
	return d.Parts[0].Scope.Text(d.Parts[0].Keys.String("label"))
}

// Texts are those of its layers: the ones that are always shown, and the details.
func (d Drawing) Texts() (essential, details []string) {
	for _, part := range d.Parts {
		switch text := part.Scope.Text(part.Keys.String("text")); {
		case !part.IsInside || text == "":
		case part.IsDetail:
			details = append(details, text)
		default:
			essential = append(essential, text)
		}
	}
	return essential, details
}

// Drawings lists the things that a widget draws with named faces.
func (s Scope) Drawings(layout, widget Table) (drawings []Drawing) {
	if widget.Type() == "board" {
		for _, item := range s.Items(widget) {
			if item.Has("face") {
				drawings = append(drawings, s.Draw(layout, item.String("face"), map[string]any(item)))
			}
		}
	}
	if back := widget.String("back"); back != "" {
		drawings = append(drawings, s.Draw(layout, back, nil))
	}
	if face := widget.String("face"); face != "" {
		for _, each := range s.Each(widget) {
			drawings = append(drawings, s.Draw(layout, face, each.bound.value))
		}
	}
	return drawings
}

// ControlFor returns the entry of a layout's controls for the part of an ask that some keys lead to, or nil.
func ControlFor(layout Table, ask string, keys []string) Table {
	controls := layout.Table("controls")
	for ; len(keys) > 0; keys = keys[:len(keys)-1] {
		for _, name := range []string{ask + "." + strings.Join(keys, "."), keys[len(keys)-1]} {
			if controls.Has(name) {
				return controls.Table(name)
			}
		}
	}
	return controls.Table(ask)
}

func checkFaceName(p *place) error {
	faces := p.layout().Table("faces")
	name, isString := p.value.(string)
	switch {
	case !isString:
		return p.mustBe("the name of one of the layout's faces")
	case len(faces) == 0:
		return p.fail("has %s = %.40q, but the layout has no faces; add faces = { %s = { layers = ... } }", p.label(), name, name)
	case !faces.Has(name):
		return p.fail("has %s = %.40q, which is not in faces; %s", p.label(), name, suggestWord(name, SortedKeys(faces)))
	}
	outer := p.site().Face
	if outer == "" {
		return nil
	}
	// By levels, as going down each way in turn would take time that grows as a power of the depth.
	level := map[string]string{name: outer + " > " + name}
	for depth := 2; len(level) > 0; depth++ {
		if way, found := level[outer]; found {
			return p.fail("has face = %q, so a face is inside itself: %s", name, way)
		}
		if depth > MaxFaceDepth {
			return p.fail("has face = %q, but faces nest at most %d deep: %s", name, MaxFaceDepth, slices.Min(slices.Collect(maps.Values(level))))
		}
		level = facesInside(faces, level)
	}
	return nil
}

// facesInside takes and returns faces by name, each with a way to it.
func facesInside(faces Table, outer map[string]string) map[string]string {
	inner := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(outer)) {
		for _, layer := range faces.Table(name).Tables("layers") {
			if next := layer.String("face"); faces.Has(next) {
				inner[next] = outer[name] + " > " + next
			}
		}
	}
	return inner
}

var layerKinds = []string{"text", "image", "shape", "sketch", "face"}

func checkLayer(p *place) error {
	given := slices.DeleteFunc(slices.Clone(layerKinds), func(key string) bool { return !AsTable(p.value).Has(key) })
	if len(given) > 1 {
		return p.failWhole("has both %s and %s; a layer is one of %s, so make it two layers", given[0], given[1], strings.Join(layerKinds, ", "))
	}
	return nil
}

func checkFace(p *place) error {
	if count := length(AsTable(p.value)["layers"]); count > MaxLayers {
		return p.failWhole("has %d layers, but a face has at most %d", count, MaxLayers)
	}
	return nil
}

var (
	iconName   = regexp.MustCompile(`^[A-Za-z]\w*$`)
	iconInText = regexp.MustCompile(`:([A-Za-z]\w*):`)
)

// WithoutIcons leaves the words of a text.
func WithoutIcons(text string) string { return iconInText.ReplaceAllString(text, "") }

func iconNames(layout Table) []string {
	return slices.Concat(SortedKeys(layout.Table("icons")), stockIcons, stockPieces)
}

func checkIconFile(p *place) error {
	if !iconName.MatchString(p.key) {
		return p.fail("has %.40q, but an icon's name is a letter and then letters, digits or _", p.key)
	}
	return file.check(p)
}

func checkIconName(p *place) error {
	names := iconNames(p.layout())
	return checkWord(p, names, names)
}

// checkIconsIn leaves alone a layout with neither icons nor faces, whose colons mean nothing.
func checkIconsIn(p *place) error {
	written, _ := p.value.(string)
	if !p.declared.isTranslated || !p.layout().Has("icons") && !p.layout().Has("faces") {
		return nil
	}
	for _, match := range iconInText.FindAllStringSubmatch(placeholder.ReplaceAllString(written, " "), -1) {
		if names := iconNames(p.layout()); !slices.Contains(names, match[1]) {
			return p.fail("has %s = %.80q, but there is no icon %q; %s", p.label(), written, match[1], suggestWord(match[1], names))
		}
	}
	return nil
}
