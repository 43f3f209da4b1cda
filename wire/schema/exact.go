package main

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/moonhall/moonhall/wire"
)

// View is what a viewer sees of a game.
type View struct {
	Public  Values            `json:"public"`
	Private map[string]Values `json:"private" jsonschema_description:"Private is by seat number."`
}

// Fork is a cell that is offered.
type Fork struct {
	wire.Cell
	Next *wire.Stage `json:"next,omitzero"`
}

// These stand for the definitions of the same names in exactDefinitions.
type (
	Values    struct{}
	Result    struct{}
	RoomState struct{}
	RequestID struct{}
	ChoiceKey struct{}
)

func exactDefinitions() jsonschema.Definitions {
	winners := jsonschema.NewProperties()
	winners.Set("winners", &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "integer"}})
	return jsonschema.Definitions{
		"Data":      {Description: "Data is plain data whose form the game's rules decide.", Extras: map[string]any{"tsType": "any"}},
		"Values":    {Type: "object", AdditionalProperties: ref("Data")},
		"Result":    {Type: "object", Description: "Result is what the rules returned, with players as seats. It may have losers and a score_sheet.", Properties: winners, AdditionalProperties: ref("Data")},
		"RoomState": {Type: "string", Enum: []any{wire.Waiting, wire.Playing, wire.Finished, wire.Failed}},
		"RequestID": {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}}},
		"ChoiceKey": {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}},
	}
}

// roomSummary is a room as it is listed.
var roomSummary = func() reflect.Type {
	fields := reflect.VisibleFields(reflect.TypeFor[wire.Room]())
	return reflect.StructOf(fields[:slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Name == "Title" })])
}()

// exactTypes holds what the tag "as" may name, for a field whose Go type says too little.
var exactTypes = map[string]reflect.Type{
	"View": reflect.TypeFor[View](), "Values": reflect.TypeFor[Values](), "Result": reflect.TypeFor[Result](),
	"RoomState": reflect.TypeFor[RoomState](), "RequestID": reflect.TypeFor[RequestID](), "ChoiceKey": reflect.TypeFor[ChoiceKey](),
	"[]Fork": reflect.TypeFor[[]Fork](), "[]Step": reflect.TypeFor[[]wire.Step](), "[]RoomSummary": reflect.SliceOf(roomSummary),
}

// exactFields returns the fields that replace those with the tag "as".
func exactFields(t reflect.Type) (fields []reflect.StructField) {
	for field := range t.Fields() {
		name, tagged := field.Tag.Lookup("as")
		if !tagged {
			continue
		}
		field.Type = exactTypes[name]
		if field.Type == nil {
			panic("exactTypes lacks " + name)
		}
		fields = append(fields, field)
	}
	return fields
}

func mapType(t reflect.Type) *jsonschema.Schema {
	switch {
	case t == reflect.TypeFor[json.RawMessage]() || t.Kind() == reflect.Interface:
		return ref("Data")
	case exactDefinitions()[t.Name()] != nil:
		return ref(t.Name())
	}
	return nil
}
