package game

import (
	"errors"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Report describes an error for a designer: one in the rules comes with its
// source line and traceback.
func Report(err error) string {
	var scriptError *vm.Error
	if errors.As(err, &scriptError) {
		return scriptError.Report()
	}
	return err.Error()
}
