package syntax

import "reflect"

// Walk visits each node of a tree, with the last line that was named on the way.
func Walk(tree any, firstLine int, visit func(node any, line int)) {
	walk(reflect.ValueOf(tree), firstLine, visit)
}

func walk(value reflect.Value, line int, visit func(node any, line int)) {
	switch value.Kind() {
	case reflect.Interface:
		if !value.IsNil() {
			visit(value.Interface(), line)
			walk(value.Elem(), line, visit)
		}
	case reflect.Pointer:
		if !value.IsNil() {
			walk(value.Elem(), line, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			walk(value.Index(i), line, visit)
		}
	case reflect.Struct:
		if own := value.FieldByName("Line"); own.IsValid() {
			line = int(own.Int())
		}
		for field, inner := range value.Fields() {
			if field.IsExported() {
				walk(inner, line, visit)
			}
		}
	}
}
