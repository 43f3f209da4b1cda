package layout

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The kinds that the schema is made of.
var (
	anything       = &kind{stubTypes: []string{"any"}}
	flag           = &kind{stubTypes: []string{"boolean"}, check: checkFlag}
	number         = &kind{stubTypes: []string{"number"}, check: checkNumber}
	share          = &kind{stubTypes: []string{"number"}, check: checkShare}
	plainString    = stringKind(nil, kind{})
	stringOrNumber = &kind{stubTypes: []string{"string", "number"}, check: checkStringOrNumber}
	askName        = stringKind(nil, kind{role: Ask})
	outline        = stringKind(nil, kind{checkDrawn: checkOutline})

	path = stringKind(checkPath, kind{
		name: "LayoutPath", doc: `A root and keys joined by dots, such as "public.seats.$seat.chips".`,
		paths: func(path string) []string { return []string{path} },
	})
	condition = stringKind(checkCondition, kind{
		name: "LayoutCondition", doc: `"PATH", "PATH is WORD", "PATH is PATH", "PATH > 3" or "PATH < PATH", with or without "not " in front.`,
		paths: pathsInCondition,
	})
	// template has paths in braces, and text is one that players read.
	template = stringKind(checkTemplate, kind{
		name: "LayoutText", doc: `Words with paths in braces, such as "Round {public.round}" or "{public.turn:name} to play".`,
		paths: PathsIn,
	})
	text = template.translated()

	sum = stringKind(checkSum, kind{
		name: "LayoutSum", doc: `Numbers and paths in braces, joined by + - * /, such as "80 * {it.hp} / {it.max}".`,
		paths: PathsIn,
	})

	file  = stringKind(checkFile, kind{role: File})
	cover = stringKind(checkCover, kind{role: File})
	image = stringKind(checkImage, kind{role: File, paths: PathsIn}).inStubs("LayoutText")

	distance = positive(1e6)
	faceName = &kind{stubTypes: []string{"string"}, check: checkFaceName}
	iconFile = &kind{stubTypes: []string{"string"}, check: checkIconFile, role: File}
	icon     = either(isStockPiece, oneOf(stockPieces...).named("StockPiece", ""), &kind{stubTypes: append(quoted(stockIcons), "string"), check: checkIconName})

	fixedColor    = &kind{stubTypes: quoted(namedColors), check: checkFixedColor, checkDrawn: checkDrawnColor}
	colorTemplate = stringKind(checkTemplate, kind{role: Color, paths: PathsIn}).inStubs("LayoutText")
	color         = either(hasBraces, colorTemplate, fixedColor).named("PieceColor", `A name, "#rrggbb", or text that gives one of those or a seat.`)
	itemColor     = either(isNumber, count(1, maxSeat), fixedColor).inStubs("PieceColor", "Player", "integer")

	fixedScene = &kind{stubTypes: quoted(slices.Concat(stockScenes, namedColors)), check: checkFixedScene}

	// widget chooses among widgetTypes. That is set by init, since widgets hold widgets.
	widget  = &kind{name: "Widget", doc: "Each key names the types that take it."}
	widgets = listOf(widget)
)

const maxSeat = 64

func init() {
	for name, own := range widgetTypes {
		whole := *own
		whole.keys = slices.Concat(commonKeys, own.keys)
		widgetTypes[name] = &whole
	}
	widget.check = explainUnknownWidget
	widget.choose = func(value any) *kind { return widgetTypes[AsTable(value).Type()] }
}

func widgetNames() []string { return slices.Sorted(maps.Keys(widgetTypes)) }

func explainUnknownWidget(p *place) error {
	written := AsTable(p.value)["type"]
	if written == nil {
		return p.failWhole(`must be a table such as { type = "text", text = "Hello" }; the types are: %s`, strings.Join(widgetNames(), ", "))
	}
	return oneOf(widgetNames()...).check(p.child("type", 0, written, plainString))
}

// stringKind completes a kind of string, whose content check looks at unless it is nil.
func stringKind(check func(written string, roots []string) error, k kind) *kind {
	k.stubTypes = []string{"string"}
	k.check = func(p *place) error {
		written, isString := p.value.(string)
		if !isString {
			return p.mustBe("a string")
		}
		if check == nil {
			return nil
		}
		if err := check(written, p.roots()); err != nil {
			return p.fail("has %s = %.80q, but %v", p.label(), written, err)
		}
		return nil
	}
	return &k
}

func orSum(fixed *kind) *kind { return either(hasBraces, sum, fixed) }

