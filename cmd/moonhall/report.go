package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

// reportFlags say where the report of sim or stats goes.
type reportFlags struct {
	JSON bool   `name:"json" help:"Print the report as JSON."`
	HTML string `name:"html" placeholder:"FILE" help:"Also write the report as one page, with plots."`
}

// publish prints the report even if its page cannot be written.
func (f reportFlags) publish(report *sim.Report) error {
	return errors.Join(f.saveHTML(report), f.print(report))
}

func (f reportFlags) saveHTML(report *sim.Report) error {
	if f.HTML == "" {
		return nil
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page); err != nil {
		return err
	}
	return os.WriteFile(f.HTML, page.Bytes(), 0o666)
}

func (f reportFlags) print(report *sim.Report) error {
	if !f.JSON {
		_, err := fmt.Print(printable(report.Text()))
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
