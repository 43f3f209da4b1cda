// Package result reads the table with which the rules end a game. It knows nothing of how the players behaved.
package result

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Read returns a copy of the rules' table, and each of its winners once.
func Read(w *world.World, value lua.LValue) (result *lua.LTable, winners []int, err error) {
	result = vm.NewTable(0, 2)
	if value != lua.LNil {
		given, ok := value.(*lua.LTable)
		if !ok || w.Player(value) != nil || len(vm.List(given)) > 0 {
			return nil, nil, fmt.Errorf("the game's result is %s", w.Describe(value))
		}
		for key, item := range vm.Fields(given) {
			vm.Set(result, key, item)
		}
	}
	if result.RawGetString("winners") == lua.LNil {
		if result.RawGetString("winner") != lua.LNil {
			return nil, nil, errors.New("the game's result has winner but no winners")
		}
		return result, nil, nil
	}
	listed, err := w.SeatList("the result's winners", result.RawGetString("winners"))
	for _, number := range listed {
		if !slices.Contains(winners, number) {
			winners = append(winners, number)
		}
	}
	return result, winners, err
}

// Slip says what is wrong with losers or score_sheet. That ends no game, since rules
// that are older than those keys may use them for data of their own.
func Slip(w *world.World, result *lua.LTable) error {
	if losers := result.RawGetString("losers"); losers != lua.LNil {
		if _, err := w.SeatList("the result's losers", losers); err != nil {
			return err
		}
	}
	sheet := result.RawGetString("score_sheet")
	if sheet == lua.LNil {
		return nil
	}
	rows, err := w.List("the result's score_sheet", sheet)
	for i, row := range rows {
		if problem := rowProblem(w, row); problem != "" {
			return fmt.Errorf(`row %d of the result's score_sheet %s; write { label = "Towns", points = { [player] = 12 } }`, i+1, problem)
		}
	}
	return err
}

func rowProblem(w *world.World, value lua.LValue) string {
	row, ok := value.(*lua.LTable)
	if !ok {
		return "is " + w.Describe(value)
	}
	label := row.RawGetString("label")
	if _, isText := text.From(label); !isText && label.Type() != lua.LTString {
		return "has " + w.Describe(label) + " as its label"
	}
	points, ok := row.RawGetString("points").(*lua.LTable)
	if !ok {
		return "has " + w.Describe(row.RawGetString("points")) + " as its points"
	}
	for key, item := range vm.Fields(points) {
		seat, _ := key.(lua.LNumber)
		if w.Player(key) == nil && (seat < 1 || int(seat) > len(w.Players)) {
			return "gives points to " + w.Describe(key)
		}
		if item.Type() != lua.LTNumber {
			return "gives a player " + w.Describe(item)
		}
	}
	return ""
}

// WithLabelsListed has clients translate the labels of a score sheet. The digest stays the same.
func WithLabelsListed(texts *text.Reader, result *view.Table) *view.Table {
	sheet, ok := result.Member("score_sheet").(*view.Table)
	if !ok {
		return result
	}
	return result.Map(func(key string, member view.Node) view.Node {
		if key != "score_sheet" {
			return member
		}
		return sheet.Map(func(_ string, row view.Node) view.Node { return listLabel(texts, row) })
	})
}

func listLabel(texts *text.Reader, node view.Node) view.Node {
	row, ok := node.(*view.Table)
	if !ok {
		return node
	}
	return row.Map(func(key string, member view.Node) view.Node {
		if key != "label" || member.Type() != lua.LTString {
			return member
		}
		words, _ := texts.Words(member)
		return words.Listed()
	})
}
