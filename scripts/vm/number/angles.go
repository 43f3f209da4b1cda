package number

import (
	"math"
	"math/big"
	"sync"
)

// LargeAngle is the size above which reducing an angle needs big numbers.
const LargeAngle = 1 << 30

var halfPi = wide{math.Pi / 2, 6.123233995736766e-17}

// halfPiRest is the third float of π/2.
const halfPiRest = -1.4973849048591698e-33

// reduce splits a finite x into quarter turns and a rest of at most about π/4.
func reduce(x float64) (rest wide, quarters int) {
	if math.Abs(x) > LargeAngle {
		return reduceLarge(x)
	}
	turns := widen(math.Round(x / halfPi.high))
	rest = widen(x)
	for _, part := range [...]float64{halfPi.high, halfPi.low, halfPiRest} {
		rest = rest.minus(turns.times(widen(part)))
	}
	return rest, int(turns.high)
}

// fixedBits is enough for the largest float to keep its fraction of a turn.
const fixedBits = 1280

// fixedHalfPi is π/2 times 2^fixedBits, from π/2 = 1 + 1/3 + (1·2)/(3·5) + ...
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), fixedBits)
	for n := int64(1); term.Sign() > 0; n++ {
		sum.Add(sum, term)
		term.Quo(term.Mul(term, big.NewInt(n)), big.NewInt(2*n+1))
	}
	return sum
})

func reduceLarge(x float64) (wide, int) {
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	eighth := new(big.Int).Rsh(fixedHalfPi(), 1)
	quarters, remainder := new(big.Int).DivMod(fixed.Add(fixed, eighth), fixedHalfPi(), new(big.Int))
	rest := new(big.Float).SetInt(remainder.Sub(remainder, eighth))
	high, _ := rest.SetMantExp(rest, -fixedBits).Float64()
	low, _ := rest.Sub(rest, big.NewFloat(high)).Float64()
	return wide{high, low}, int(quarters.Bit(1)<<1 | quarters.Bit(0))
}

// sine returns the sine of a small angle plus quarter turns.
func sine(angle wide, quarters int) (result wide) {
	if square := angle.times(angle).negated(); quarters&1 == 0 {
		result = angle.times(series(&inverseFactorials, 1, 2, 23, square))
	} else {
		result = series(&inverseFactorials, 0, 2, 24, square)
	}
	if quarters&2 != 0 {
		return result.negated()
	}
	return result
}

// Sin returns the sine.
func Sin(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Sin(x)
	}
	return sine(reduce(x)).high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters+1).high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Tan(x)
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters).over(sine(rest, quarters+1)).high
}

// angle returns the direction of a point with y ≥ 0, other than the origin.
func angle(y, x wide) wide {
	if x.high < 0 {
		return halfPi.plus(halfPi).minus(angle(y, x.negated()))
	}
	if y.high > x.high {
		return halfPi.minus(angle(x, y))
	}
	slope := y.over(x)
	if slope.high < tiny*tiny {
		return slope
	}
	for range 2 { // halve the angle, so that the series converges quickly
		slope = slope.over(one.plus(one.plus(slope.times(slope)).root()))
	}
	return slope.times(series(&inverses, 1, 2, 35, slope.times(slope).negated())).scaled(2)
}

// Atan2 returns the direction of the point (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x) // exact special cases
	}
	if x > 0 && math.Abs(y/x) < tiny*tiny {
		return y / x
	}
	_, twos := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(widen(math.Abs(y)).scaled(-twos), widen(x).scaled(-twos)).high, y)
}

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns √(1-x²).
func otherLeg(x float64) wide { return exactSum(1, -x).times(exactSum(1, x)).root() }

// Asin returns the inverse sine.
func Asin(x float64) float64 {
	if math.Abs(x) > 1 || math.IsNaN(x) {
		return math.NaN()
	}
	return math.Copysign(angle(widen(math.Abs(x)), otherLeg(x)).high, x)
}

// Acos returns the inverse cosine.
func Acos(x float64) float64 {
	if math.Abs(x) > 1 || math.IsNaN(x) {
		return math.NaN()
	}
	return angle(otherLeg(x), widen(x)).high
}
