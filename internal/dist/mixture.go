package dist

import "math"

// Mixture is a distribution in disjoint parts whose masses add up to 1.
type Mixture []Dist

// MassBefore is the probability before the cut.
func (m Mixture) MassBefore(c Cut) float64 {
	mass := 0.0
	for i := range m {
		mass += m[i].MassBefore(c)
	}
	return min(max(mass, 0), 1)
}

// Mean is the expected time.
func (m Mixture) Mean() float64 {
	moment, mass := 0.0, 0.0
	for i := range m {
		moment, mass = moment+m[i].Moment(), mass+m[i].Mass()
	}
	return moment / mass
}

// Quantile is the least time by which a share p of the probability has come.
func (m Mixture) Quantile(p float64) float64 {
	if m.MassBefore(Through(0)) >= p {
		return 0
	}
	_, first := Bisect(0, math.MaxFloat64, 0, func(x float64) bool { return m.MassBefore(Through(x)) >= p-1e-9 })
	return first * (1 + slack)
}

// Bisect finds where holds turns true between lo, where it is false, and hi,
// where it is true. Both are non-negative. It halves the run of float64 values
// between them, so any scale takes at most 64 steps, and stops at the relative
// precision asked for.
func Bisect(lo, hi, precision float64, holds func(float64) bool) (lastFalse, firstTrue float64) {
	for hi-lo > precision*hi {
		mid := math.Float64frombits((math.Float64bits(lo) + math.Float64bits(hi)) / 2)
		if mid == lo {
			break
		}
		if holds(mid) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return lo, hi
}
