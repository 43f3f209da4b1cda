---@meta _
-- Generated from scripts/layout/schema.go by go generate. Do not edit.

--- How the page and the terminal client draw a game.
---@class Layout
---@field widgets? Widget[] From top to bottom. Without them the view is drawn as it is.
---@field areas? Areas Where the widgets go. Each then names its `area`.
---@field display? Widget[] For a room's shared screen, in place of `widgets`. It has a watcher's view.
---@field display_areas? string[] Where those go.
---@field phone? Widget[] For the players, in place of `widgets`, while the room has a shared screen.
---@field scene? LayoutText|"plain"|"wood"|"felt"|"day"|"night"|"arcane"|"black"|"white"|"red"|"blue"|"green"|"yellow"|"purple"|"orange"|"pink"|"teal"|"brown"|"tan"|"gray"|"grey" The backdrop: a stock one, a colour, or a file in assets/.
---@field icons? table<string, string> Files in assets/, by name. `:wood:` in a text draws one.
---@field faces? table<string, Face> How things look, by name.
---@field controls? table<string, Control> By the name of an ask or a part, as in "act.bid": how its buttons look, and what they say.
---@field cover? string A file in assets/, for the game's tile in the hall.
---@field sounds? table<string, string|"move"|"capture"|"card"|"chips"|"dice"|"hit"|"magic"|"bell"|"gong"|"turn"|"low"|"win"|"end"> By event: a stock sound, or a file in assets/.
---@field show? table<string, Widget[]|Show> By event: what is shown for a moment. The root `event` is its data.

--- Each key names the types that take it.
---@class Widget
---@field type "banner"|"board"|"cards"|"column"|"counter"|"custom"|"dice"|"grid"|"image"|"list"|"row"|"seats"|"sketch"|"table"|"tabs"|"text"
---@field when? LayoutCondition For drawing it.
---@field area? string Its place among the layout's `areas`.
---@field align? "left"|"center"|"right" column, row: the side at which they line up.
---@field answered? string[] seats: the asks for which everyone sees who has answered.
---@field arrange? "ring"|"sides"|"row" seats.
---@field asks? string[] board, cards, column, custom, dice, grid, row, seats: the asks that a tap answers, or their parts, as in "act.buy".
---@field aspect? number custom: its width over its height; 1 if left out.
---@field back? string cards: the face of those that lie face down.
---@field backs? LayoutPath cards: how many lie face down.
---@field center? Widget[] seats: in the middle of the table.
---@field color? PieceColor board: of the ground. column, row: of that box. dice.
---@field columns? integer|TableColumn[] cards: how many lie in each row. table.
---@field coordinates? boolean grid: whether columns and rows are labelled; without `names`, as in chess.
---@field detail? LayoutText banner: a second line.
---@field each? integer|LayoutPath|Widget[] column, row, tabs: repeats the widgets: so many times, or with `it` as each item and `key` as its key. seats: under each name.
---@field ends_at? LayoutPath banner, counter: a time from room:now() to count down to.
---@field face? CardFace|string|CellFace cards: how to draw a card. dice: how to draw a die. grid: how to draw a value that has no piece.
---@field flip? LayoutCondition grid: for turning it half round.
---@field fold? LayoutText column, row: on a small screen, they wait behind a button with this label.
---@field front? Widget[] seats: on the table in front of each.
---@field icon? StockPiece|"chips"|"heart"|"gem"|"cards"|"clock"|"club"|"spade"|"bolt"|string counter: shown in place of the label.
---@field image? LayoutText board, image: a file in assets/.
---@field items? BoardItem[] board: those that never change.
---@field label? LayoutText board, cards, column, counter, custom, dice, grid, image, list, row, sketch, table, tabs.
---@field last? LayoutPath grid: the last move, as a cell, a list of cells or { from =, to = }.
---@field mark? LayoutCondition table: for highlighting a row.
---@field marks? CellMark[] grid.
---@field names? CellNames grid.
---@field out? LayoutCondition seats: for dimming one.
---@field page? string custom: an HTML file in assets/.
---@field panel? boolean column, row: whether a box is drawn round them.
---@field path? LayoutPath[]|LayoutPath board: the items, or a list of such paths. cards: a card or a list of them. counter: the number. custom: the value that the page gets. dice: a die or a list of them. grid: a list of rows. list: the items. sketch: a list of strokes. table: the rows; without it, one for each seat.
---@field pieces? Piece[]|PieceColor[] grid: how to draw each value. seats: a colour for each.
---@field quiet? boolean seats: log lines do not appear at them.
---@field roll? LayoutPath dice: a value that changes with each roll.
---@field sides? integer dice: above 6, figures are shown in place of pips.
---@field size? "small"|"medium"|"large" cards, dice, image, sketch.
---@field slots? integer|LayoutPath cards: how many places to outline, or a path to that.
---@field spread? "row"|"fan"|"cascade"|"pile" cards.
---@field style? "squares"|"checks"|"lines"|"badges"|"ticker"|"plain"|"title"|"muted"|"badge" grid, list, text.
---@field text? LayoutText banner: the phase. text.
---@field turn? LayoutPath seats: those to highlight.
---@field widgets? Widget[] column, row. tabs: one for each tab, which its `label` names.

