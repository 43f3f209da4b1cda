package halltest

// Bilingual is the files of a game, "cast", that has a text of every kind.
func Bilingual() map[string]string {
	return map[string]string{
		"cast/game.lua": `local text = require("moonhall").text
return { title = "Casting", players = 2, layout = { widgets = {
	{ type = "banner", text = "{public.left} {public.left|spell|spells} left" },
	{ type = "cards", path = "private.hand", asks = { "cast" } },
} }, play = function(room)
	room.public.left = 2
	for _, p in ipairs(room.players) do p.private.hand = { { name = text("Bolt") }, { name = text("Dud") } } end
	for _, p in ipairs(room.players) do
		local card = p:ask({ name = "cast", prompt = "Cast a spell", choices = p.private.hand,
			validate = function(card) return card == p.private.hand[1], text("{card} does nothing", { card = card.name }) end })
		room:log("{who} casts {card}", { who = p, card = card.name })
		room.public.left = room.public.left - 1
	end
	return { reason = "all is spent" }
end }`,
		"cast/help.md":    "Cast a **bolt**.",
		"cast/help.zh.md": "\uFEFF施放**闪电**。\r\n",
		"cast/lang/zh.json": `{ "Casting": "施法", "{public.left} {public.left|spell|spells} left": "还剩 {public.left} 个法术", "Bolt": "闪电", "Dud": "哑弹",
			"Cast a spell": "请施法", "{card} does nothing": "{card}没有效果", "{who} casts {card}": "{who} 施放了{card}", "all is spent": "法力耗尽" }`,
	}
}
