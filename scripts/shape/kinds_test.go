package shape

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/tablecases"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// These tests go through kinds, so a new shape meets them without being named here.

func eachKind(t *testing.T, test func(t *testing.T, key string)) {
	for _, key := range kindKeys {
		t.Run(key, func(t *testing.T) { test(t, key) })
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// row returns the Lua that begins a kind's first row in the table of shapes on a page of the manual.
func row(t *testing.T, page, key string) string {
	t.Helper()
	content, err := os.ReadFile("../../docs/" + page)
	must(t, err)
	found := regexp.MustCompile("(?m)^\\| `(" + key + " = [^`]*)`").FindSubmatch(content)
	if found == nil {
		t.Fatalf("the table of shapes in docs/%s needs a row that begins with `%s = `", page, key)
	}
	return string(found[1])
}

// example reads a kind's example from the protocol's page.
func example(t *testing.T, key string) Shape {
	t.Helper()
	return readerOf(t, row(t, "protocol.md", key))()
}

// readerOf returns what reads the shape in the keys of a spec.
func readerOf(t testing.TB, keys string) func() Shape {
	t.Helper()
	source := []byte("return { " + keys + " }")
	w := &world.World{Limits: world.DefaultLimits(), Dialect: &world.Dialect{MaxNumber: world.MaxExact}}
	w.Sandbox = vm.New(vm.Config{Limits: w.Limits.Limits, Program: vm.NewProgram(func(string) ([]byte, error) { return source, nil })})
	t.Cleanup(w.Sandbox.Close)
	chunk, err := w.Sandbox.Load("example.lua")
	must(t, err)
	values, err := w.Sandbox.Call(chunk)
	must(t, err)
	texts := &text.Reader{World: w}
	forms := form.Reader{World: w, Texts: texts, Publisher: &view.Publisher{World: w, Texts: texts}}
	return func() Shape {
		forms.Publisher.BeginStep()
		s := Spec{Form: forms.Open("the example", values[0], Keys(), &err)}.Shape()
		must(t, err)
		return s
	}
}

// sent is an answer as it arrives from a client.
func sent(t *testing.T, answer any) (arrived any) {
	t.Helper()
	must(t, json.Unmarshal(world.Marshal(answer), &arrived))
	return arrived
}

func TestEveryShapeTakesItsOwnAnswers(t *testing.T) {
	eachKind(t, func(t *testing.T, key string) {
		s := example(t, key)
		for answer := range Search(s, vm.NewRandom([32]byte{}), 100) {
			if arrived := sent(t, answer); !reflect.DeepEqual(answer, arrived) {
				t.Fatalf("Draw or Each gave the %T %v, but its wire form is the %T %v", answer, answer, arrived, arrived)
			}
			value, err := s.Decode(answer)
			if err != nil {
				t.Fatalf("Draw or Each gave %v, which Decode refuses: %v", answer, err)
			}
			if encoded := s.Encode(value); !reflect.DeepEqual(encoded, answer) {
				t.Fatalf("Decode and Encode turn %#v into %#v", answer, encoded)
			}
		}
	})
}

func TestEveryShapeIsKnownToTheWire(t *testing.T) {
	eachKind(t, func(t *testing.T, key string) {
		s, w := example(t, key), view.NewWriter().Object()
		s.Write(w)
		written := w.Message()
		var received struct {
			wire.Shape
			Texts any
		}
		decoder := json.NewDecoder(bytes.NewReader(written))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&received); err != nil || received.Empty() {
			t.Fatalf("wire.Shape does not hold %s: %v", written, err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			answer := received.Random(random)
			if _, err := s.Decode(sent(t, answer)); err != nil {
				t.Fatalf("wire.Shape.Random answered %s with %v: %v", written, answer, err)
			}
		}
	})
}

func TestEveryShapeIsPlayedInBothClients(t *testing.T) {
	eachKind(t, func(t *testing.T, key string) {
		if !slices.ContainsFunc(tablecases.All, func(c tablecases.Case) bool { return strings.HasPrefix(c.Ask, key+" = ") && len(c.Plays) > 0 }) {
			t.Errorf("internal/tablecases/cases.go needs a case with a play, whose Ask begins with `%s = `", key)
		}
	})
}

func TestEveryShapeIsInTheRulesManual(t *testing.T) {
	eachKind(t, func(t *testing.T, key string) { row(t, "rules.md", key) })
}
