package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/number"
)

const (
	radiansPerDegree = float64(math.Pi) / 180
	// seriesCost is the work of a function that package number sums a series for.
	seriesCost = 30
)

func mathLibrary() []entry {
	remainder := builtin(mathRemainder)
	return []entry{
		{"abs", unary(math.Abs, 0)},
		{"acos", unary(number.Acos, 2*seriesCost)},
		{"asin", unary(number.Asin, 2*seriesCost)},
		{"atan", unary(number.Atan, 2*seriesCost)},
		{"atan2", builtin(mathAtan2)},
		{"ceil", unary(math.Ceil, 0)},
		{"cos", periodic(number.Cos)},
		{"cosh", unary(number.Cosh, seriesCost)},
		{"deg", unary(func(x float64) float64 { return x / radiansPerDegree }, 0)},
		{"exp", unary(number.Exp, seriesCost)},
		{"floor", unary(math.Floor, 0)},
		{"fmod", remainder},
		{"frexp", builtin(mathFrexp)},
		{"huge", lua.LNumber(math.Inf(1))},
		{"ldexp", builtin(func(t *luaThread) int { return t.push(box(math.Ldexp(t.checkNumber(1), t.checkInt(2)))) })},
		{"log", unary(number.Log, seriesCost)},
		{"log10", unary(number.Log10, seriesCost)},
		{"max", extreme(func(x, best float64) bool { return x > best })},
		{"min", extreme(func(x, best float64) bool { return x < best })},
		{"mod", remainder},
		{"modf", builtin(mathModf)},
		{"pi", lua.LNumber(math.Pi)},
		{"pow", builtin(func(t *luaThread) int { return t.push(box(t.pow(t.checkNumber(1), t.checkNumber(2)))) })},
		{"rad", unary(func(x float64) float64 { return x * radiansPerDegree }, 0)},
		{"random", builtin(mathRandom)},
		{"randomseed", builtin(mathRandomSeed)},
		{"sin", periodic(number.Sin)},
		{"sinh", unary(number.Sinh, seriesCost)},
		{"sqrt", unary(math.Sqrt, 0)},
		{"tan", periodic(number.Tan)},
		{"tanh", unary(number.Tanh, seriesCost)},
	}
}

func unary(fn func(float64) float64, cost int) *lua.LFunction {
	return builtin(func(t *luaThread) int {
		t.budget -= cost
		return t.push(box(fn(t.checkNumber(1))))
	})
}

func periodic(fn func(float64) float64) *lua.LFunction {
	return builtin(func(t *luaThread) int {
		x := t.checkNumber(1)
		t.budget -= seriesCost
		if math.Abs(x) > number.LargeAngle {
			t.budget -= 10 * seriesCost
		}
		return t.push(box(fn(x)))
	})
}

func extreme(beats func(x, best float64) bool) *lua.LFunction {
	return builtin(func(t *luaThread) int {
		best := t.checkNumber(1)
		for n := 2; n <= t.L.GetTop(); n++ {
			if x := t.checkNumber(n); beats(x, best) {
				best = x
			}
		}
		return t.push(box(best))
	})
}

func (s *Sandbox) pow(x, y float64) float64 {
	s.budget -= 4
	if y != math.Trunc(y) || math.Abs(y) > number.SmallPower {
		s.budget -= 2 * seriesCost
	}
	return number.Pow(x, y)
}

func mathAtan2(t *luaThread) int {
	t.budget -= 2 * seriesCost
	return t.push(box(number.Atan2(t.checkNumber(1), t.checkNumber(2))))
}

func mathRemainder(t *luaThread) int {
	x, y := t.checkNumber(1), t.checkNumber(2)
	// math.Mod takes a round for each bit of the quotient.
	_, above := math.Frexp(x)
	_, below := math.Frexp(y)
	t.budget -= max(above-below, 0) / 2
	return t.push(box(math.Mod(x, y)))
}

func mathFrexp(t *luaThread) int {
	fraction, exponent := math.Frexp(t.checkNumber(1))
	return t.push(box(fraction), boxInt(exponent))
}

func mathModf(t *luaThread) int {
	x := t.checkNumber(1)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return t.push(box(whole), box(fraction))
}

func mathRandom(t *luaThread) int {
	low, count := 1, t.L.GetTop()
	switch count {
	case 0:
		return t.push(box(t.config.Random.Float()))
	case 1:
	case 2:
		low = t.checkInt(1)
	default:
		t.fail("wrong number of arguments")
	}
	high := t.checkInt(count)
	if low > high {
		t.failArgument(count, "interval is empty")
	}
	roll := t.config.Random.roll(low, high)
	if roll < low || roll > high {
		t.fail("the stacked roll %d is not from %d to %d", roll, low, high)
	}
	return t.push(boxInt(roll))
}

func mathRandomSeed(t *luaThread) int {
	t.charge(slowCallCost / 4)
	t.config.Random.restart(t.checkInt(1))
	return 0
}
