package sim

import (
	"math"
	"slices"
)

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.959964

func rateOf(wins float64, games int) Rate {
	rate := wins / float64(games)
	low, high := wilson(rate, float64(games), z95)
	return Rate{Games: games, Rate: rate, Low: low, High: high}
}

// wilson is an interval of z standard deviations round a rate in n trials. It holds up near 0 and 1.
func wilson(rate, n, z float64) (low, high float64) {
	scale := 1 + z*z/n
	center := (rate + z*z/(2*n)) / scale
	margin := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / scale
	return max(0, min(rate, center-margin)), min(1, max(rate, center+margin))
}

// binomialTails returns the chances of at most and of at least so many wins.
// They are exact, since an approximation cries wolf in a short run.
func binomialTails(wins, games int, chance float64) (atMost, atLeast float64) {
	if chance <= 0 || chance >= 1 {
		return 1, 1
	}
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	for k := 0; k <= games; k++ {
		ways := logFactorial(games) - logFactorial(k) - logFactorial(games-k)
		exactly := math.Exp(ways + float64(k)*math.Log(chance) + float64(games-k)*math.Log1p(-chance))
		if k <= wins {
			atMost += exactly
		}
		if k >= wins {
			atLeast += exactly
		}
	}
	return atMost, atLeast
}

const maxBins = 30

func spreadOf(values []float64) Spread {
	if len(values) == 0 {
		return Spread{Histogram: []Bin{}}
	}
	slices.Sort(values)
	rank := func(share float64) float64 { return values[int(math.Ceil(share*float64(len(values))))-1] }
	spread := Spread{Min: values[0], Median: rank(0.5), P95: rank(0.95), Max: rank(1)}
	width := binWidth(spread.Max - spread.Min)
	first := int(spread.Min) / width
	for bin := first; bin <= int(spread.Max)/width; bin++ {
		spread.Histogram = append(spread.Histogram, Bin{From: bin * width, To: (bin + 1) * width})
	}
	for _, value := range values {
		spread.Mean += value
		spread.Histogram[int(value)/width-first].Games++
	}
	spread.Mean /= float64(len(values))
	return spread
}

// binWidth returns the least round width that covers a span in maxBins.
func binWidth(span float64) int {
	for power := 1; ; power *= 10 {
		for _, width := range []int{power, 2 * power, 5 * power} {
			if span < float64(width*(maxBins-1)) {
				return width
			}
		}
	}
}
