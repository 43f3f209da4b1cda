package sim

import (
	"cmp"
	"maps"
	"slices"
)

// tally adds up trials.
type tally struct {
	games, endless, replayed, undos int
	problems                        []*Problem
	tables                          map[int]*tableCount
	labels, levels                  labelCounts
	choices                         choiceCounts
	moves, seconds                  []float64
}

type tableCount struct {
	games, draws, losses, shared int
	wins                         []float64
}

// labelCount counts each game once, however many seats had the label: three
// wolves who win together are one piece of evidence, not three.
type labelCount struct {
	games int
	wins  float64
}

type labelCounts map[string]*labelCount

func (c labelCounts) add(holders map[string][]int, winners []int) {
	for label, seats := range holders {
		if c[label] == nil {
			c[label] = &labelCount{}
		}
		c[label].games++
		c[label].wins += shareWon(seats, winners)
	}
}

// rates lists the best first.
func (c labelCounts) rates() []Rate {
	rates := []Rate{}
	for label, count := range c {
		rate := rateOf(count.wins, count.games)
		rate.Label = label
		rates = append(rates, rate)
	}
	slices.SortFunc(rates, func(a, b Rate) int { return cmp.Or(cmp.Compare(b.Rate, a.Rate), cmp.Compare(a.Label, b.Label)) })
	return rates
}

func newTally() *tally {
	return &tally{problems: []*Problem{}, tables: map[int]*tableCount{}, labels: labelCounts{}, levels: labelCounts{}, choices: choiceCounts{}}
}

func (t *tally) add(result trial) {
	t.games++
	if result.problem != nil {
		t.addProblem(result.problem)
		return
	}
	if result.abandoned {
		return
	}
	if result.replayed {
		t.replayed, t.undos = t.replayed+1, t.undos+result.undos
	}
	t.moves, t.seconds = append(t.moves, float64(result.moves)), append(t.seconds, result.seconds)
	if t.tables[result.players] == nil {
		t.tables[result.players] = &tableCount{wins: make([]float64, result.players)}
	}
	table := t.tables[result.players]
	table.games++
	switch {
	case len(result.winners) > 1:
		table.shared++
	case len(result.winners) == 1:
	case result.lost:
		table.losses++
	default:
		table.draws++
	}
	for _, seat := range result.winners {
		table.wins[seat-1]++
	}
	t.labels.add(result.labels, result.winners)
	t.levels.add(result.levels, result.winners)
	t.choices.add(result)
}

func (t *tally) addProblem(p *Problem) {
	p.Games = 1
	if p.Kind == NeverEnds {
		t.endless++
	}
	index := slices.IndexFunc(t.problems, func(other *Problem) bool { return other.Kind == p.Kind && other.cause == p.cause })
	if index < 0 {
		t.problems = append(t.problems, p)
		return
	}
	known := t.problems[index]
	known.Games++
	if p.Steps < known.Steps {
		p.Games, t.problems[index] = known.Games, p
	}
}

func (t *tally) report() *Report {
	report := &Report{
		Games: t.games, Finished: len(t.moves), Replayed: t.replayed, Undos: t.undos, Problems: t.problems, Tables: []Table{},
		Labels: t.labels.rates(), Levels: t.levels.rates(), Moves: spreadOf(t.moves), Seconds: spreadOf(t.seconds),
		Choices: t.choices.summarize(),
	}
	report.RareChoices = len(t.choices) - len(report.Choices)
	seats := 0
	for players := range t.tables {
		seats += players
	}
	for _, players := range slices.Sorted(maps.Keys(t.tables)) {
		report.Tables = append(report.Tables, t.tables[players].summarize(falseAlarms/float64(seats)))
	}
	return report
}

// falseAlarms is the most that a run of a fair game risks of marking any seat
// as biased. It is shared among the seats, or a run with sixty would mark three.
const falseAlarms = 0.01

func (c *tableCount) summarize(risk float64) Table {
	table := Table{Players: len(c.wins), Games: c.games, Draws: c.draws, Losses: c.losses, Shared: c.shared}
	for _, wins := range c.wins {
		table.Even += wins
	}
	table.Even /= float64(c.games * len(c.wins))
	for i, wins := range c.wins {
		rate := rateOf(wins, c.games)
		rate.Seat = i + 1
		if atMost, atLeast := binomialTails(int(wins), c.games, table.Even); atLeast < risk/2 {
			rate.Bias = Advantage
		} else if atMost < risk/2 {
			rate.Bias = Disadvantage
		}
		table.Seats = append(table.Seats, rate)
	}
	return table
}
