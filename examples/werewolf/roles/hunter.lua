local shot = require("shot")

---@type Role
return {
  name = "Hunter",
  about = "When you die, unless by poison or grief, you may take a player with you.",
  group = "specials",
  setup = shot.arm,
}
