package number

import "math"

// wide is a number of about 106 bits: the sum of two floats, the first of which
// is that sum rounded.
//
// Go's own elementary functions give different bits on different processors.
// These use only operations that IEEE 754 defines exactly, and carry enough
// digits that the result is almost always the nearest float, as C's is. Each
// product is converted explicitly, which stops the compiler from fusing it.
type wide struct{ high, low float64 }

func widen(x float64) wide { return wide{high: x} }

// normalized needs high to be the larger.
func normalized(high, low float64) wide {
	sum := high + low
	return wide{sum, low - (sum - high)}
}

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	highs, lows := exactSum(a.high, b.high), exactSum(a.low, b.low)
	sum := normalized(highs.high, highs.low+lows.high)
	return normalized(sum.high, sum.low+lows.low)
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	rest := math.FMA(a.high, b.high, -product)
	return normalized(product, rest+(float64(a.high*b.low)+float64(a.low*b.high)))
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return normalized(quotient, a.minus(b.times(widen(quotient))).high/b.high)
}

func (a wide) root() wide {
	if a.high == 0 {
		return a
	}
	root := widen(math.Sqrt(a.high))
	return normalized(root.high, a.minus(root.times(root)).high/(root.high+root.high))
}

// scaled multiplies by a power of two.
func (a wide) scaled(exponent int) wide {
	return wide{math.Ldexp(a.high, exponent), math.Ldexp(a.low, exponent)}
}

var one = widen(1)

// inverses holds 1/n, and inverseFactorials 1/n!.
var inverses, inverseFactorials = func() (plain, factorial [40]wide) {
	factorial[0] = one
	for n := 1; n < len(plain); n++ {
		plain[n] = one.over(widen(float64(n)))
		factorial[n] = factorial[n-1].times(plain[n])
	}
	return plain, factorial
}()

// series returns c[first] + c[first+step]*x + c[first+2*step]*x^2 and so on, up to c[last].
func series(c *[40]wide, first, step, last int, x wide) wide {
	sum := c[last]
	for n := last - step; n >= first; n -= step {
		sum = sum.times(x).plus(c[n])
	}
	return sum
}
