package policy

import "slices"

// Lesson is one decision of a game, kept until it is known how well it turned out.
type Lesson struct {
	// prospects is the reward that the model expected for the seat, beyond what its score promised.
	prospects float32
	leads     []lead

	view   []feature
	units  row
	slopes []slope
}

// slope says how to move a row: by taken to make the decision likelier, and by steady whatever came of it.
type slope struct {
	row           uint32
	taken, steady float32
}

const (
	// curiosity keeps every answer in play, and shunning steers away from those that validate refuses.
	curiosity, shunning = 0.02, 0.1
	// A slope that is flatter is not worth its time.
	leastSlope = 0.002
	// In a menu of fewer answers, refusals cost little and say more of the moment than of the answer.
	minMenuToShun = 16
)

func (l *Lesson) begin(t *thinker, linear float32) {
	l.view, l.units = slices.Clone(t.sight.features), t.units
	l.leads = slices.Clone(t.sight.leads)
	l.prospects = squash(linear+t.model.rows[prospectsRow].dot(&t.units), 1) * 1.5
}

// noteSlopes follows a draw.
func (t *thinker) noteSlopes(m menu, leaf int) {
	nodes := t.nodes[m.nodes:]
	var mean, refused float32
	for i := range nodes {
		mean += nodes[i].chance * nodes[i].score
		if nodes[i].refused && len(nodes) >= minMenuToShun {
			refused++
		}
	}
	sums := make([]slope, len(nodes))
	sums[leaf-m.nodes].taken = 1
	for i := len(nodes) - 1; i >= 0; i-- {
		n, sum := &nodes[i], &sums[i]
		sum.taken -= n.chance
		sum.steady -= curiosity * n.chance * (n.score - mean)
		if refused > 0 {
			sum.steady += shunning * n.chance
			if n.refused {
				sum.steady -= shunning / refused
			}
		}
		if n.parent != noNode {
			sums[n.parent-m.nodes].taken += sum.taken
			sums[n.parent-m.nodes].steady += sum.steady
		}
		if abs(sum.taken)+abs(sum.steady) > leastSlope {
			for _, f := range t.features[n.from:n.to] {
				t.lesson.slopes = append(t.lesson.slopes, slope{f.row, f.value * sum.taken, f.value * sum.steady})
			}
		}
	}
}

// These three do nothing where no lesson is kept.

func (l *Lesson) slopeCount() int {
	if l == nil {
		return 0
	}
	return len(l.slopes)
}

// forget drops the decisions of an answer that was refused.
func (l *Lesson) forget(from int) {
	if l != nil {
		l.slopes = l.slopes[:from]
	}
}

// praise makes the decisions of an answer likelier, if others were refused before it.
func (l *Lesson) praise(from int, afterRefusals bool) {
	for i := from; afterRefusals && i < l.slopeCount(); i++ {
		l.slopes[i].steady += shunning * l.slopes[i].taken
	}
}
