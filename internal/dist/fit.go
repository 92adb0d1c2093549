package dist

import (
	"math"
	"slices"
)

const (
	// fitTolerance bounds a piece's fourth difference, as a share of the mass.
	// The quartic's own error is about a tenth of that at a kink and far less elsewhere.
	fitTolerance = 1e-5
	// negligible is the probability that may be dropped from a tail.
	negligible = 1e-10
)

// fit approximates f, which rises from 0 at the least knot to mass at the
// greatest. It halves each piece until a quartic fits, so a feature is found
// however narrow it is. Knots at f's kinks only save work.
func fit(f func(float64) float64, mass float64, knots ...float64) curve {
	slices.Sort(knots)
	knots = slices.Compact(knots)
	if len(knots) == 1 { // too narrow for a float64 to tell its ends apart
		knots = append(knots, math.Nextafter(knots[0], math.Inf(1)))
	}
	fitter := fitter{f: f, mass: mass, tolerance: fitTolerance * math.Max(mass, 1e-3), pieces: make([]piece, 0, 48)}
	left := 0.0
	for i, hi := range knots[1:] {
		lo, right := knots[i], mass
		if i < len(knots)-2 {
			right = f(hi)
		}
		fitter.cover(lo, hi, left, f(lo+(hi-lo)/2), right)
		left = right
	}
	return newCurve(fitter.pieces, mass)
}

type fitter struct {
	f               func(float64) float64
	mass, tolerance float64
	pieces          []piece
}

// cover fits [lo, hi], given f at its ends and middle.
func (t *fitter) cover(lo, hi, y0, y2, y4 float64) {
	if y4 < negligible*t.mass && len(t.pieces) == 0 || y0 > (1-negligible)*t.mass && len(t.pieces) > 0 {
		return
	}
	quarter := (hi - lo) / 4
	y1, y3 := t.f(lo+quarter), t.f(hi-quarter)
	third, fourth := y4-2*y3+2*y1-y0, y0-4*y1+6*y2-4*y3+y4
	// A shape that is symmetric about its middle has no fourth difference.
	rough := math.Abs(fourth) > t.tolerance || math.Abs(third) > 200*t.tolerance
	if rough && quarter > math.Abs(hi)*noise {
		t.cover(lo, lo+2*quarter, y0, y1, y2)
		t.cover(lo+2*quarter, hi, y2, y3, y4)
		return
	}
	c3, c4 := third/12, fourth/24
	t.pieces = append(t.pieces, piece{
		lo: lo, hi: hi, origin: lo + 2*quarter, unit: math.Max(quarter, math.SmallestNonzeroFloat64),
		c: [5]float64{y2, (y3-y1)/2 - c3, (y3+y1)/2 - y2 - c4, c3, c4},
	})
}
