--- Every role, by the name of its file in roles/. A new one needs only that
--- file and a line here.

---@class Role
---@field name string
---@field about string What its player is told.
---@field group "wolves"|"villagers"|"specials"
---@field setup? fun(p: Villager) Runs once all the roles are dealt.
---@field night? NightAction

---@class NightAction
---@field hour integer `village.DUSK`, `village.MIDNIGHT` or `village.SMALL_HOURS`.
---@field first_night_only? boolean
---@field act fun(p: Villager, night: Night) Runs if `p` is alive, and is cut off when the hour ends.

return {
  "werewolf",
  "villager",
  "seer",
  "witch",
  "hunter",
  "guard",
  "idiot",
  "wolf_king",
  "cupid",
}
