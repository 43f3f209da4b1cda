package layout

import "slices"

// After a change here, run go generate ./scripts/layout, and describe it in docs/layout.md.

var wholeLayout = &kind{name: "Layout", doc: "How the page and the terminal client draw a game.", keys: []key{
	{"widgets", placedWidgets, "From top to bottom. Without them the view is drawn as it is."},
	{"areas", areas, "Where the widgets go. Each then names its `area`."},
	{"display", displayWidgets, "For a room's shared screen, in place of `widgets`. It has a watcher's view."},
	{"display_areas", areaRows, "Where those go."},
	{"phone", widgets, "For the players, in place of `widgets`, while the room has a shared screen."},
	{"scene", either(namesFile, image, either(hasBraces, template, fixedScene)), "The backdrop: a stock one, a colour, or a file in assets/."},
	{"icons", byName("icons", 0, iconFile), "Files in assets/, by name. `:wood:` in a text draws one."},
	{"faces", byName("faces", 0, face), "How things look, by name."},
	{"controls", byName("asks or their parts", Control, control), `By the name of an ask or a part, as in "act.bid": how its buttons look, and what they say.`},
	{"cover", cover, "A file in assets/, for the game's tile in the hall."},
	{"sounds", byEvent(either(hasDot, file, stockSound)), "By event: a stock sound, or a file in assets/."},
	{"show", byEvent(either(hasItems, widgets, show)).duringEvents(), "By event: what is shown for a moment. The root `event` is its data."},
}}

// commonKeys are those of every widget.
var commonKeys = []key{
	{"type", plainString, ""},
	{"when", condition, "For drawing it."},
	{"area", areaName, "Its place among the layout's `areas`."},
}

var widgetTypes = map[string]*kind{
	"banner": {needs: []string{"text"}, keys: []key{
		{"text", text, "the phase"},
		{"detail", text, "a second line"},
		{"ends_at", path, "a time from room:now() to count down to"},
	}},
	"text": {needs: []string{"text"}, keys: []key{
		{"text", text, ""},
		{"style", oneOf("plain", "title", "muted", "badge"), ""},
	}},
	"list": {needs: []string{"path"}, keys: []key{
		{"path", path, "the items"},
		{"label", text, ""},
		{"style", oneOf("lines", "badges", "ticker"), ""},
	}},
	"counter": {needs: []string{"path", "label"}, keys: []key{
		{"path", path, "the number"},
		{"label", text, ""},
		{"icon", icon, "shown in place of the label"},
		{"ends_at", path, "a time from room:now() to count down to"},
	}},
	"image": {needs: []string{"image"}, keys: []key{
		{"image", image, "a file in assets/"},
		{"label", text, ""},
		{"size", size, ""},
	}},
	"sketch": {needs: []string{"path"}, keys: []key{
		{"path", path, "a list of strokes"},
		{"label", text, ""},
		{"size", size, ""},
	}},
	"row":    group,
	"column": group,
	"tabs": {needs: []string{"widgets"}, check: checkGroup, keys: []key{
		{"widgets", tabWidgets, "one for each tab, which its `label` names"},
		each,
		{"label", text, ""},
	}},
	"custom": {needs: []string{"page"}, keys: []key{
		{"page", customPage, "an HTML file in assets/"},
		{"path", path, "the value that the page gets"},
		{"aspect", positive(20), "its width over its height; 1 if left out"},
		{"label", text, ""},
		asks,
	}},
	"grid": {needs: []string{"path"}, each: eachCell, keys: []key{
		{"path", path, "a list of rows"},
		{"style", oneOf("squares", "checks", "lines"), ""},
		{"pieces", listOf(piece), "how to draw each value"},
		{"face", either(IsTable, cellFace, faceName).withRoots("cell"), "how to draw a value that has no piece"},
		{"coordinates", flag, "whether columns and rows are labelled; without `names`, as in chess"},
		{"names", cellNames, ""},
		{"flip", condition, "for turning it half round"},
		{"last", path, "the last move, as a cell, a list of cells or { from =, to = }"},
		{"marks", listOf(cellMark), ""},
		{"label", text, ""},
		asks,
	}},
	"board": {needs: []string{"path|items|image"}, role: Board, keys: []key{
		{"path", either(IsTable, listOf(path), path), "the items, or a list of such paths"},
		{"items", listOf(boardItem), "those that never change"},
		{"image", image, "a file in assets/"},
		{"color", color, "of the ground"},
		{"label", text, ""},
		asks,
	}},
	"cards": {needs: []string{"path|backs"}, each: eachCard, keys: []key{
		{"path", path, "a card or a list of them"},
		{"backs", path, "how many lie face down"},
		{"face", either(IsTable, cardFace, faceName).withRoots("card"), "how to draw a card"},
		{"back", faceName, "the face of those that lie face down"},
		{"spread", oneOf("row", "fan", "cascade", "pile"), ""},
		{"columns", count(1, 20), "how many lie in each row"},
		{"slots", repeats, "how many places to outline, or a path to that"},
		{"size", size, ""},
		{"label", text, ""},
		asks,
	}},
	"dice": {needs: []string{"path"}, each: eachDie, keys: []key{
		{"path", path, "a die or a list of them"},
		{"face", faceName, "how to draw a die"},
		{"roll", path, "a value that changes with each roll"},
		{"sides", count(2, 1000), "above 6, figures are shown in place of pips"},
		{"color", color, ""},
		{"size", size, ""},
		{"label", text, ""},
		asks,
	}},
	"table": {needs: []string{"columns"}, each: eachRow, keys: []key{
		{"columns", listOf(tableColumn), ""},
		{"path", path, "the rows; without it, one for each seat"},
		{"mark", condition.withRoots("row", "key"), "for highlighting a row"},
		{"label", text, ""},
	}},
	"seats": {keys: []key{
		{"arrange", oneOf("ring", "sides", "row"), ""},
		{"turn", path, "those to highlight"},
		{"answered", listOf(askName), "the asks for which everyone sees who has answered"},
		{"out", condition, "for dimming one"},
		{"pieces", listOf(color), "a colour for each"},
		{"quiet", flag, "log lines do not appear at them"},
		{"each", widgets, "under each name"},
		{"front", widgets, "on the table in front of each"},
		{"center", widgets, "in the middle of the table"},
		asks,
	}},
}

