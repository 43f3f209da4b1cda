package sim

import (
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// Series returns what makes the scenario of each game from its index, and how many sizes of table take turns.
func (c Config) Series(rules *game.Rules) (scenario func(index int) playtest.Scenario, sizes int, err error) {
	options, err := rules.CheckOptions(c.Options)
	if err == nil && c.Players != 0 {
		err = rules.Info.Players.Check(c.Players)
	}
	if err != nil {
		return nil, 0, err
	}
	counts := c.playerCounts(rules, options)
	return func(index int) playtest.Scenario { return c.scenario(rules, options, counts, index) }, len(counts), nil
}