--- "PATH", "PATH is WORD", "PATH is PATH", "PATH > 3" or "PATH < PATH", with or without "not " in front.
---@alias LayoutCondition string

--- Words with paths in braces, such as "Round {public.round}" or "{public.turn:name} to play".
---@alias LayoutText string

--- A root and keys joined by dots, such as "public.seats.$seat.chips".
---@alias LayoutPath string

--- A thing on a board. As a choice, it is drawn as a ghost.
---@class BoardItem
---@field id? string|number The choice that a tap on it gives. While it keeps this, it glides.
---@field x? number Of its centre, of a line's start, or of a region's text.
---@field y? number
---@field at? string|number In place of `x` and `y`, the `id` of the item that it stands on.
---@field stack? string|number Items with the same one fan out on a tap.
---@field w? number 1 if left out; for a line, its thickness.
---@field h? number
---@field turn? number Degrees clockwise.
---@field shape? "square"|"circle"|"hex"|"line"|"pawn"|"meeple"|"house"|"city"|"tower"|"ship"|"flag"|"crown"|"star"|"cube"|"triangle"|"diamond"|"tree"|"mountain"|"wheat"|"sheep"|"brick"|"wave"
---@field x2? number Of a line's end.
---@field y2? number
---@field points? BoardPoint[] Those that a line runs through, in place of its ends.
---@field dashes? integer How many pieces a line is in.
---@field arrow? boolean Gives a line a head at its end.
---@field d? string An SVG path, for a region.
---@field color? PieceColor|Player|integer
---@field edge? PieceColor|Player|integer The colour of its outline.
---@field opacity? number From 0 to 1.
---@field icon? StockPiece|"chips"|"heart"|"gem"|"cards"|"clock"|"club"|"spade"|"bolt"|string An emblem on it.
---@field face? string Draws it, with the item as `it`.
---@field image? string A file in assets/.
---@field text? string|number|Text
---@field label? string|Text For screen readers and the terminal.

---@class BoardPoint
---@field x number
---@field y number

---@alias StockPiece "pawn"|"meeple"|"house"|"city"|"tower"|"ship"|"flag"|"crown"|"star"|"cube"|"triangle"|"diamond"|"tree"|"mountain"|"wheat"|"sheep"|"brick"|"wave"

--- A name, "#rrggbb", or text that gives one of those or a seat.
---@alias PieceColor LayoutText|"black"|"white"|"red"|"blue"|"green"|"yellow"|"purple"|"orange"|"pink"|"teal"|"brown"|"tan"|"gray"|"grey"

--- In these, the root `card` is the card.
---@class CardFace
---@field title? LayoutText
---@field text? LayoutText
---@field corner? LayoutText
---@field count? LayoutText
---@field kind? LayoutText Cards of one kind share a colour.
---@field color? PieceColor
---@field image? LayoutText

