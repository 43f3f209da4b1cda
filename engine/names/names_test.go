package names

import "testing"

func TestAnASCIINameHasTheKeyOfItsTwinWithAHiddenCharacter(t *testing.T) {
	for a := range rune(128) {
		for b := range rune(128) {
			name := string([]rune{a, 'X', b})
			if plain, twin := Key(name), Key(name+"\u200b"); plain != twin {
				t.Fatalf("%q has the key %q, and its twin %q", name, plain, twin)
			}
		}
	}
}
