package room

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/chance"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// undos holds the answers that may still be taken back, which are one viewer's.
type undos struct {
	*core
	asks  *asks
	seat  int
	moves []undoMove
	// told is the viewer whose last frame offered an undo. No frame goes out only to
	// withdraw that, as it would give away another seat's secret move.
	told int
	// toldUntil is the ownUntil of the move that was offered.
	toldUntil int64

	// These are of the current step. candidate is set for an answer that may be taken back,
	// unless the step turns out to be final.
	candidate   *undoMove
	piles       chance.Piles
	drawsBefore int
}

type undoMove struct {
	holder, number int
	name           string
	// until is when the first clock that an undo would start again runs out.
	until int64
	// ownUntil counts only the holder's own asks, as the other clocks may be secret.
	ownUntil int64
}

var (
	errNothingToUndo = &Refusal{Code: CodeStale, Message: "you have no move that can still be taken back"}
	errUndoTooLate   = &Refusal{Code: CodeStale, Message: "the time for that move has run out, so it stands"}
	errTooManyUndos  = &Refusal{Code: CodeRateLimited, Message: "this seat has taken back too many moves for one game"}
)

func (u *undos) beginStep() { u.candidate, u.piles, u.drawsBefore = nil, nil, u.chance.Deal().Draws() }

// consider looks at the game as it is before a reply.
func (u *undos) consider(a *ask, in journal.Input) {
	if !a.undo || in.Kind != journal.Answer && in.Kind != journal.Pass || a.reveals(in) {
		return
	}
	timer, _ := u.asks.timers.next()
	move := &undoMove{holder: a.seat.playedBy, number: a.number, name: a.name, until: timer.At, ownUntil: Never}
	for _, open := range u.asks.open {
		move.until = min(move.until, open.deadline)
		if open.seat.playedBy == move.holder {
			move.ownUntil = min(move.ownUntil, open.deadline)
		}
	}
	u.candidate, u.piles = move, u.chance.CopyPiles()
}

func (a *ask) reveals(in journal.Input) bool {
	answer, _ := world.ParseJSON(in.Value)
	return answer != nil && a.shape.Reveals(answer)
}

// track follows a step, once its frames are settled. hasFrame says whether a viewer gets one.
func (u *undos) track(in journal.Input, hasFrame func(viewer int) bool) {
	step := &u.step
	final := step.revealed || u.drawsBefore != u.chance.Deal().Draws() || u.piles.TakenFrom() ||
		len(step.out.Calls) > 0 || step.out.ControlChanged || step.released != 0
	u.piles = nil
	switch move := u.candidate; {
	case final || u.state != Playing:
		u.moves = nil
	case move != nil:
		if u.seat != move.holder {
			u.seat, u.moves = move.holder, nil
		}
		if step.out.Refusal == nil {
			u.moves = append(u.moves, *move)
		}
	case in.Kind != journal.Undo && !in.Kind.OutlastsUndo():
		u.moves = nil
	}

	was := u.told
	u.told = u.undoer(u.now)
	if u.told != world.Watcher {
		u.toldUntil = u.moves[len(u.moves)-1].ownUntil
	}
	if was == world.Watcher || was == u.told {
		return
	}
	isMove := in.Kind == journal.Answer || in.Kind == journal.Pass || in.Kind == journal.Act
	if isMove && u.seats.sender(in).Seat == was {
		step.undoWithdrawn = world.Only(was)
	} else if u.told == world.Watcher && !hasFrame(was) {
		u.told = was
	}
}

func (u *undos) write(w *view.Writer, viewer int) {
	if viewer == world.Watcher || viewer != u.told {
		return
	}
	w.Key("undo").Bool(true)
	if u.toldUntil != Never {
		w.Key("undo_until").Number(float64(u.toldUntil) / 1000)
	}
}

func (u *undos) undoer(now int64) int {
	if u.objection(u.seat, now) != nil {
		return world.Watcher
	}
	return u.seat
}

func (u *undos) objection(viewer int, now int64) *Refusal {
	switch {
	case len(u.moves) == 0 || u.seat != viewer || !slices.ContainsFunc(u.asks.open, func(a *ask) bool { return a.seat.playedBy == viewer }):
		return errNothingToUndo
	case now >= u.moves[len(u.moves)-1].until:
		return errUndoTooLate
	case u.seats.at(viewer).undoneBytes > u.world.Limits.SeatInputBytes:
		return errTooManyUndos
	}
	return nil
}

// admitUndo is what is left of an Undo once the game stands as it did before the answer.
func (u *undos) admitUndo(s *seat, in journal.Input) work {
	return func() error {
		u.asks.undos++
		u.conduct.moved |= s.only() // or a player could back out of a rated game
		s.undoneBytes += journal.EntryBytes
		for _, a := range u.asks.open {
			if u.asks.holder(a) == s && a.number == in.ID {
				u.asks.renewID(a)
			}
		}
		u.step.digest = u.step.digest.String("undo")
		return nil
	}
}

// What the player whose move is amended is told, and what everyone is.
const (
	retractedLine = "{who} made a move that the game could not take, so it was taken back"
	replacedLine  = "{who} made a move that the game could not take, so another stands in"
	correctedLine = "The game was put right after an error in its rules."
)

// admitAmend is what is left of an Amend once the game stands as the amended journal has it.
func (u *undos) admitAmend(s *seat, in journal.Input, log *notices) work {
	return func() error {
		for _, a := range u.asks.open {
			if a.seat == s {
				u.asks.renewID(a)
			}
		}
		answered := in.Name == journal.Answer.String() || in.Name == journal.Pass.String()
		if !answered || in.Value != nil { // an answer is taken back only while nothing of it has been shown
			log.addLine(0, text.Plain(correctedLine))
		}
		if in.Value == nil {
			log.addLine(s.viewers(), text.With(retractedLine, "who", s.Name))
		} else if answered {
			log.addLine(s.viewers(), text.With(replacedLine, "who", s.Name))
		}
		u.step.out.ControlChanged = true
		return nil
	}
}
