package policy

// figure is a number in the view that an answer may be measured against, as a bid is against a price or a purse.
type figure struct {
	path   name
	amount float32
}

const maxFigures = 16

func (s *sight) noteFigure(path name, amount float32) {
	if amount > 0 && len(s.figures) < maxFigures {
		s.figures = append(s.figures, figure{path, amount})
	}
}

// compare notes how a number stands to each figure, so that what is learnt at one price holds at all.
func (t *thinker) compare(context name, number float32) {
	for _, f := range t.sight.figures {
		at, ratio := context.Word(uint64(f.path)), max(0, min(number/f.amount, 2))
		t.note(at.Int(1).Int(int(max(-3, min(number-f.amount, 3)))), 0.7)
		t.note(at.Int(2).Int(int(4*ratio)), 0.7)
		t.note(at.Int(3), 1-ratio)
	}
}