var group = &kind{needs: []string{"widgets"}, check: checkGroup, keys: []key{
	{"widgets", widgets, ""},
	each,
	{"label", text, ""},
	{"panel", flag, "whether a box is drawn round them"},
	{"color", color, "of that box"},
	{"align", oneOf("left", "center", "right"), "the side at which they line up"},
	{"fold", text, "on a small screen, they wait behind a button with this label"},
	asks,
}}

var (
	repeats = either(isNumber, count(0, MaxRepeats), path)
	each    = key{"each", repeats, "repeats the widgets: so many times, or with `it` as each item and `key` as its key"}
)

var areas = &kind{name: "Areas", doc: `Rows of names, such as "map map hand".`, needs: []string{"tall|wide"}, keys: []key{
	{"tall", areaRows, "For an upright table."},
	{"wide", areaRows, "For a table that is wider than tall."},
}}

var asks = key{"asks", listOf(askName), `the asks that a tap answers, or their parts, as in "act.buy"`}

var show = &kind{name: "Show", needs: []string{"widgets|mark"}, keys: []key{
	{"widgets", widgets, ""},
	{"seat", path, "Shows them at this seat, or these."},
	{"mark", path, "The ids of a board's items, or a grid's cells, to mark and bring into view."},
	{"seconds", positive(10), "Up to 10."},
}}

var piece = &kind{name: "Piece", needs: []string{"value"}, keys: []key{
	{"value", anything, "What a cell holds."},
	{"label", plainString.translated(), ""},
	{"color", color, ""},
	{"text", plainString.translated(), ""},
	{"image", image, ""},
}}

var face = &kind{name: "Face", doc: "How a thing looks. In it, the root `it` is the thing.", needs: []string{"layers"}, roots: faceRoots, check: checkFace, keys: []key{
	{"layers", listOf(layer), "From the back to the front."},
	{"w", distance, "In any unit; 100 if left out."},
	{"h", distance, "As `w` if left out."},
	{"shape", oneOf("rounded", "square", "circle", "hex", "none"), "Of its ground."},
	{"color", color, "Of its ground."},
	{"edge", color, "The colour of its outline."},
	{"label", text, "For screen readers and the terminal, in place of its texts."},
}}

var layer = &kind{name: "FaceLayer", doc: "One of `text`, `image`, `shape`, `sketch` and `face`, in a box.", needs: []string{"text|image|shape|sketch|face"}, check: checkLayer, keys: slices.Concat(box.keys, []key{
	{"text", text, "It wraps, and shrinks to fit."},
	{"image", image, "A file in assets/."},
	{"shape", either(hasBraces, template, oneOf(append([]string{"square", "rounded", "circle", "hex"}, stockPieces...)...)), ""},
	{"sketch", path, "A list of strokes."},
	{"face", faceName, "Another face, drawn in the box."},
	{"when", condition, "For drawing it."},
	{"path", path, "What `it` is in this layer."},
	{"each", repeats, "Repeats it along its box: so many times, or with `it` as each item."},
	{"columns", count(1, MaxRepeats), "How many of `each` lie in a row."},
	{"detail", flag, "Whether it is left out when the thing is small."},
	{"small", box, "Its box while details are left out."},
	{"color", color, "Of a text or a shape."},
	{"fill", color, "The colour of a plate behind a text."},
	{"edge", color, "The colour of the outline of a shape or a plate."},
	{"size", distance, "The height of a text's letters, where there is room."},
	{"bold", flag, "True if left out, but for a detail."},
	{"align", oneOf("left", "center", "right"), ""},
	{"turn", either(isNumber, number, template), "Degrees clockwise."},
})}

