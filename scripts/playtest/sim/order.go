package sim

import (
	"context"
	"runtime"
	"sync"
)

// gamesAhead is how far the other cores may get ahead of a slow game.
const gamesAhead = 256

// inOrder plays games on all cores, and hands them to use in their order, until that returns false or ctx ends.
func inOrder(ctx context.Context, games int, play func(index int) trial, use func(index int, result trial) bool) {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	// Game i reports on results[i % gamesAhead].
	results, todo := make([]chan trial, gamesAhead), make(chan int, gamesAhead)
	defer close(todo)
	for i := range min(gamesAhead, games) {
		results[i] = make(chan trial, 1)
		todo <- i
	}
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range todo {
				if ctx.Err() == nil {
					results[i%gamesAhead] <- play(i)
				}
			}
		})
	}
	for i := 0; i < games && ctx.Err() == nil; i++ {
		select {
		case result := <-results[i%gamesAhead]:
			if i+gamesAhead < games {
				todo <- i + gamesAhead
			}
			if !use(i, result) {
				return
			}
		case <-ctx.Done():
		}
	}
}
