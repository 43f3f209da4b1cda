---@type Role
return {
  name = "Villager",
  about = "You have no power but your wits and your vote. Find the wolves.",
  group = "villagers",
}
