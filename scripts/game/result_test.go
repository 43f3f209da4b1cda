package game_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

// The digests are those of the release that knew neither key, which stored games have.
func TestLosersAndScoreSheetsKeepTheirDigests(t *testing.T) {
	for _, c := range []struct {
		result, want string
		leaver       int
		digest       uint64
	}{
		{`losers = { a, b, c }, reason = "eaten"`, `{"losers":[1,2,3],"reason":"eaten","winners":[]} left [3]`, 3, 0x3605327a3fae339b},
		{`losers = { a }`, `{"losers":[1],"reason":"C left the game","winners":[2]} left [3]`, 3, 0x10749500bf06f78c},
		{`losers = 2, score_sheet = "none"`, `{"losers":2,"score_sheet":"none","winners":[]} left []`, 0, 0x36d97050e8165bab},
		{`score_sheet = { { label = "Towns", points = { [b] = 12 } } }`, `{"score_sheet":[{"label":"Towns","points":{"2":12}}],"winners":[]} left []`, 0, 0x11f931e15ab954f8},
	} {
		s := serve(t, among("", `room:ask_all(room.players, { name = "n", choices = { 1 } })
a:ask({ name = "n", choices = { 1 } })
return { `+c.result+` }`), people(3, true), game.DefaultLimits())
		for seat := 1; seat <= 3; seat++ {
			s.answer(seat, "1")
		}
		if c.leaver > 0 {
			s.step(game.Input{Kind: game.Leave, Seat: c.leaver})
		}
		if got := s.answer(1, "1").Entry.Digest; got != c.digest {
			t.Errorf("%s has the digest %#x", c.result, got)
		}
		s.wantEnding(t, "finished "+c.want+" early false")
		if listed := strings.Contains(string(s.Frame(0)), `{"at":["result","score_sheet",0,"label"]}`); listed != strings.Contains(c.result, "Towns") {
			t.Errorf("%s gives the frame %s", c.result, s.Frame(0))
		}
	}
}
