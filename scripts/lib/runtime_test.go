package lib_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/moonhall/moonhall/scripts/lib"
)

// Stored games run on these. To change one, first copy it to runtime1/moonhall.
func TestTheModulesOfRuntime1StayAsReleased(t *testing.T) {
	files, err := lib.Modules.ReadDir("moonhall")
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.New()
	for _, file := range files {
		text, err := lib.ReadRuntime1("moonhall/" + file.Name())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		sum.Write(text)
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)); got != "25ea954f05dc1b87e360de46768b2dcd9c7ad25546589e2a22f827eaaf00e6b1" {
		t.Errorf("their hash is now %s", got)
	}
}