---@class Piece
---@field value any What a cell holds.
---@field label? string
---@field color? PieceColor
---@field text? string
---@field image? LayoutText

--- In these, the root `cell` is what the cell holds.
---@class CellFace
---@field text? LayoutText
---@field image? LayoutText
---@field turn? LayoutText Degrees clockwise, for the image.
---@field color? PieceColor Of the cell itself.
---@field stone? PieceColor Of a round stone on it.
---@field label? LayoutText For screen readers.

--- A cell's name is that of its column and then that of its row.
---@class CellNames
---@field columns (string|number)[] From the left.
---@field rows (string|number)[] From the top.

--- Makes cells glow.
---@class CellMark
---@field path LayoutPath A cell, or a list of them.
---@field color PieceColor
---@field label? LayoutText For screen readers.

--- In `text` and `color`, the root `row` is the row and `key` its key.
---@class TableColumn
---@field text LayoutText
---@field label? LayoutText
---@field color? PieceColor Of a dot before the text.

--- Rows of names, such as "map map hand".
---@class Areas
---@field tall? string[] For an upright table.
---@field wide? string[] For a table that is wider than tall.

--- How a thing looks. In it, the root `it` is the thing.
---@class Face
---@field layers FaceLayer[] From the back to the front.
---@field w? number In any unit; 100 if left out.
---@field h? number As `w` if left out.
---@field shape? "rounded"|"square"|"circle"|"hex"|"none" Of its ground.
---@field color? PieceColor Of its ground.
---@field edge? PieceColor The colour of its outline.
---@field label? LayoutText For screen readers and the terminal, in place of its texts.

--- One of `text`, `image`, `shape`, `sketch` and `face`, in a box.
---@class FaceLayer
---@field x? LayoutSum|number From the left of the face.
---@field y? LayoutSum|number From its top.
---@field w? LayoutSum|number Up to the face's edge if left out.
---@field h? LayoutSum|number
---@field text? LayoutText It wraps, and shrinks to fit.
---@field image? LayoutText A file in assets/.
---@field shape? LayoutText|"square"|"rounded"|"circle"|"hex"|"pawn"|"meeple"|"house"|"city"|"tower"|"ship"|"flag"|"crown"|"star"|"cube"|"triangle"|"diamond"|"tree"|"mountain"|"wheat"|"sheep"|"brick"|"wave"
---@field sketch? LayoutPath A list of strokes.
---@field face? string Another face, drawn in the box.
---@field when? LayoutCondition For drawing it.
---@field path? LayoutPath What `it` is in this layer.
---@field each? integer|LayoutPath Repeats it along its box: so many times, or with `it` as each item.
---@field columns? integer How many of `each` lie in a row.
---@field detail? boolean Whether it is left out when the thing is small.
---@field small? FaceBox Its box while details are left out.
---@field color? PieceColor Of a text or a shape.
---@field fill? PieceColor The colour of a plate behind a text.
---@field edge? PieceColor The colour of the outline of a shape or a plate.
---@field size? number The height of a text's letters, where there is room.
---@field bold? boolean True if left out, but for a detail.
---@field align? "left"|"center"|"right"
---@field turn? number|LayoutText Degrees clockwise.

--- Numbers and paths in braces, joined by + - * /, such as "80 * {it.hp} / {it.max}".
---@alias LayoutSum string

---@class FaceBox
---@field x? LayoutSum|number From the left of the face.
---@field y? LayoutSum|number From its top.
---@field w? LayoutSum|number Up to the face's edge if left out.
---@field h? LayoutSum|number

---@class Control
---@field columns? integer How many buttons lie in each row.
---@field face? string For each button. The root `it` is the choice, and `label` its label.
---@field button? LayoutText For the button that sends. `it` is the value so far, `label` that in words, and `count` how many are picked.
---@field hint? LayoutText Says what to do, with the roots of `button`. An empty one shows none.

---@class Show
---@field widgets? Widget[]
---@field seat? LayoutPath Shows them at this seat, or these.
---@field mark? LayoutPath The ids of a board's items, or a grid's cells, to mark and bring into view.
---@field seconds? number Up to 10.
