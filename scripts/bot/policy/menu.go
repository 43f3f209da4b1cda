package policy

import (
	"math"

	"github.com/moonhall/moonhall/scripts/shape"
)

// menu is one draw among answers. Its nodes are a tree of parts and stages, and an answer is a leaf, scored
// by all the features on the way to it. It is where its nodes and features start in the thinker's.
type menu struct{ nodes, features int }

type node struct {
	parent int
	// The node is an option of an outline. Without one it passes, or only holds rest.
	outline *shape.Outline
	option  int
	// from and to are its own features.
	from, to int
	// score is learnt. prior gives each part of a menu the same chance, however many options it has.
	score, prior float32
	isLeaf       bool
	// rest is what a leaf leaves to answer.
	rest *rest
	// chance is a leaf's in the latest draw, and refused says that validate has ruled it out.
	chance  float32
	refused bool
}

type rest struct {
	shape   shape.Shape
	outline *shape.Outline
	setting setting
}

const noNode = -1

// maxOptions is how many a menu scores. Of more it takes a sample.
const maxOptions = 2048

func log(n int) float32 { return float32(math.Log(float64(max(1, n)))) }

func (t *thinker) openMenu() menu { return menu{len(t.nodes), len(t.features)} }

// addNode scores a node by the features since from.
func (t *thinker) addNode(n node, from int) int {
	n.from, n.to = from, len(t.features)
	var sum row
	for _, f := range t.features[from:] {
		sum.add(&t.model.rows[f.row], f.value)
	}
	n.score = sum.dot(&t.units)
	if n.parent != noNode {
		n.score += t.nodes[n.parent].score
	}
	t.nodes = append(t.nodes, n)
	return len(t.nodes) - 1
}

// offer adds the answers to a shape below a node, in about so many leaves at most.
func (t *thinker) offer(parent int, s shape.Shape, in setting, leaves int, prior float32) {
	outline := new(s.Outline())
	if outline.Count == 0 || outline.Pick != nil {
		t.addNode(node{parent: parent, isLeaf: true, prior: prior, rest: &rest{s, outline, in}}, len(t.features))
		return
	}
	in.count = outline.Count
	if outline.Sheet.Piece != nil {
		in.sheet = t.sight.newSheet(&outline.Sheet, in.shown)
	} else if outline.Sheet.Width > 0 {
		in.grids = t.sight.gridsFor(&outline.Sheet)
	}
	count := min(outline.Count, max(leaves, 1))
	prior -= log(count)
	for i := range count {
		n := i
		if count < outline.Count {
			n = t.Random.IntN(outline.Count)
		}
		from, option := len(t.features), outline.Option(n)
		next := t.describe(&in, n, &option)
		added := t.addNode(node{parent: parent, outline: outline, option: n, isLeaf: option.Then == nil, prior: prior}, from)
		if option.Then != nil {
			t.offer(added, option.Then, next, leaves/count, prior)
		}
	}
}

// draw returns a leaf of the newest menu, or noNode if all are refused.
func (t *thinker) draw(m menu) int {
	nodes := t.nodes[m.nodes:]
	best, total := float32(-math.MaxFloat32), float32(0)
	for i := range nodes {
		n := &nodes[i]
		n.chance = n.score/t.temperature + n.prior
		if n.isLeaf && !n.refused {
			best = max(best, n.chance)
		}
	}
	for i := range nodes {
		n := &nodes[i]
		if gap := n.chance - best; n.isLeaf && !n.refused && gap > -20 {
			n.chance = float32(math.Exp(float64(gap)))
			total += n.chance
		} else {
			n.chance = 0
		}
	}
	drawn, left := noNode, float32(t.Random.Float())
	for i := range nodes {
		if n := &nodes[i]; n.chance > 0 {
			n.chance /= total
			if left >= 0 {
				drawn, left = m.nodes+i, left-n.chance
			}
		}
	}
	return drawn
}

// answerAt returns the answer of a leaf in wire form, or nil for a pass.
func (t *thinker) answerAt(leaf int) (answer any) {
	if rest := t.nodes[leaf].rest; rest != nil {
		answer = t.complete(rest.shape, rest.outline, rest.setting)
	}
	for i := leaf; i != noNode; i = t.nodes[i].parent {
		if n := &t.nodes[i]; n.outline != nil {
			answer = n.outline.Answer(n.option, answer)
		}
	}
	return answer
}

// closeMenu ends the newest menu with the leaf that was taken.
func (t *thinker) closeMenu(m menu, leaf int) {
	if t.lesson != nil {
		t.noteSlopes(m, leaf)
	}
	t.nodes, t.features = t.nodes[:m.nodes], t.features[:m.features]
}
