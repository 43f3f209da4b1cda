package examples_test

import (
	"io/fs"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/suite"
)

func TestLuaTests(t *testing.T) {
	for _, id := range exampleIDs {
		t.Run(id, func(t *testing.T) {
			folder, err := fs.Sub(examples.Games, id)
			if err != nil {
				t.Fatal(err)
			}
			report, err := suite.Run(id, folder, game.DefaultLimits(), "")
			if err != nil || len(report.Cases) == 0 {
				t.Fatalf("%d tests ran: %v", len(report.Cases), err)
			}
			for _, failed := range report.Failed() {
				t.Errorf("%s: %s\n%s", failed.File, failed.Name, failed.Failure.Report())
			}
		})
	}
}
