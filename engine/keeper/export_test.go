package keeper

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
