local shot = require("shot")
local werewolf = require("roles.werewolf")

---@type Role
return {
  name = "Wolf King",
  about = "You hunt with the pack. When you die, unless by poison or grief, you may take a player with you.",
  group = "wolves",
  setup = function(p)
    werewolf.setup(p)
    shot.arm(p)
  end,
  night = werewolf.night,
}
