package hall_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func TestEachListOfPeopleHasItsLimit(t *testing.T) {
	ask, block := hall.RelationChange{Stance: hall.WantsFriend}, hall.RelationChange{Stance: hall.Blocks}
	asked := hall.Stances{Other: hall.WantsFriend}
	for i, c := range []struct {
		hall.Relate
		full bool
	}{
		{hall.Relate{RelationChange: ask, Friends: hall.MaxFriends - 1, Requests: hall.MaxFriendRequests - 1}, false},
		{hall.Relate{RelationChange: ask, Friends: hall.MaxFriends}, true},
		{hall.Relate{RelationChange: ask, Friends: hall.MaxFriends, Before: hall.Stances{Own: hall.WantsFriend}}, false},
		{hall.Relate{RelationChange: ask, Requests: hall.MaxFriendRequests}, true},
		{hall.Relate{RelationChange: ask, Requests: hall.MaxFriendRequests, Before: hall.Stances{Other: hall.Blocks}}, true},
		{hall.Relate{RelationChange: ask, Requests: hall.MaxFriendRequests, Before: asked}, false},
		{hall.Relate{RelationChange: block, Blocked: make([]string, hall.MaxBlocks-1), Friends: hall.MaxFriends}, false},
		{hall.Relate{RelationChange: block, Blocked: make([]string, hall.MaxBlocks)}, true},
	} {
		c.UserID, c.OtherID = "ann", "bo"
		outcome := hall.New(hall.Config{NewID: func() string { return "id" }}).Apply(time.Time{}, c.Relate)
		refusal, _ := errors.AsType[*game.Refusal](outcome.Err)
		if (outcome.Err != nil) != c.full || c.full && (refusal.Code != wire.CodeFull || len(outcome.Writes) > 0) {
			t.Errorf("case %d: %v", i, outcome.Err)
		}
	}
}

// Two users do the same in two worlds, but in one the first blocks, and in the other only removes and then does nothing.
func TestABlockLooksLikeSilence(t *testing.T) {
	changes := []hall.RelationChange{{Stance: hall.WantsFriend}, {Stance: hall.WantsFriend, Remove: true}, {Stance: hall.Blocks}, {Stance: hall.Blocks, Remove: true}}
	flip := func(s hall.Stances) hall.Stances { return hall.Stances{Own: s.Other, Other: s.Own} }
	var compare func(blocked, ignored hall.Stances, story string, depth int)
	compare = func(blocked, ignored hall.Stances, story string, depth int) {
		if blocked.Relation() != ignored.Relation() || blocked.Other != hall.Blocks {
			t.Errorf("after %s, the blocked user has %+v, and the ignored one %+v", story, blocked, ignored)
		}
		for _, change := range changes[:min(depth, 1)*len(changes)] {
			compare(change.After(blocked), change.After(ignored), fmt.Sprint(story, change), depth-1)
		}
	}
	for own := range hall.Blocks {
		for other := range hall.Blocks + 1 {
			before := hall.Stances{Own: own, Other: other}
			compare(flip(changes[2].After(before)), flip(changes[1].After(before)), fmt.Sprint(before), 3)
		}
	}
}
