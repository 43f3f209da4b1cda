package number

import "math"

var (
	ln2  = wide{math.Ln2, 2.3190468138462996e-17}
	ln10 = logarithm(10)
)

const (
	// SmallPower is the largest whole exponent that Pow handles by multiplying.
	SmallPower = 64
	// beyondRange is past the logarithm of any float.
	beyondRange = 800
	// tiny is the size under which sin, sinh and their like round to their argument.
	tiny = 1e-9
)

// exponential returns e^x as a number near 1 and a power of two.
func exponential(x wide) (wide, int) {
	twos := math.Round(x.high / math.Ln2)
	rest := x.minus(ln2.times(widen(twos)))
	return series(&inverseFactorials, 0, 1, 19, rest), int(twos)
}

func exp(x wide) float64 {
	fraction, twos := exponential(x)
	return math.Ldexp(fraction.high, twos)
}

// logarithm needs a positive, finite x.
func logarithm(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = fraction+fraction, twos-1
	}
	z := widen(fraction - 1).over(exactSum(fraction, 1))
	half := z.times(series(&inverses, 1, 2, 35, z.times(z)))
	return half.plus(half).plus(ln2.times(widen(float64(twos))))
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Exp returns e^x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(widen(min(max(x, -beyondRange), beyondRange)))
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return logarithm(x).high
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return logarithm(x).over(ln10).high
}

// Pow is Lua's ^ operator.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case x == 0 || y == 0 || x == 1 || !finite(x) || !finite(y) || x < 0 && !whole:
		return math.Pow(x, y) // exact special cases
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(size, y)
	case whole && math.Abs(y) <= SmallPower && size > 0x1p-14 && size < 0x1p14:
		return wholePower(size, int(y))
	default:
		ln := logarithm(size)
		if estimate := float64(ln.high * y); math.Abs(estimate) > beyondRange || estimate == 0 {
			return Exp(estimate)
		}
		return exp(ln.times(widen(y)))
	}
}

func wholePower(x float64, n int) float64 {
	power, square := one, widen(x)
	for bits := max(n, -n); bits > 0; bits >>= 1 {
		if bits&1 != 0 {
			power = power.times(square)
		}
		square = square.times(square)
	}
	if n < 0 {
		return one.over(power).high
	}
	return power.high
}

// hyperbolic returns e^|x| - e^-|x| and e^|x| + e^-|x|, both over 2^twos.
func hyperbolic(x float64) (difference, sum wide, twos int) {
	rising, twos := exponential(widen(min(math.Abs(x), beyondRange)))
	falling := one.over(rising).scaled(-2 * twos)
	return rising.minus(falling), rising.plus(falling), twos
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	if math.Abs(x) < tiny || math.IsNaN(x) {
		return x
	}
	difference, _, twos := hyperbolic(x)
	return math.Copysign(math.Ldexp(difference.high, twos-1), x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	_, sum, twos := hyperbolic(x)
	return math.Ldexp(sum.high, twos-1)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if math.Abs(x) < tiny || math.IsNaN(x) {
		return x
	}
	difference, sum, _ := hyperbolic(x)
	return math.Copysign(difference.over(sum).high, x)
}
