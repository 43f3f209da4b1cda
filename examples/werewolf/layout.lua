local SEAT = "public.seats.$seat"

---@type Layout
return {
  scene = "{public.time}",
  cover = "cover.svg",
  widgets = {
    {
      type = "seats", out = "not " .. SEAT .. ".alive",
      each = {
        { type = "text", style = "badge", text = "{" .. SEAT .. ".role}" },
        { type = "text", style = "badge", when = "mine.pack is $seat", text = "Pack" },
        { type = "text", style = "badge", when = "mine.lover is $seat", text = "Lover" },
        { type = "list", style = "badges", path = SEAT .. ".badges" },
        { type = "text", style = "muted", text = "{" .. SEAT .. ".status}" },
      },
      center = {
        { type = "banner", text = "{public.phase}", ends_at = "public.ends_at" },
        { type = "list", style = "badges", path = "public.roles" },
      },
    },
    {
      type = "row", panel = true,
      widgets = {
        { type = "image", image = "roles/{private.role}.svg" },
        {
          type = "column",
          widgets = {
            { type = "text", style = "title", text = "Your role: {private.role}" },
            { type = "text", style = "muted", text = "{private.about}" },
            { type = "list", path = "private.notes" },
          },
        },
      },
    },
  },
}
