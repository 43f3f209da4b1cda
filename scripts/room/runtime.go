package room

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/lib"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Runtime numbers the behaviour of the room API. A journal records it, so that
// a later release knows which behaviour to replay.
const Runtime = 2

// runtime is all that differs between the numbers.
type runtime struct {
	dialect world.Dialect
	// firstLua is vm.Config's Runtime1.
	firstLua bool
	// library holds the Lua modules that come with Moonhall, and module the functions of require("moonhall").
	library *vm.Program
	module  *lua.LTable
	// The metatables are shared by all rooms. That is safe because they are
	// protected, so no script can reach them; nor can one turn a player into a
	// plain table, whose secret fields would then be sent.
	room, player *lua.LTable

	// botsInside lets bots think in the game itself, and again in each replay.
	botsInside bool
	// judgesConduct is for absence, forfeits, p.away and p.bot_level.
	judgesConduct bool
	// These are features of the API.
	undo, currentActions, logTemplates bool
}

var current, first runtime

// The API's functions lead back to these, so they cannot be set where they are declared.
func init() {
	current = runtime{
		dialect: world.Dialect{
			MaxNumber: math.MaxFloat64, SkipsFalseParts: true, LargeItems: 256,
			MorePhrases:  []string{"1", "0", "a", ""}, // for rules that want a number or a letter
			NotInherited: []string{"pass", "on_pass", "confirm_from"},
		},
		library: lib.New(),
		module:  tableOf(moduleFunctions()), room: newRoomMetatable(roomMethods()), player: newPlayerMetatable(playerMethods()),

		judgesConduct: true, undo: true, currentActions: true, logTemplates: true,
	}
	// Its rules may use the names of later functions for fields of their own.
	first = runtime{
		dialect: world.Dialect{
			MaxNumber: 1 << 52, RoundsNumbers: true, SendsCutText: true, LargeItems: math.MaxInt,
			NotInherited: []string{"next", "confirm", "images", "offer", "pass", "on_pass", "confirm_from"},
		},
		firstLua: true, library: vm.NewProgram(lib.ReadRuntime1),
		module: tableOf(named(moduleFunctions(), "map", "on_cancel", "branch", "fail")),
		room: newRoomMetatable(named(roomMethods(), "ask_all", "race", "together", "first", "delay", "wait", "wake",
			"on", "finish", "send", "log", "shuffle", "now", "channel", "call")),
		player: newPlayerMetatable(named(playerMethods(), "ask", "send", "log", "control")),

		botsInside: true,
	}
}

func named(functions []function, names ...string) []function {
	return slices.DeleteFunc(functions, func(f function) bool { return !slices.Contains(names, f.name) })
}

func runtimeOf(number int) *runtime {
	if number == 1 {
		return &first
	}
	return &current
}

// JournalsBots says whether a runtime's entries hold all that its bots did, so that a replay runs none.
func JournalsBots(runtime int) bool { return !runtimeOf(runtime).botsInside }

// JudgesConduct says whether a runtime's games hear of absence, and make leavers lose.
func JudgesConduct(runtime int) bool { return runtimeOf(runtime).judgesConduct }
