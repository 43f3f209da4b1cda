package protocol

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/wire"
)

// Request is a decoded message of a client.
type Request struct {
	// ID is nil unless the client wants an ok.
	ID   json.RawMessage
	Body wire.Request
}

// Types lists the types of request.
func Types() []string { return slices.Sorted(maps.Keys(forms)) }

// form is what one type of request may hold.
type form struct {
	wire.RequestKind
	fields []field
}

type field struct {
	name   string
	index  []int
	needed bool
}

var forms = func() map[string]form {
	forms := map[string]form{}
	for _, kind := range wire.RequestKinds {
		f := form{RequestKind: kind}
		for _, member := range reflect.VisibleFields(kind.Type) {
			name, options, _ := strings.Cut(member.Tag.Get("json"), ",")
			if !member.Anonymous {
				f.fields = append(f.fields, field{name, member.Index, options == ""})
			}
		}
		forms[kind.Name] = f
	}
	return forms
}()

// Decode reads one message, which is valid UTF-8. With an error, the request
// still has its ID if one could be read. It keeps no reference to message.
func Decode(message []byte) (r Request, err error) {
	var members map[string]json.RawMessage
	err = DecodeObject(message, &members)
	if id := members["id"]; id != nil && string(id) != "null" {
		if len(id) > MaxIDBytes || strings.ContainsRune("{[tf", rune(id[0])) {
			return r, bad("id must be a number, or a string of under %d bytes", MaxIDBytes)
		}
		r.ID = id
	}
	var name string
	err = cmp.Or(err, decodeField("type", members["type"], &name))
	f, known := forms[name]
	switch {
	case err != nil:
		return r, err
	case name == "":
		return r, bad("the message needs a type")
	case !known:
		return r, bad("unknown type %.40q; the types are: %s", name, strings.Join(Types(), ", "))
	}
	delete(members, "id")
	delete(members, "type")
	r.Body, err = f.decode(members)
	return r, err
}

func (f form) decode(members map[string]json.RawMessage) (wire.Request, error) {
	body := reflect.New(f.Type).Elem()
	var names []string
	var lacking error
	for _, field := range f.fields {
		value := body.FieldByIndex(field.index)
		if err := decodeField(field.name, members[field.name], value.Addr().Interface()); err != nil {
			return nil, err
		}
		if field.needed && value.IsZero() {
			lacking = cmp.Or(lacking, bad("%s needs %s", f.Name, field.name))
		}
		delete(members, field.name)
		names = append(names, field.name)
	}
	if len(members) > 0 { // first, as it may be a needed field that is misspelt
		unknown := slices.Min(slices.Collect(maps.Keys(members)))
		return nil, bad("unknown field %.40q; %s takes %s", unknown, f.Name, cmp.Or(strings.Join(names, ", "), "none"))
	}
	if lacking != nil {
		return nil, lacking
	}
	if checked, ok := body.Interface().(interface{ Check() error }); ok {
		if err := checked.Check(); err != nil {
			return nil, bad("%s %v", f.Name, err)
		}
	}
	return body.Interface(), nil
}

// decodeField leaves a field that was not sent as it is.
func decodeField(name string, raw json.RawMessage, into any) error {
	if raw == nil {
		return nil
	}
	var err error
	switch into := into.(type) {
	case *int:
		err = json.Unmarshal(raw, (*whole)(into))
	case *[]int:
		var list []whole
		err = json.Unmarshal(raw, &list)
		if list != nil {
			*into = make([]int, len(list))
		}
		for i, number := range list {
			(*into)[i] = int(number)
		}
	default:
		err = json.Unmarshal(raw, into)
	}
	if err != nil {
		return bad("%s must be %s", name, describe(reflect.TypeOf(into)))
	}
	return nil
}

// whole also takes 2.0 and 2e0, which is how some languages write every number.
type whole int

func (w *whole) UnmarshalJSON(raw []byte) error {
	var number float64
	if err := json.Unmarshal(raw, &number); err != nil {
		return err
	}
	if number != math.Trunc(number) || math.Abs(number) > min(1<<53, math.MaxInt) {
		return &json.UnmarshalTypeError{Value: "number", Type: reflect.TypeFor[int]()}
	}
	*w = whole(number)
	return nil
}
