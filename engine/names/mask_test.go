package names

import "testing"

func TestAMaskHidesWholeNamesAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		seats       []string
		deleted     []int
		value, want string
	}{
		{[]string{"Sam", "Sam (2)"}, []int{1}, `["Sam (2) beat Sam.","SAM!","Sample"]`, `["Sam (2) beat Deleted player.","DELETED PLAYER!","Sample"]`},
		{[]string{"Sam", "Bo"}, []int{1, 2}, `{"Sam":1,"Bo":2}`, `{"Deleted player":1,"Deleted player (2)":2}`},
		{[]string{"月光"}, []int{1}, `"月光认输了"`, `"Deleted player认输了"`},
		{[]string{`<"a\>`}, []int{1}, `"\u003c\"a\\> left"`, `"Deleted player left"`},
		{[]string{"winners", "1"}, []int{1, 2}, `{"winners":[1],"1":"winners"}`, `{"winners":[1],"1":"Deleted player"}`},
		{[]string{"Sam"}, nil, `"Sam"`, `"Sam"`},
	} {
		if got := string(NewMask(c.seats, c.deleted).JSON([]byte(c.value))); got != c.want {
			t.Errorf("%s became %s, not %s", c.value, got, c.want)
		}
	}
}
