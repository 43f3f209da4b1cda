package site

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// leastContrast is the ratio below which WCAG counts even large text as unreadable.
const leastContrast = 3

// color is red, green and blue.
type color [3]byte

var (
	black, white = color{}, color{255, 255, 255}
	hexColor     = regexp.MustCompile(`^#([[:xdigit:]]{3}){1,2}$`)

	stockAccents = map[string]color{"light": {0x4a, 0x3e, 0xc9}, "dark": {0xf2, 0xc7, 0x68}}

	// grounds complete a theme that gives only some of them.
	grounds = map[string]map[string]color{
		"light": {"page": {0xf5, 0xf3, 0xee}, "panel": white, "ink": {0x1d, 0x1b, 0x30}},
		"dark":  {"page": {0x0f, 0x10, 0x1d}, "panel": {0x1a, 0x1b, 0x2e}, "ink": {0xec, 0xeb, 0xf7}},
	}
)

func (c color) String() string { return "#" + hex.EncodeToString(c[:]) }

func readColor(key string, value any) (c color, err error) {
	text, _ := value.(string)
	if !hexColor.MatchString(text) {
		return c, fmt.Errorf(`%s must be a colour such as "#c2410c", not %#v`, key, value)
	}
	digits := []byte(text[1:])
	if len(digits) == 3 {
		digits = []byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]}
	}
	_, err = hex.Decode(c[:], digits)
	return c, err
}

// toward goes a share of the way to another colour.
func (c color) toward(other color, share float64) color {
	for i := range c {
		c[i] = byte(math.Round(float64(c[i])*(1-share) + float64(other[i])*share))
	}
	return c
}

// luminance and contrast are as WCAG 2 defines them.
func (c color) luminance() (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if value := float64(c[i]) / 255; value <= 0.04045 {
			sum += weight * value / 12.92
		} else {
			sum += weight * math.Pow((value+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b color) float64 {
	ratio := (a.luminance() + 0.05) / (b.luminance() + 0.05)
	return max(ratio, 1/ratio)
}

// readColors sets the variables that the page's styles fall back from.
func (s *Site) readColors(values map[string]any) error {
	var styles strings.Builder
	for _, theme := range themes {
		colors, err := readTheme(theme, values[theme])
		if err != nil {
			return fmt.Errorf("[%s]: %w", theme, err)
		}
		for _, key := range slices.Sorted(maps.Keys(colors)) {
			fmt.Fprintf(&styles, "--%s-%s: %s;\n", theme, key, colors[key])
		}
	}
	if value, given := values["backdrop"]; given {
		backdrop, err := readColor("backdrop", value)
		if err != nil {
			return err
		} else if contrast(backdrop, white) < leastContrast {
			return fmt.Errorf("white text cannot be read on the backdrop %s; choose a darker one", backdrop)
		}
		s.Backdrop = backdrop.String()
		fmt.Fprintf(&styles, "--backdrop: %s;\n--on-backdrop: %s;\n--skyline: none;\n", backdrop, white)
	}
	if styles.Len() > 0 {
		s.Styles = ":root {\n" + styles.String() + "}\n"
	}
	return nil
}

// readTheme returns the colours that are given, and those that follow from them.
func readTheme(theme string, value any) (_ map[string]color, err error) {
	given, isTable := value.(map[string]any)
	if value != nil && !isTable {
		return nil, fmt.Errorf(`it must be a table, with lines such as accent = "#c2410c"`)
	}
	if err := checkKeys(given, themeKeys...); err != nil {
		return nil, err
	}
	colors := map[string]color{}
	if given["page"] != nil || given["panel"] != nil || given["ink"] != nil {
		colors = maps.Clone(grounds[theme])
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		colors[key], err = readColor(key, given[key])
		if err != nil {
			return nil, err
		}
	}
	if accent, found := colors["accent"]; found {
		colors["on-accent"] = white
		if contrast(accent, black) > contrast(accent, white) {
			colors["on-accent"] = black
		}
	}
	if ink, found := colors["ink"]; found {
		page := colors["page"]
		colors["sunken"], colors["line"], colors["line-strong"], colors["muted"] =
			page.toward(ink, 0.03), page.toward(ink, 0.13), page.toward(ink, 0.25), page.toward(ink, 0.72)
	}
	return colors, checkContrast(theme, colors)
}

// checkContrast also counts the colours that are left as they were.
func checkContrast(theme string, given map[string]color) error {
	colors := maps.Clone(grounds[theme])
	colors["accent"] = stockAccents[theme]
	maps.Copy(colors, given)
	for _, text := range []string{"ink", "accent"} {
		for _, ground := range []string{"page", "panel"} {
			if ratio := contrast(colors[text], colors[ground]); ratio < leastContrast {
				return fmt.Errorf("%s %s cannot be read on %s %s: their contrast is %.1f to 1, and text needs %d; change one of them",
					text, colors[text], ground, colors[ground], math.Floor(ratio*10)/10, leastContrast)
			}
		}
	}
	return nil
}