var box = &kind{name: "FaceBox", keys: []key{
	{"x", orSum(number), "From the left of the face."},
	{"y", orSum(number), "From its top."},
	{"w", orSum(distance), "Up to the face's edge if left out."},
	{"h", orSum(distance), ""},
}}

var control = &kind{name: "Control", keys: []key{
	{"columns", count(1, 20), "How many buttons lie in each row."},
	{"face", faceName, "For each button. The root `it` is the choice, and `label` its label."},
	{"button", text.withRoots(draftRoots...), "For the button that sends. `it` is the value so far, `label` that in words, and `count` how many are picked."},
	{"hint", text.withRoots(draftRoots...), "Says what to do, with the roots of `button`. An empty one shows none."},
}}

var cardFace = &kind{name: "CardFace", doc: "In these, the root `card` is the card.", keys: []key{
	{"title", text, ""},
	{"text", text, ""},
	{"corner", text, ""},
	{"count", template, ""},
	{"kind", template, "Cards of one kind share a colour."},
	{"color", color, ""},
	{"image", image, ""},
}}

var cellFace = &kind{name: "CellFace", doc: "In these, the root `cell` is what the cell holds.", keys: []key{
	{"text", text, ""},
	{"image", image, ""},
	{"turn", template, "Degrees clockwise, for the image."},
	{"color", color, "Of the cell itself."},
	{"stone", color, "Of a round stone on it."},
	{"label", text, "For screen readers."},
}}

var cellNames = &kind{name: "CellNames", doc: "A cell's name is that of its column and then that of its row.", needs: []string{"columns", "rows"}, keys: []key{
	{"columns", listOf(stringOrNumber), "From the left."},
	{"rows", listOf(stringOrNumber), "From the top."},
}}

var cellMark = &kind{name: "CellMark", doc: "Makes cells glow.", needs: []string{"path", "color"}, keys: []key{
	{"path", path, "A cell, or a list of them."},
	{"color", color, ""},
	{"label", text, "For screen readers."},
}}

// The rules also put items into the view, so the stubs allow players and texts in them.
var boardItem = &kind{name: "BoardItem", doc: "A thing on a board. As a choice, it is drawn as a ghost.", needs: []string{"x|d|at|points", "y|d|at|points"}, keys: []key{
	{"id", stringOrNumber, "The choice that a tap on it gives. While it keeps this, it glides."},
	{"x", number, "Of its centre, of a line's start, or of a region's text."},
	{"y", number, ""},
	{"at", stringOrNumber, "In place of `x` and `y`, the `id` of the item that it stands on."},
	{"stack", stringOrNumber, "Items with the same one fan out on a tap."},
	{"w", number, "1 if left out; for a line, its thickness."},
	{"h", number, ""},
	{"turn", number, "Degrees clockwise."},
	{"shape", oneOf(append([]string{"square", "circle", "hex", "line"}, stockPieces...)...), ""},
	{"x2", number, "Of a line's end."},
	{"y2", number, ""},
	{"points", listOf(point), "Those that a line runs through, in place of its ends."},
	{"dashes", count(1, 50), "How many pieces a line is in."},
	{"arrow", flag, "Gives a line a head at its end."},
	{"d", outline, "An SVG path, for a region."},
	{"color", itemColor, ""},
	{"edge", itemColor, "The colour of its outline."},
	{"opacity", share, "From 0 to 1."},
	{"icon", icon, "An emblem on it."},
	{"face", faceName, "Draws it, with the item as `it`."},
	{"image", file, "A file in assets/."},
	{"text", stringOrNumber.translated().inStubs("string", "number", "Text"), ""},
	{"label", plainString.translated().inStubs("string", "Text"), "For screen readers and the terminal."},
}}

var point = &kind{name: "BoardPoint", needs: []string{"x", "y"}, keys: []key{
	{"x", number, ""},
	{"y", number, ""},
}}

var tableColumn = &kind{name: "TableColumn", doc: "In `text` and `color`, the root `row` is the row and `key` its key.", needs: []string{"text"}, keys: []key{
	{"text", text.withRoots("row", "key"), ""},
	{"label", text, ""},
	{"color", color.withRoots("row", "key"), "Of a dot before the text."},
}}

var (
	size        = oneOf("small", "medium", "large")
	stockScenes = []string{"plain", "wood", "felt", "day", "night", "arcane"}
	stockSound  = oneOf("move", "capture", "card", "chips", "dice", "hit", "magic", "bell", "gong", "turn", "low", "win", "end")
	namedColors = []string{"black", "white", "red", "blue", "green", "yellow", "purple", "orange", "pink", "teal", "brown", "tan", "gray", "grey"}
	faceRoots   = []string{"it", "key", "label"}
	draftRoots  = []string{"it", "label", "count"}
	stockIcons  = []string{"chips", "heart", "gem", "cards", "clock", "club", "spade", "bolt"}
	stockPieces = []string{
		"pawn", "meeple", "house", "city", "tower", "ship", "flag", "crown", "star", "cube", "triangle", "diamond",
		"tree", "mountain", "wheat", "sheep", "brick", "wave",
	}
)
