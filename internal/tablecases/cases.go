package tablecases

const (
	hand   = `{ type = "cards", label = "Hand", path = "private.hand", asks = { "act" } },`
	market = `{ type = "cards", label = "Market", path = "public.market", asks = { "act" } },`
	// allButB2 lists the cells of a sheet of 4 by 3, but the second of its second row.
	allButB2 = `(function(free) for n = 0, 11 do if n ~= 5 then free[#free + 1] = { x = n % 4 + 1, y = math.floor(n / 4) + 1 } end end return free end)({})`
)

// looks are the faces and controls of the layout that all cases share.
const looks = `controls = { ["act.bid"] = { columns = 2, face = "bid" } }, faces = {
	building = { w = 63, h = 88, layers = {
		{ text = "{it.name}", h = 20 }, { text = "Ruined", when = "it.ruined", y = 20, h = 20 },
		{ face = "good", each = "it.cost", y = 40, h = 30 }, { text = "{it.rules}", y = 70, detail = true },
	} },
	good = { layers = { { text = "{key}{it}" } } },
	unit = { layers = { { text = "{it.name}", h = 50 }, { text = "{it.attack}-{it.move}", y = 50 } } },
	rune = { layers = { { text = "R{key}", each = "it" } } },
	bid = { w = 3, h = 1, layers = { { text = "{it.level} {it.suit}" } } },
}`

