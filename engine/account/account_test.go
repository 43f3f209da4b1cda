package account

import (
	"errors"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/names"
)

func TestCleanName(t *testing.T) {
	for given, want := range map[string]string{
		"  月光  厅 ": "月光 厅", "Zoe\u0308": "Zoë", "<b>&": "<b>&", "👩\u200d🚀": "👩\u200d🚀", "می\u200cخواهم": "می\u200cخواهم", "a\r\nb": "a b",
		strings.Repeat("字", names.MaxLength): strings.Repeat("字", names.MaxLength),
		// These are refused.
		"": "", " \u200b ": "", "\u3164": "", "a\x1b[2J": "", "a\u202eb": "", "\xff": "", strings.Repeat("x", names.MaxLength+1): "",
	} {
		if got, err := names.Clean(given); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", given, got, err)
		}
	}
}

func TestNamesThatDifferOnlyByCaseOrFormAreOne(t *testing.T) {
	for key, spellings := range map[string][]string{
		"strasse": {"Straße", "STRASSE", "ＳＴＲＡＳＳＥ"},
		"οδοσ":    {"ΟΔΟΣ", "οδος"},
		"é":       {"É", "e\u0301", "é\u200d\ufe0f"},
		"한":       {"한", "\u1112\u1161\u11ab"},
	} {
		for _, name := range spellings {
			if got := names.Key(name); got != key {
				t.Errorf("%q has the key %q, not %q", name, got, key)
			}
		}
	}
}

func TestPasswordsAreSaltedArgon2id(t *testing.T) {
	h := newHasher()
	first, _ := h.hash("pässword")
	second, _ := h.hash("pässword")
	if first == second || !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("%s and %s", first, second)
	}
	if err := h.verify("pa\u0308ssword", first); err != nil {
		t.Error("another keyboard's form of the password: ", err)
	}
	for _, stored := range []string{first, ""} {
		if err := h.verify("", stored); !errors.Is(err, ErrWrongLogin) {
			t.Error(err)
		}
	}
	if _, err := h.hash("short"); err == nil {
		t.Error("a short password was taken")
	}
}

func TestBurstOfLoginsIsRefusedNotQueued(t *testing.T) {
	h := newHasher()
	for range cap(h.admitted) {
		h.admitted <- struct{}{}
	}
	if err := h.verify("password", ""); !errors.Is(err, errBusy) {
		t.Error(err)
	}
}
