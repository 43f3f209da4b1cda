package cluster

import (
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// maxClaims is how many games one statement claims or releases.
const maxClaims = 1000

// syncClaims takes the waiting claims and releases to the store, one batch at a time.
func (o *owner) syncClaims() {
	m := o.member
	if o.syncingClaims || len(o.toClaim)+len(o.toRelease) == 0 || m.leaving.Err() != nil {
		return
	}
	claims, releases := o.toClaim[:min(len(o.toClaim), maxClaims)], o.toRelease[:min(len(o.toRelease), maxClaims)]
	o.toClaim, o.toRelease, o.syncingClaims = o.toClaim[len(claims):], o.toRelease[len(releases):], true
	m.background.Go(func() {
		claimed, err := o.store(claims, releases)
		for err != nil {
			if m.connected() == nil {
				m.log.Error("cannot claim or release games; trying again", "error", err)
			}
			select {
			case <-time.After(retryPause):
			case <-m.leaving.Done():
				return
			}
			claimed, err = o.store(claims, releases)
		}
		m.post(func() {
			o.syncingClaims = false
			o.onClaimsSynced(claims, claimed, releases)
			o.syncClaims()
		})
	})
}

func (o *owner) store(claims, releases []string) (claimed []store.Claimed, err error) {
	if len(releases) > 0 {
		err = o.member.store.Release(o.games.Now(), releases)
	}
	if len(claims) > 0 && err == nil {
		claimed, err = o.member.store.Claim(o.games.Now(), claims)
	}
	return claimed, err
}

func (o *owner) onClaimsSynced(claims []string, claimed []store.Claimed, releases []string) {
	m := o.member
	for _, id := range releases {
		delete(o.owned, id)
		m.sendToHall(&message{Kind: kindStopped, Game: id})
	}
	for _, claim := range claimed {
		if claim.Node == m.id {
			o.owned[claim.ID].onClaimed(claim)
		} else {
			m.sendToHall(&message{Kind: kindRunning, Game: claim.ID, Node: claim.Node})
		}
	}
	for _, id := range claims {
		if o.owned[id].epoch == 0 {
			delete(o.owned, id)
		}
	}
}

// claimSleeping puts the games of sleeping rooms that no node has onto this node's clock, so that their time
// runs. Nothing is kept of them: whoever claims one later learns that it is here.
func (o *owner) claimSleeping() {
	m := o.member
	if m.serving() != nil || !o.claimingSleepers.CompareAndSwap(false, true) {
		return
	}
	m.background.Go(func() {
		defer o.claimingSleepers.Store(false)
		var err error
		for claimed := maxClaims; claimed == maxClaims && m.leaving.Err() == nil; {
			claimed, err = m.store.ClaimSleeping(o.games.Now(), m.node.settings.runtime(), maxClaims)
		}
		if err != nil && m.connected() == nil {
			m.log.Error("cannot claim sleeping games; trying again", "error", err)
		}
	})
}
