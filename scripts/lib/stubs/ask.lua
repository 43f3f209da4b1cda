---@meta _

--- A question: a name and one shape.
---@class AskSpec: Shape
---@field name string Tests, clients and hot reload know the ask by it.
---@field prompt? string | Text
---@field confirm? string | Text A question that the client asks before it sends the answer.
---@field data? any Sent with the ask.
---@field validate? Validator
---@field optional? boolean The player may pass.
---@field pass? PassWords Words the pass, and makes the ask optional.
---@field undo? boolean The player may take the answer back, while nothing else has happened.
---@field public public? boolean Whether everyone may read that the player ran out of time. If left out, they do where the ask is plainly no secret.
---@field timeout? number | false Seconds; 60 if left out, and false for none.
---@field default? any The value on a timeout: an answer that fits the shape, or false.
---@field bot? fun(p: any): any What a bot tries first. It runs in a copy of the game, so it changes nothing, and cannot wait.

---@class PassWords
---@field label? string | Text In place of "Pass".
---@field confirm? string | Text A question that the client asks before it passes.

--- How an ask closed.
---@alias How "answered" | "passed" | "timeout"

--- Checks what the shape cannot. It returns true, or false and a reason for the
--- player. It cannot wait, and should change nothing: bots call it as they search.
---@alias Validator fun(value: any, p: any): any, (string | Text)?

--- The answers that fit. Give one of `choices`, `number`, `text`, `cell`, `place`, `sketch`, `fields` and `one_of`.
---@class Shape
---@field choices? any[] The answer is one of them: the same player or card table.
---@field labels? (string | number | Text)[] One for each choice.
---@field images? string[] A file in assets/ for each choice, shown on its button.
---@field pick? PickRange The answer is a list of choices, each at most as often as it is offered.
---@field hidden? boolean The choices' values are not sent, as for a face-down hand.
---@field number? NumberRange
---@field text? TextLength
---@field cell? CellGrid The answer is a Cell.
---@field place? PlaceSheet A piece to lay. The answer is a Placement.
---@field sketch? SketchLimits A drawing. The answer is a list of Stroke.
---@field fields? (ShapePart | false)[] The answer is a table with every key.
---@field one_of? (ShapePart | false)[] The answer is `{ key =, value = }`. A part needs no shape.
---@field next? fun(...: any): AskStage? With `choices`, or a `cell` with `only`: gets the values so far. The answer is a list, with an item for each stage.

--- What is chosen after a choice. A choice whose stage has nothing to choose is left out.
---@class AskStage: Shape
---@field key? string What a widget's `asks` knows it by.
---@field prompt? string | Text
---@field confirm? string | Text A question that the client asks before it sends a move that came this way.
---@field default? any What its form starts with.

---@class PickRange
---@field min? integer 0 if left out.
---@field max? integer All of them if left out.

---@class NumberRange
---@field min number
---@field max number
---@field step? number 1 if left out.
---@field confirm_from? number The `confirm` beside `number` is asked only for this and more.

---@class SketchLimits
---@field strokes? integer The most that it may have: 200 if left out, and up to 400.
---@field colors? string[] The only colours to draw in: up to 12 names or `"#rrggbb"`.
---@field under? Stroke[] What is on the paper already. It is no part of the answer.

--- One line of a drawing, on a paper of 1,000 by 1,000.
---@class Stroke
---@field color PieceColor | integer
---@field width integer
---@field points integer[] `x1, y1, x2, y2` and so on, from the top left.

---@class TextLength
---@field max? integer Characters; 200 if left out.

---@class CellGrid
---@field width integer
---@field height integer
---@field only? Cell[] The legal cells; all if left out.

---@class PlaceSheet
---@field width integer
---@field height integer
---@field piece string[] Its rows, with `#` for each square and `.` elsewhere: `{ "##", "#." }`.
---@field free? Cell[] The cells that it may cover; all if left out.
---@field turns? boolean It may be turned.
---@field flips? boolean It may be mirrored.

--- How a piece lies: mirrored left to right if `flip`, then turned, with the top left of its bounds at `x`, `y`.
---@class Placement: Cell
---@field turn? 0 | 90 | 180 | 270 Degrees clockwise. An answer may leave it out.
---@field flip? boolean
---@field cells? Cell[] What it covers, in the order of the squares of `piece`. The rules always get it; an answer needs none.

--- A place on a grid, from 1.
---@class Cell
---@field x integer
---@field y integer

--- An item of `fields`, `one_of`, or a game's `options` or `seat_options`.
---@class ShapePart: Shape
---@field key string
---@field label? string | Text
---@field confirm? string | Text In `one_of`: a question that the client asks before it sends this part.
---@field default? any What the form starts with. An option must have one.
