package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestADisplayAndALatecomerOutlastTheHoldersDeath(t *testing.T) {
	throughTheHoldersDeath(t, "party", halltest.PartyGame, halltest.PlayInALivingRoom)
}

func TestASharedDeviceOutlastsTheHoldersDeath(t *testing.T) {
	throughTheHoldersDeath(t, "secrets", halltest.SecretsGame, halltest.ShareADevice)
}

func throughTheHoldersDeath(t *testing.T, name, rules string, play func(*testing.T, func() halltest.Hall, ...halltest.Hall), flags ...string) {
	t.Parallel()
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/"+name+"/game.lua", rules)
	r.start(2, append(flags, shortLease)...)
	play(t, func() halltest.Hall {
		holder := r.holder()
		other := r.nodes[1-holder]
		r.nodes[holder].Kill()
		halltest.Eventually(t, "the other node has the hall", func() bool { return !r.isMember(holder) && health(other).Status == 200 })
		return other.Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}

func TestFriendsBlocksAndChallengesOutlastTheHoldersDeath(t *testing.T) {
	throughTheHoldersDeath(t, "secrets", halltest.SecretsGame, halltest.KeepCompany)
}