// All is the cases. A layout's asks count even while it is not drawn, so those that name parts use keys of their own.
var All = []Case{
	// This is first, as its canvas hides the log, in which the answer to the case before would be read.
	{
		Name: "A blank sketch", Ask: `sketch = { strokes = 3 }`, Shows: []string{"Exhibit A"},
		Widgets: `{ type = "row", label = "Exhibit A", widgets = { { type = "sketch", path = "public.drawing", label = "A line" } } }`,
		View:    `public.drawing = { { color = "red", width = 20, points = { 100, 100, 900, 900 } } }`,
		Plays:   []Play{{[]Step{{Button: "Send"}}, "()"}},
	},
	{
		Name: "Text and conditions",
		Widgets: `{ type = "text", text = "{public.order:name} play from {public.order.1}" }, { type = "text", text = "Unfilled {public.absent}" },
			{ type = "text", text = "Zero holds", when = "public.zero" }, { type = "text", text = "Listed", when = "public.order is $me" },
			{ type = "counter", label = "Pot", path = "public.pot" }, { type = "list", label = "Seen", path = "private.seen" },
			{ type = "list", style = "ticker", path = "private.seen" }`,
		View:  `public.order, public.zero, public.pot, private.seen = { bot, p }, 0, 30, { "owl", "fox" }`,
		Ask:   `choices = { "l", "r" }, labels = { "Left", "Right" }`,
		Shows: []string{"Bot 1, Ann play from 2", "Listed", "Pot", "30", "Seen", "owl", "fox", "owl", "fox"}, Hides: []string{"Unfilled", "Zero holds"},
		Plays: []Play{{[]Step{{Button: "Right", Among: []string{"Left", "Right"}}}, "r"}},
	},
	{
		Name: "Comparisons and signs",
		Widgets: `{ type = "text", text = "Same id", when = "public.top.id is public.last.id" }, { type = "text", text = "Held", when = "private.hand is public.last" },
			{ type = "text", text = "Both absent", when = "public.absent is public.missing" }, { type = "text", text = "Equal", when = "public.up is public.down" },
			{ type = "text", text = "Above", when = "public.up > public.down" }, { type = "text", text = "Below", when = "public.down < -1.5" },
			{ type = "text", text = "Beyond", when = "public.up > 3" }, { type = "text", text = "No number", when = "public.absent < 1" },
			{ type = "text", text = "A word", when = "public.file is card.svg" }, { type = "text", text = "{public.up:signed} {public.down:signed} {public.flat:signed}" }`,
		View: `public.top, public.last, private.hand = { id = 7, n = 1 }, { id = 7 }, { { id = 6 }, { id = 7 } }
			public.up, public.down, public.flat, public.file = 3, -2, 0, "card.svg"`,
		Ask:   `choices = { "Next" }`,
		Shows: []string{"Same id", "Held", "Above", "Below", "A word", "+3 -2 0"}, Hides: []string{"Both absent", "Equal", "Beyond", "No number"},
		Plays: []Play{{[]Step{{Button: "Next"}}, "Next"}},
	},
	{
		Name: "Captions of groups",
		Widgets: `{ type = "row", label = "In play", widgets = { { type = "cards", path = "public.played" } } },
			{ type = "column", label = "Set aside", widgets = { { type = "cards", path = "public.aside" } } }`,
		View: `public.played, public.aside = { "Smithy" }, {}`, Ask: `choices = { "Done" }`,
		Shows: []string{"In play", "Smithy"}, Hides: []string{"Set aside"},
		Plays: []Play{{[]Step{{Button: "Done"}}, "Done"}},
	},
	{
		Name: "The same card in two piles", Widgets: hand + market,
		View: `private.hand, public.market = { "Silver", "Smithy" }, { "Silver", "Village" }`,
		Ask:  `one_of = { { key = "play", choices = private.hand }, { key = "buy", choices = public.market }, { key = "end" } }`,
		Plays: []Play{
			{[]Step{{Card: "Silver", In: "Market", Part: "Buy"}}, "(key=buy value=Silver)"},
			{[]Step{{Card: "Silver", In: "Hand", Part: "Play"}}, "(key=play value=Silver)"},
			{[]Step{{Card: "Village", In: "Market", Part: "Buy"}}, "(key=buy value=Village)"},
			{[]Step{{Button: "End"}}, "(key=end)"},
		},
	},
	{
		Name:    "Widgets that name a stage",
		Widgets: hand + `{ type = "cards", label = "Supply", path = "public.supply", asks = { "act.gain" } }`,
		View:    `private.hand, public.supply = { "Copper", "Silver" }, { "Copper", "Silver", "Gold" }`,
		Ask:     `choices = private.hand, next = function() return { key = "gain", choices = { "Copper", "Silver" } } end`,
		Plays: []Play{{[]Step{
			{Card: "Copper", In: "Hand", Among: []string{"Copper", "Silver"}}, {Card: "Silver", In: "Supply", Among: []string{"Copper", "Silver"}},
		}, "(Copper Silver)"}},
	},
	{
		Name: "A number", Ask: `number = { min = 2, max = 20, step = 0.5 }`,
		Plays: []Play{{[]Step{{Typed: "12.5"}}, "12.5"}},
	},
	{
		Name: "A text", Ask: `text = { max = 5 }`,
		Plays: []Play{{[]Step{{Typed: "a tiger"}}, "a tig"}},
	},
	{
		Name: "Fields", Widgets: hand, View: `private.hand = { "Slash", "Peach" }`,
		Ask:   `fields = { { key = "card", choices = private.hand }, { key = "target", choices = room.players } }`,
		Plays: []Play{{[]Step{{Card: "Peach", In: "Hand"}, {Seat: "Bot 2"}, {Button: "Send"}}, "(card=Peach target=Bot 2)"}},
	},
	{
		Name: "A card and then its targets", Widgets: hand, View: `private.hand = { "Bolt", "Dud", "Mend" }`,
		Ask: `choices = private.hand, next = function(card)
			if card ~= "Mend" then return { choices = card == "Bolt" and { bot, other } or {}, confirm = "Strike them?" } end
		end`,
		Plays: []Play{
			{[]Step{
				{Card: "Bolt", In: "Hand", Among: []string{"Bolt", "Mend"}},
				{Seat: "Bot 2", Among: []string{"Bot 1", "Bot 2"}, Confirms: "Strike them?"},
			}, "(Bolt Bot 2)"},
			{[]Step{{Card: "Bolt", In: "Hand"}, {Back: true}, {Card: "Mend", In: "Hand"}}, "(Mend)"},
		},
	},
	{
		Name: "Named cells on a flipped grid",
		Widgets: `{ type = "grid", path = "public.board", coordinates = true, flip = "$me is 1", last = "public.last",
			pieces = { { value = 1, text = "♜" } }, face = { text = "{cell.name}", color = "{cell.team}" } }`,
		View: `public.board, public.last = { { 1, 0, 0 }, { 0, 0, 0 }, { 0, 0, { name = "Keep", team = "red" } } }, { from = "b3", to = "a3" }`,
		Ask: `choices = { "a3", "c1" }, next = function(from)
			return { choices = from == "a3" and { "a2", "a1", "b3" } or { "c2" }, next = function(_, to) return to == "a1" and { choices = { "Queen", "Rook" } } end }
		end`,
		Shows: []string{"Keep", "♜"},
		Plays: []Play{
			{[]Step{{Cell: "a3", Among: []string{"a3", "c1"}}, {Cell: "b3", Among: []string{"a1", "a2", "b3"}}}, "(a3 b3)"},
			{[]Step{{Cell: "c1"}, {Back: true}, {Cell: "a3"}, {Cell: "a1"}, {Button: "Rook", Among: []string{"Queen", "Rook"}}}, "(a3 a1 Rook)"},
		},
	},
	{
		Name:    "Cells that lead to cells",
		Widgets: `{ type = "grid", path = "public.board", names = { columns = { "L", "R" }, rows = { 1, 2 } } }`,
		View:    `public.board = { { "WASHINGTON", 0 }, { 0, 0 } }`,
		Ask: `cell = { width = 2, height = 2, only = { { x = 1, y = 1 } } },
			next = function() return { cell = { width = 2, height = 2, only = { { x = 2, y = 1 }, { x = 1, y = 2 } } } } end`,
		Shows: []string{"WASHINGTON"},
		Plays: []Play{{[]Step{{Cell: "L1"}, {Cell: "L2", Among: []string{"L2", "R1"}}}, "((x=1 y=1) (x=1 y=2))"}},
	},
	{
		Name:    "A piece on a grid",
		Widgets: `{ type = "grid", path = "public.sheet" }`, View: `public.sheet = { { 0, 0, 0, 0 }, { 0, "o", 0, 0 }, { 0, 0, 0, 0 } }`,
		Ask: `place = { width = 4, height = 3, piece = { "###", "#.." }, turns = true, flips = true, free = ` + allButB2 + ` }`,
		Plays: []Play{
			{[]Step{{Lay: &Lay{"r", []Stop{{1, 1, "## .X .#"}, {3, 1, "## .# .#"}}}}}, "(cells=((x=4 y=1) (x=4 y=2) (x=4 y=3) (x=3 y=1)) flip=false turn=90 x=3 y=1)"},
			{[]Step{{Lay: &Lay{"rf", []Stop{{2, 1, "## X. #."}, {1, 1, "## #. #."}}}}}, "(cells=((x=1 y=1) (x=1 y=2) (x=1 y=3) (x=2 y=1)) flip=true turn=270 x=1 y=1)"},
		},
	},
	{
		Name:    "A piece chosen and laid on a board",
		Widgets: hand + `{ type = "board", items = { { x = 2.5, y = 2, w = 4, h = 3, color = "tan" } }, asks = { "act.lay.where" } }`,
		View:    `private.hand = { "##", "#####" }`,
		Ask: `one_of = { { key = "skip" }, { key = "lay", choices = private.hand, next = function(row)
			return { key = "where", place = { width = 4, height = 3, piece = { row }, turns = true, free = ` + allButB2 + ` } }
		end } }`,
		Plays: []Play{{
			[]Step{{Card: "##", In: "Hand", Part: "Lay", Among: []string{"##"}}, {Lay: &Lay{"r", []Stop{{2, 2, "X #"}, {4, 2, "# #"}}}}},
			"(key=lay value=(## (cells=((x=4 y=2) (x=4 y=3)) flip=false turn=90 x=4 y=2)))",
		}},
	},
	{
		Name: "A piece with no sheet on the table", Ask: `place = { width = 5, height = 1, piece = { "#.#" }, free = { { x = 3, y = 1 }, { x = 5, y = 1 } } }`,
		Plays: []Play{{[]Step{{Lay: &Lay{"", []Stop{{1, 1, "X.#"}, {3, 1, "#.#"}}}}}, "(cells=((x=3 y=1) (x=5 y=1)) flip=false turn=0 x=3 y=1)"}},
	},
	{
		Name:    "Words in columns",
		Widgets: `{ type = "cards", label = "Words", path = "public.words", columns = 2, face = { title = "{card}" }, asks = { "act" } }`,
		View:    `public.words = { "Lighthouse", "Moon", "Ice cream", "Bat" }`,
		Ask:     `choices = { "Moon", "Bat" }, confirm = "Is that your guess?"`,
		Shows:   []string{"Lighthouse", "Moon", "Ice cream", "Bat"},
		Plays:   []Play{{[]Step{{Card: "Bat", In: "Words", Among: []string{"Bat", "Moon"}, Confirms: "Is that your guess?"}}, "Bat"}},
	},
	{
		Name:    "Items and ghosts",
		Widgets: `{ type = "board", items = { { id = "h1", x = 0, y = 0, shape = "hex", color = "green", text = "Wood" } }, path = { "public.land", "public.raider" } }`,
		View: `public.land = { east = { id = 2, x = 1, y = 0, shape = "hex", text = "Sand" }, far = { id = "r", d = "M2 -1h2v2h-2z", text = "Moor" } }
			public.raider = { id = "raider", x = 0, y = 0.3, w = 0.4, shape = "pawn", color = p, label = "Raider" }`,
		Ask: `one_of = {
			{ key = "raid", choices = { "raider" }, next = function() return { choices = { 2, "r" } } end },
			{ key = "build", choices = { { x = 0, y = 1, label = "Inn" }, { x = 1, y = 1, label = "Mill" } } },
		}`,
		Shows: []string{"Wood", "Sand", "Moor"},
		Plays: []Play{
			{[]Step{{Item: "Raider", Part: "Raid"}, {Item: "Moor", Among: []string{"Moor", "Sand"}}}, "(key=raid value=(raider r))"},
			{[]Step{{Item: "Mill", Part: "Build"}}, "(key=build value=(label=Mill x=1 y=1))"},
		},
	},
	{
		Name: "Items at others", Widgets: `{ type = "board", path = { "public.map", "public.thief" } }`,
		View: `public.thief = { id = "thief", at = "inn", shape = "pawn", text = "Thief" }
			public.map = { { id = "inn", x = 0, y = 0, text = "Inn" }, { at = "nowhere", text = "Stray" },
				{ id = "way", shape = "line", points = { { x = 1, y = 0 }, { x = 2, y = 1 }, { x = 3, y = 2 } }, text = "Way" } }`,
		Ask:   `choices = { "thief", "way" }`,
		Shows: []string{"Inn", "Way", "Thief"}, Hides: []string{"Stray"},
		Plays: []Play{{[]Step{{Item: "Thief", Among: []string{"Thief", "Way"}}}, "thief"}, {[]Step{{Item: "Way"}}, "way"}},
	},
	{
		Name: "Tabs",
		Widgets: `{ type = "tabs", widgets = { { type = "list", label = "News", path = "public.news" }, ` + hand + `
			{ type = "cards", label = "Stall", path = "public.stall", asks = { "act.swap" } }, { type = "list", label = "Unheard", path = "public.absent" } } }`,
		View:  `public.news, private.hand, public.stall = { "Rain" }, { "Axe", "Rope" }, { "Lamp", "Map" }`,
		Ask:   `choices = private.hand, next = function() return { key = "swap", choices = public.stall } end`,
		Shows: []string{"Rain", "Axe", "Rope", "Lamp", "Map"}, Hides: []string{"Unheard"},
		Plays: []Play{{[]Step{
			{Card: "Rope", In: "Hand", Among: []string{"Axe", "Rope"}}, {Card: "Map", In: "Stall", Among: []string{"Lamp", "Map"}},
		}, "(Rope Map)"}},
	},
	{
		Name: "A custom widget whose page is not drawn", Widgets: `{ type = "custom", page = "absent.html", label = "Wheel", asks = { "act" } }`,
		Ask:   `choices = { "Odd", "Even" }`,
		Plays: []Play{{[]Step{{Button: "Even"}}, "Even"}},
	},
	{
		Name: "Faces",
		Widgets: `{ type = "cards", label = "Plans", path = "public.plans", face = "building", size = "large", spread = "row" },
			{ type = "dice", path = "public.dice", face = "rune" }, { type = "grid", path = "public.field", face = "unit" },
			{ type = "board", path = "public.army" }`,
		View: `public.plans = { { name = "Mill", cost = { b = 1, a = 2 }, rules = "Grinds corn" }, { name = "Barn", cost = { 7, 8 } } }
			public.dice, public.field = { 2 }, { { { name = "Elf", attack = 1, move = 9 }, 0 } }
			public.army = { { x = 0, y = 0, face = "unit", name = "Ogre", attack = 5, move = 3 } }`,
		Ask:   `one_of = { { key = "bid", choices = { { level = 1, suit = "Oak" }, { level = 2, suit = "Ash" } } } }`,
		Shows: []string{"Mill", "a2", "b1", "Grinds corn", "Barn", "17", "28", "R1", "R2", "Elf", "1-9", "Ogre", "5-3"}, Hides: []string{"Ruined", "R3"},
		Plays: []Play{{[]Step{{Button: "2 Ash", Part: "Bid", Among: []string{"1 Oak", "2 Ash"}}}, "(key=bid value=(level=2 suit=Ash))"}},
	},
	{
		Name: "Dice and tables",
		Widgets: `{ type = "dice", path = "public.dice", sides = 20 },
			{ type = "table", label = "Scores", mark = "$seat is $me", columns = { { label = "Points", text = "{public.points.$seat}" } } },
			{ type = "table", path = "public.bids", columns = { { text = "{key:name}" }, { text = "{row.sum} coins", color = "{key}" } } }`,
		View:  `public.dice, public.points, public.bids = { 17, { value = "Skull", color = "red" } }, { 41, 42, 43 }, { [other] = { sum = 9 } }`,
		Ask:   `choices = { "Roll" }`,
		Shows: []string{"17", "Skull", "Scores", "Points", "Ann", "41", "Bot 1", "42", "43", "Bot 2", "9 coins"},
		Plays: []Play{{[]Step{{Button: "Roll"}}, "Roll"}},
	},
}
