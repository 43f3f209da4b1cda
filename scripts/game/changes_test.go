package game_test

import "testing"

// A step skips the tables that it has not written to, so every way of writing
// must be noticed.
func TestEveryWayOfChangingAnItemReachesTheView(t *testing.T) {
	for change, want := range map[string]string{
		`row[2] = 9`:                   `[3,9,2],{"hp":1},[]`,
		`row[#row + 1] = 9`:            `[3,1,2,9],{"hp":1},[]`,
		`row[3] = nil`:                 `[3,1],{"hp":1},[]`,
		`rawset(row, 1, 9)`:            `[9,1,2],{"hp":1},[]`,
		`table.insert(row, 9)`:         `[3,1,2,9],{"hp":1},[]`,
		`table.insert(row, 1, 9)`:      `[9,3,1,2],{"hp":1},[]`,
		`table.remove(row, 1)`:         `[1,2],{"hp":1},[]`,
		`table.sort(row)`:              `[1,2,3],{"hp":1},[]`,
		`card.hp = 2`:                  `[3,1,2],{"hp":2},[]`,
		`card.hp, row[1] = nil, 9`:     `[9,1,2],[],[]`,
		`card[("hp"):upper()] = 2`:     `[3,1,2],{"HP":2,"hp":1},[]`,
		`moonhall.map(empty)`:          `[3,1,2],{"hp":1},{}`,
		`list[1], list[2] = card, row`: `{"hp":1},[3,1,2],[]`,

		`repeat room:shuffle(row) until row[1] == 1 and row[2] == 2`:                      `[1,2,3],{"hp":1},[]`,
		`setmetatable(empty, getmetatable(moonhall.map({})))`:                             `[3,1,2],{"hp":1},{}`,
		`setmetatable({}, { __newindex = card }).hp = 2`:                                  `[3,1,2],{"hp":2},[]`,
		`setmetatable({}, { __newindex = row })[1] = 9`:                                   `[9,1,2],{"hp":1},[]`,
		`setmetatable({}, { __newindex = function() card.hp = 2 end }).x = 1`:             `[3,1,2],{"hp":2},[]`,
		`setfenv(function() hp = 2 end, card)()`:                                          `[3,1,2],{"hp":2},[]`,
		`coroutine.wrap(function() pcall(function() card.hp = 2 error() end) end)()`:      `[3,1,2],{"hp":2},[]`,
		`card.hp = {} step() card.hp[1] = 5`:                                              `[3,1,2],{"hp":[5]},[]`,
		`list[1] = { 3, 1, 2 } step() row[1] = 9 step() list[1] = row`:                    `[9,1,2],{"hp":1},[]`,
		`list[1] = 7 step() row[1] = 9 step() list[1] = row`:                              `[9,1,2],{"hp":1},[]`,
		`list[3] = nil step() empty[1] = 9 step() list[3] = empty`:                        `[3,1,2],{"hp":1},[9]`,
		`list[1] = { 3, 1, 2 } list[2] = { 3, 1, 2 } list[3] = nil step() list[2][1] = 9`: `[3,1,2],[9,1,2]`,
	} {
		t.Run(change, func(t *testing.T) {
			begin(t, `local row, card, empty = { 3, 1, 2 }, { hp = 1 }, {}
				local list = { row, card, empty }
				local function step() room:delay(1) end
				room.public.list = list
				step() step() `+change+` step()`).wantPublic(`{"list":[` + want + `]}`)
		})
	}
}
