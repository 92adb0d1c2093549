package dist

import (
	"math"
	"slices"
	"sort"
)

// Dist is the distribution of a non-negative time, or a part of one: its mass
// may be below 1. Atoms are held exactly, the rest to about 1e-6. The zero value
// has no mass. A Dist is never changed in place.
type Dist struct {
	atoms  []atom // ascending
	smooth curve
	// With a step, the time is always origin plus a multiple of step, and the
	// smooth part stands for atoms too many to list.
	step, origin float64
}

type atom struct{ x, p float64 }

// slack is the relative distance within which two times count as equal.
const slack = 1e-12

// At is the time that is x with probability mass.
func At(x, mass float64) Dist {
	if mass <= 0 {
		return Dist{}
	}
	return Dist{atoms: []atom{{x, mass}}}
}

// FromCDF is the time within [lo, hi] that is at most x with chance cdf(x).
func FromCDF(lo, hi float64, cdf func(x float64) float64) Dist {
	return Dist{smooth: fit(cdf, 1, lo, hi)}
}

// Flat is the time spread evenly over [lo, hi].
func Flat(lo, hi float64) Dist {
	return FromCDF(lo, hi, func(x float64) float64 { return (x - lo) / (hi - lo) })
}

// Mass is the total probability.
func (d *Dist) Mass() float64 { return d.cumulative(math.Inf(1)) }

// Moment is the mean times the mass.
func (d *Dist) Moment() float64 {
	moment := d.smooth.moment()
	for _, a := range d.atoms {
		moment += a.x * a.p
	}
	return moment
}

func (d *Dist) cumulative(x float64) float64 {
	sum := d.smooth.at(x)
	for _, a := range d.atoms {
		if a.x > x {
			break
		}
		sum += a.p
	}
	return sum
}

// Cut is a time at which a Dist is divided into what comes before and after.
type Cut struct {
	at   float64
	side float64
}

// Through is the cut that counts x itself as before.
func Through(x float64) Cut { return Cut{x, 1} }

// Before is the cut that counts x itself as after.
func Before(x float64) Cut { return Cut{x, -1} }

// place moves a cut clear of any atom, so that rounding cannot decide a tie.
func (d *Dist) place(c Cut) float64 {
	x := c.at*(1+c.side*slack) + c.side*math.SmallestNonzeroFloat64
	if d.step > 0 && !math.IsInf(x, 0) {
		return d.origin + (math.Floor((x-d.origin)/d.step)+0.5)*d.step
	}
	return x
}

// MassBefore is the probability before the cut.
func (d *Dist) MassBefore(c Cut) float64 { return d.cumulative(d.place(c)) }

// Split divides d at the cut.
func (d *Dist) Split(c Cut) (before, after Dist) {
	x := d.place(c)
	before, after = *d, *d
	i := sort.Search(len(d.atoms), func(i int) bool { return d.atoms[i].x > x })
	before.atoms, after.atoms = d.atoms[:i], d.atoms[i:]
	before.smooth, after.smooth = d.smooth.split(x)
	return before, after
}

// Shifted is the time plus dx.
func (d *Dist) Shifted(dx float64) Dist { return d.moved(dx, 1) }

// Scaled has every probability multiplied by factor.
func (d *Dist) Scaled(factor float64) Dist { return d.moved(0, factor) }

func (d *Dist) moved(dx, factor float64) Dist {
	if dx == 0 && factor == 1 {
		return *d
	}
	atoms := slices.Clone(d.atoms)
	for i, a := range atoms {
		atoms[i] = atom{a.x + dx, a.p * factor}
	}
	return Dist{atoms, d.smooth.moved(dx, factor), d.step, d.origin + dx}
}

// Landmarks lists times at which the probability may be at its densest: the
// heavier atoms, and points spread over the smooth part.
func (d *Dist) Landmarks() []float64 {
	var times []float64
	for _, a := range d.atoms {
		if a.p > 0.005 {
			times = append(times, a.x)
		}
	}
	var steepest, slope float64
	for i := range d.smooth.pieces {
		p := &d.smooth.pieces[i]
		if rise := p.at(p.hi) - p.at(p.lo); rise > 1e-3 && rise > slope*(p.hi-p.lo) {
			steepest, slope = p.lo/2+p.hi/2, rise/(p.hi-p.lo)
		}
	}
	if slope > 0 {
		lo, hi := d.smooth.lo(), d.smooth.hi()
		for _, share := range [...]float64{0.02, 0.3, 0.5, 0.7, 0.98} {
			times = append(times, lo+share*(hi-lo))
		}
		times = append(times, steepest)
	}
	return times
}
