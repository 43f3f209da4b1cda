package keeper

import (
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
)

// maxCheckRounds bounds how often a request is made again because others changed the seats meanwhile.
const maxCheckRounds = 8

// seatChecks belongs to the keeper's goroutine.
type seatChecks struct {
	// running has a channel for each check, which closes once its result has been sent out.
	running map[*hall.SeatCheck]chan struct{}
	// slots lets each game run one check at a time, so that slow rules delay only their own rooms.
	slots map[string]chan struct{}
}

// startSeatCheck runs a check on a goroutine of its own, unless it has begun already.
func (k *Keeper) startSeatCheck(check *hall.SeatCheck) {
	if k.checks.running[check] != nil {
		return
	}
	if k.checks.slots[check.Game()] == nil {
		k.checks.slots[check.Game()] = make(chan struct{}, 1)
	}
	done, slot := make(chan struct{}), k.checks.slots[check.Game()]
	k.checks.running[check] = done
	k.background.Go(func() {
		slot <- struct{}{}
		defer func() { <-slot }()
		if k.ctx.Err() != nil {
			return
		}
		var result hall.SeatsChecked
		if k.guard(func() { result = check.Run() }) != nil {
			_ = k.guard(func() { result = check.Fail(ErrFailed) }) // it is logged
		}
		k.post(func() {
			delete(k.checks.running, check)
			defer k.always(func() { close(done) })
			k.apply(result)
		})
	})
}

// doChecked applies a request as do does, and also waits for the seat checks that it starts. If the
// request was refused because those had not run yet, it is applied again.
func (k *Keeper) doChecked(work func() hall.Outcome, event hall.Event) hall.Outcome {
	for range maxCheckRounds {
		var awaited []chan struct{}
		outcome := k.do(func() hall.Outcome {
			outcome := work()
			for _, check := range outcome.SeatChecks {
				awaited = append(awaited, k.checks.running[check])
			}
			return outcome
		}, event)
		for i := range outcome.SeatChecks {
			select {
			case <-awaited[i]:
			case <-k.stopped:
			}
		}
		if !errors.Is(outcome.Err, hall.ErrUnchecked) {
			return outcome
		}
	}
	return hall.Outcome{Err: scheduler.ErrUnavailable}
}
