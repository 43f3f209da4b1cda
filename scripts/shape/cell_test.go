package shape

import "testing"

func TestPlainCellIsOnlyWhatJSONWouldGive(t *testing.T) {
	for raw, want := range map[string]cell{
		`{"x":3,"y":15}`: {3, 15}, `{"x":999999,"y":1}`: {999999, 1},
		// These are left to the general decoder.
		`{"x":03,"y":1}`: {}, `{"x":1.5,"y":1}`: {}, `{"x":1,"y":2e1}`: {}, `{"x":1234567,"y":1}`: {}, `{"x":,"y":1}`: {},
		`{"y":1,"x":1}`: {}, `{"x":1,"y":1,"z":1}`: {}, `{"x":1,"y":1}}`: {}, `{"x":1`: {}, `{"x":`: {}, ``: {},
	} {
		if got, plain := parsePlainCell([]byte(raw)); plain != (want != cell{}) || plain && got != want {
			t.Errorf("%s gave %v, %v", raw, got, plain)
		}
	}
}
