package keeper

import "github.com/moonhall/moonhall/engine/hall"

// Stall stops the hall in the middle of an event, with every lock that it has then.
func (k *Keeper) Stall() (resume func()) {
	stalled, resumed := make(chan struct{}), make(chan struct{})
	k.post(func() {
		k.hallMutex.Lock()
		defer k.hallMutex.Unlock()
		close(stalled)
		<-resumed
	})
	<-stalled
	return func() { close(resumed) }
}

// PanicAfter has the hall take in an event, and then panics in the same task.
func (k *Keeper) PanicAfter(event hall.Event) error {
	return k.do(func() hall.Outcome {
		k.apply(event)
		panic("on purpose")
	}).Err
}

// PanicInDelivery panics while the keeper passes news on.
func (k *Keeper) PanicInDelivery() error {
	return k.do(func() (_ hall.Outcome) {
		k.then(func() { panic("on purpose") })
		return
	}).Err
}

// HoldSeatChecks keeps a game's checks of seats waiting, as slow rules would.
func (k *Keeper) HoldSeatChecks(game string) (resume func()) {
	slot := make(chan struct{}, 1)
	slot <- struct{}{}
	k.do(func() (_ hall.Outcome) { k.checks.slots[game] = slot; return })
	return func() { <-slot }
}
