package main

import (
	"fmt"
	"reflect"

	"github.com/alecthomas/kong"
)

// keepDefaults makes the numbers that the commands were built with into their
// flags' defaults, so that each default stands once, beside the code it is for.
func keepDefaults(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && !flag.HasDefault && !flag.Target.IsZero() && flag.Target.Kind() != reflect.Slice {
			flag.Default, flag.HasDefault = fmt.Sprint(flag.Target.Interface()), true
		}
		return next(nil)
	})
}
