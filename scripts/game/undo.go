package game

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// undoStack holds the answers that may still be taken back, which are one viewer's.
type undoStack struct {
	seat  int
	moves []undoMove
	// told is the viewer whose last frame offered an undo. No frame goes out only to
	// withdraw that, as it would give away another seat's secret move.
	told int
	// count is the number of undos so far, which keeps the ids of undone asks dead.
	count int
}

type undoMove struct {
	holder, number int
	name           string
	// until is when the first clock that an undo would start again runs out.
	until int64
}

var (
	errNothingToUndo = &Refusal{Code: CodeStale, Message: "you have no move that can still be taken back"}
	errUndoTooLate   = &Refusal{Code: CodeStale, Message: "the time for that move has run out, so it stands"}
	errTooManyUndos  = &Refusal{Code: CodeRateLimited, Message: "this seat has taken back too many moves for one game"}
)

func moonhallNoUndo(L *lua.LState) int {
	host(L).step.sealed = true
	return 0
}

// noteUndoable looks at the game as it is before a person's reply.
func (g *Game) noteUndoable(a *ask, in Input) {
	// The result of a host call that the reply cancels would be lost to an undo.
	if !a.undo || in.Kind != Answer && in.Kind != Pass || len(g.calls) > 0 {
		return
	}
	if answer, _ := parseJSON(in.Value); in.Kind == Answer && takesHidden(a.shape, answer) {
		return
	}
	move := &undoMove{holder: a.seat.playedBy, number: a.number, name: a.name, until: g.NextTimer().At}
	for _, open := range g.asks {
		move.until = min(move.until, open.deadline)
	}
	g.step.undoable, g.step.piles = move, g.shuffled.copy()
}

// takesHidden says whether an answer draws from face-down choices.
func takesHidden(s shape, answer any) bool {
	object, _ := answer.(map[string]any)
	switch s := s.(type) {
	case *choicesShape:
		return s.hidden
	case *fieldsShape:
		return slices.ContainsFunc(s.parts, func(p part) bool { return takesHidden(p.shape, object[p.key]) })
	case *oneOfShape:
		p := s.find(object["key"])
		return p != nil && takesHidden(p.shape, object["value"])
	case *stagedShape:
		items, _ := answer.([]any)
		current := shape(s)
		for _, item := range items {
			if here, _ := unstage(current); takesHidden(here, item) {
				return true
			}
			current = shapeAfter(current, item)
		}
	}
	return false
}

// stepIsFinal says that the step has shown something new, or done what cannot be taken back.
func (g *Game) stepIsFinal() bool {
	step := &g.step
	return step.sealed || step.drawsBefore != g.deal.Draws() || takenFrom(step.piles) ||
		len(step.out.Calls) > 0 || step.out.ControlChanged || step.released != 0
}

// checkUndo returns an undo as it is to be journaled.
func (g *Game) checkUndo(in Input) (Input, *Refusal) {
	if refusal := g.undoRefusal(in.Seat, max(in.At, g.now)); refusal != nil {
		return in, refusal
	}
	if g.thought != nil && g.thought.input.Kind == Timeout {
		return in, errUndoTooLate
	}
	move := g.undo.moves[len(g.undo.moves)-1]
	return Input{Kind: Undo, At: in.At, Seat: in.Seat, ID: move.number, Name: move.name}, nil
}

// trackUndo follows a step, once its frames are settled.
func (g *Game) trackUndo(in Input) {
	u, step := &g.undo, &g.step
	switch move := step.undoable; {
	case g.stepIsFinal() || g.state != Playing:
		u.moves = nil
	case move != nil:
		if u.seat != move.holder {
			u.seat, u.moves = move.holder, nil
		}
		if step.out.Refusal == nil {
			u.moves = append(u.moves, *move)
		}
	case in.Kind != Undo && !outlastsUndo(in.Kind):
		u.moves = nil
	}

	was := u.told
	if len(u.moves) == 0 && was == Watcher {
		return
	}
	if u.told = Watcher; g.undoRefusal(u.seat, g.now) == nil {
		u.told = u.seat
	}
	if was == Watcher || was == u.told {
		return
	}
	if own := (in.Kind == Answer || in.Kind == Pass || in.Kind == Act) && g.sender(in).number == was; own {
		step.undoWithdrawn = only(was)
	} else if u.told == Watcher && g.Frame(was) == nil {
		u.told = was
	}
}

// outlastsUndo is true of the inputs that are no moves and run no handler. They do
// not bar an undo, and are not undone by it.
func outlastsUndo(kind Kind) bool { return kind == Away || kind == Back }

func (g *Game) undoRefusal(viewer int, now int64) *Refusal {
	u := &g.undo
	switch {
	case len(u.moves) == 0 || u.seat != viewer || !slices.ContainsFunc(g.asks, func(a *ask) bool { return a.seat.playedBy == viewer }):
		return errNothingToUndo
	case now >= u.moves[len(u.moves)-1].until:
		return errUndoTooLate
	case g.seats[viewer-1].undoneBytes > g.limits.SeatInputBytes:
		return errTooManyUndos
	}
	return nil
}

// AsksWithUndo says whether the rules let the answer to any open ask be taken back.
func (g *Game) AsksWithUndo() bool {
	return slices.ContainsFunc(g.asks, func(a *ask) bool { return a.undo })
}

// Undoer is the viewer who could take an answer back at a time, or Watcher.
func (g *Game) Undoer(now int64) int {
	if g.undoRefusal(g.undo.seat, now) != nil {
		return Watcher
	}
	return g.undo.seat
}

func (g *Game) appendUndo(b []byte, viewer int) []byte {
	if viewer == Watcher || g.undo.told != viewer {
		return b
	}
	return append(appendKey(b, "undo"), "true"...)
}

// admitUndo is what is left of an Undo once the game stands as it did before the answer.
func (g *Game) admitUndo(s *seat, in Input) func() error {
	return func() error {
		g.undo.count++
		g.conduct.moved |= only(s.number) // or a player could back out of a rated game
		s.undoneBytes += entryOverheadBytes
		for _, a := range g.asks {
			if g.holder(a) == s && a.number == in.ID {
				g.renewID(a)
			}
		}
		g.step.digest = g.step.digest.text("undo")
		return nil
	}
}
