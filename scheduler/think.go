package scheduler

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// think lets a bot work out the answer for an input on the workers, while the game goes on.
func (r *Room) think(thought *game.Thought, in game.Input) {
	s, g, job := r.scheduler, r.game, r.thoughtJob(in)
	s.background.Go(func() {
		botCopy := &keptCopy{user: job.user}
		err := job.run(func() error {
			thought.Run(job.yield)
			botCopy.bytes, botCopy.free = thought.Memory(job.yield)
			return nil
		})
		if s.ctx.Err() == nil {
			r.post(func() { r.onThought(g, thought, botCopy, err) })
		}
	})
}

// thoughtJob charges a person for what is thought in their place.
func (r *Room) thoughtJob(in game.Input) *job {
	user, kind := r.people.payer(r.sender), thoughtJob
	holder := r.game.Controllers()[in.Seat-1]
	if !r.game.IsBotSeat(holder) && !slices.Contains(r.people.left, holder) {
		user = r.people.userAt(holder)
		if in.Kind == game.BotTurn {
			kind = standInJob
		}
	}
	return r.scheduler.newJob(&r.jobs, user, kind)
}

// onThought drops the outcome of a thought, a panic too, if its game has been replaced.
func (r *Room) onThought(g *game.Game, thought *game.Thought, botCopy *keptCopy, err error) {
	if r.game != g {
		return
	}
	r.withGame(nil, func() { // which waits for a reload
		switch {
		case r.game != g:
		case err != nil:
			r.setAside(err)
		default:
			r.keepCopy(botCopy)
			if in, wanted := g.EndThought(thought, r.catchUp()); wanted {
				r.step(in, nil)
			}
		}
	})
}

func (r *Room) keepCopy(botCopy *keptCopy) {
	copies := &r.scheduler.copies
	copies.forget(r.botCopy)
	r.botCopy = botCopy
	botCopy.bytes += copyOverheadBytes
	copies.keep(botCopy)
}

// chargeReplay bills the instructions that a step spent on going back.
func (r *Room) chargeReplay(instructions int) {
	s, user := r.scheduler, r.people.payer(r.sender)
	if r.job == nil { // a long step has paid in slices
		s.workers.charge(user, instructions)
	}
	if r.sender != nil {
		s.throttle.charge(user, instructions)
	}
}