func oneOf(words ...string) *kind {
	return &kind{
		stubTypes: quoted(words),
		check:     func(p *place) error { return checkWord(p, words, words) },
		checkDrawn: func(key, word string) error {
			if slices.Contains(words, word) {
				return nil
			}
			return cannotDraw(key, word, suggestWord(word, words))
		},
	}
}

func checkWord(p *place, words, suggested []string) error {
	word, isString := p.value.(string)
	if !isString {
		return p.mustBe("a string")
	}
	if !slices.Contains(words, word) {
		return p.fail("has %s = %.40q; %s", p.label(), word, suggestWord(word, suggested))
	}
	return nil
}

func quoted(words []string) (literals []string) {
	for _, word := range words {
		literals = append(literals, strconv.Quote(word))
	}
	return literals
}

func count(least, most int) *kind {
	return &kind{stubTypes: []string{"integer"}, check: func(p *place) error {
		n, isNumber := p.value.(float64)
		if !isNumber || n < float64(least) || n > math.MaxInt32 || n != math.Trunc(n) {
			return p.mustBe(fmt.Sprintf("a whole number from %d", least))
		}
		if n > float64(most) {
			return p.mustBe(fmt.Sprintf("at most %d", most))
		}
		return nil
	}}
}

func positive(most float64) *kind {
	return &kind{stubTypes: []string{"number"}, check: func(p *place) error {
		if err := checkNumber(p); err != nil {
			return err
		}
		if n := p.value.(float64); n <= 0 || n > most {
			return p.mustBe(fmt.Sprintf("above 0, and at most %v", most))
		}
		return nil
	}}
}

func checkShare(p *place) error {
	if n, isNumber := p.value.(float64); !isNumber || !(n >= 0 && n <= 1) {
		return p.mustBe("a number from 0 to 1")
	}
	return nil
}

func checkNumber(p *place) error {
	n, isNumber := p.value.(float64)
	if !isNumber {
		return p.mustBe("a finite number")
	}
	if math.Abs(n) > 1<<53 {
		return p.mustBe("between -2^53 and 2^53, where every whole number is exact")
	}
	return nil
}

func checkFlag(p *place) error {
	if _, isFlag := p.value.(bool); !isFlag {
		return p.mustBe("true or false")
	}
	return nil
}

func checkStringOrNumber(p *place) error {
	if _, isString := p.value.(string); !isString && !isNumber(p.value) {
		return p.mustBe("a string or a number")
	}
	return nil
}

var (
	hexColor   = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	colorForms = append(slices.Clip(namedColors), "#rrggbb")
)

// IsHexColor says whether a colour is written as "#rrggbb".
func IsHexColor(color string) bool { return hexColor.MatchString(color) }

// IsColor says whether a word is a named colour, or "#rrggbb".
func IsColor(word string) bool { return slices.Contains(namedColors, word) || IsHexColor(word) }

func checkFixedColor(p *place) error {
	if written, _ := p.value.(string); IsHexColor(written) {
		return nil
	}
	return checkWord(p, namedColors, colorForms)
}

func checkFixedScene(p *place) error {
	if written, _ := p.value.(string); IsHexColor(written) {
		return nil
	}
	return checkWord(p, slices.Concat(stockScenes, namedColors), slices.Concat(stockScenes, colorForms))
}

// CheckFileName says why a name cannot be that of a file in a game's assets.
func CheckFileName(name string) error {
	if !fs.ValidPath(name) || strings.HasPrefix(name, "assets/") {
		return errors.New(`an image is named from inside the game's assets folder, such as "cards/ace.svg"`)
	}
	return nil
}

func checkFile(name string, _ []string) error { return CheckFileName(name) }

func checkImage(name string, roots []string) error {
	if err := checkTemplate(name, roots); err != nil {
		return err
	}
	return CheckFileName(name)
}

func checkCover(name string, _ []string) error {
	if err := CheckFileName(name); err != nil {
		return err
	}
	if strings.ContainsAny(name, "{}") {
		return errors.New("the hall has no view to fill it from; name one file")
	}
	return nil
}

// The tests by which either chooses.

func isNumber(value any) bool {
	_, is := value.(float64)
	return is
}

func isStockPiece(value any) bool {
	name, _ := value.(string)
	return slices.Contains(stockPieces, name)
}

func hasItems(value any) bool {
	list, _ := value.([]any)
	return len(list) > 0
}

func hasBraces(value any) bool {
	written, _ := value.(string)
	return strings.Contains(written, "{")
}

func namesFile(value any) bool {
	written, _ := value.(string)
	return hasDot(placeholder.ReplaceAllString(written, ""))
}

func hasDot(value any) bool {
	written, _ := value.(string)
	return strings.Contains(written, ".")
}
