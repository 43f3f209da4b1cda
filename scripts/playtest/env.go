package playtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/view"
)

// Env lets a program play one game after another, a line of JSON at a time.
type Env struct {
	rules   *game.Rules
	limits  game.Limits
	observe Observer
	table   *Table
	// news holds what each seat has been sent since the last reply.
	news []news
}

type news struct{ Events, Log []json.RawMessage }

// NewEnv has no game until it is sent a reset. observe, if not nil, sees each step. Close it when done.
func NewEnv(rules *game.Rules, limits game.Limits, observe Observer) *Env {
	return &Env{rules: rules, limits: limits, observe: observe}
}

// Close frees the game.
func (e *Env) Close() {
	if e.table != nil {
		e.table.Close()
	}
}

// Reply takes {"reset": SETUP} or a scenario's input, and returns a line that says how the game then stands.
func (e *Env) Reply(line []byte) []byte {
	refusal := e.take(line)
	w := view.NewWriter().Object().Key("refused")
	if refusal == nil {
		w.Raw("null")
	} else {
		w.String(refusal.Error())
	}
	if e.table == nil {
		w.Key("state").Raw("null").Key("result").Raw("null").Key("seats").List().End()
	} else {
		e.writeGame(w)
	}
	return append(w.End().Fragment().JSON(), '\n')
}

func (e *Env) take(line []byte) error {
	var request struct {
		Move
		Reset *Scenario `json:"reset"`
	}
	if err := parseLine(line, "request", &request); err != nil {
		return err
	}
	switch {
	case request.Reset != nil && !reflect.ValueOf(request.Move).IsZero():
		return errors.New("send a reset and a move on lines of their own")
	case request.Reset != nil:
		return e.reset(*request.Reset)
	case e.table == nil:
		return errors.New(`there is no game yet; send {"reset": {}} first`)
	case reflect.ValueOf(request.Move).IsZero():
		return errors.New(`send a move, such as {"seat": 1, "value": 2}, or {"reset": {}}`)
	}
	if refusal := e.table.Play(request.Move); refusal != nil {
		return refusal
	}
	return nil
}

// reset leaves the old game in place if the new one cannot begin.
func (e *Env) reset(scenario Scenario) error {
	table, err := LayTable(e.rules, scenario, e.limits, e.gatherNews)
	if err != nil {
		return err
	}
	e.Close()
	e.table, e.news = table, make([]news, len(table.Record.Header.Seats))
	table.Start()
	for i, move := range scenario.Inputs {
		if refusal := table.Play(move); refusal != nil {
			err = cmp.Or(err, fmt.Errorf("input %d: %w", i, refusal))
		}
	}
	return err
}

func (e *Env) gatherNews(g *game.Game, out game.Output) {
	if e.observe != nil {
		e.observe(g, out)
	}
	if out.Entry.Kind == game.Undo { // its frames repeat the whole log
		return
	}
	for i := range e.news {
		frame := g.Frame(i + 1)
		if bytes.Contains(frame, []byte(`"events":[`)) || bytes.Contains(frame, []byte(`"log":[`)) {
			var sent news
			_ = json.Unmarshal(frame, &sent) // the game wrote it
			e.news[i] = news{append(e.news[i].Events, sent.Events...), append(e.news[i].Log, sent.Log...)}
		}
	}
}

func (e *Env) writeGame(w *view.Writer) {
	g := e.table.Game
	w.Key("state").String(string(g.State())).Key("result").Raw(cmp.Or(string(g.Result()), "null"))
	if failure := g.Failure(); failure != nil {
		w.Key("error").String(failure.Error())
	}
	if saved := g.Saved().All(); saved != nil {
		writeList(w.Key("saved"), saved)
	}
	w.Key("seats").List()
	for i, sent := range e.news {
		g.WriteSeat(w.Object(), i+1, e.table.Now())
		writeList(w.Key("events"), sent.Events)
		writeList(w.Key("log"), sent.Log)
		w.End()
	}
	w.End()
	clear(e.news)
}

func writeList(w *view.Writer, items []json.RawMessage) {
	w.List()
	for _, item := range items {
		w.Raw(string(item))
	}
	w.End()
}
