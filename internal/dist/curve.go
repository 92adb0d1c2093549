package dist

import (
	"math"
	"slices"
)

// A curve is a rising function in polynomial pieces: 0 before the first piece
// and mass after the last.
type curve struct {
	pieces []piece
	mass   float64
}

// A piece covers [lo, hi] with a quartic in t = (x − origin)/unit.
type piece struct {
	lo, hi       float64
	origin, unit float64
	c            [5]float64
	areaBefore   float64 // the curve's integral up to lo
}

func (p *piece) at(x float64) float64 {
	t := (x - p.origin) / p.unit
	return p.c[0] + t*(p.c[1]+t*(p.c[2]+t*(p.c[3]+t*p.c[4])))
}

// area integrates the piece over [a, b]. The differences of powers are divided
// out, so that a very narrow window loses no precision.
func (p *piece) area(a, b float64) float64 {
	s, t := (a-p.origin)/p.unit, (b-p.origin)/p.unit
	h1 := s + t
	h2 := s*h1 + t*t
	h3 := s*h2 + t*t*t
	h4 := s*h3 + t*t*t*t
	return (b - a) * (p.c[0] + p.c[1]*h1*0.5 + p.c[2]*h2*(1.0/3) + p.c[3]*h3*0.25 + p.c[4]*h4*0.2)
}

func newCurve(pieces []piece, mass float64) curve {
	if len(pieces) == 0 || mass <= 0 {
		return curve{}
	}
	area := 0.0
	for i := range pieces {
		p := &pieces[i]
		p.areaBefore = area
		area += p.area(p.lo, p.hi)
	}
	return curve{pieces, mass}
}

func (c *curve) empty() bool { return len(c.pieces) == 0 }
func (c *curve) lo() float64 { return c.pieces[0].lo }
func (c *curve) hi() float64 { return c.pieces[len(c.pieces)-1].hi }

// find returns the index of the piece that holds x, or of the nearest.
func (c *curve) find(x float64) int {
	lo, hi := 0, len(c.pieces)-1
	for lo < hi {
		if mid := (lo + hi) >> 1; c.pieces[mid].hi <= x {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

func (c *curve) at(x float64) float64 {
	switch {
	case c.empty() || x <= c.lo():
		return 0
	case x >= c.hi():
		return c.mass
	}
	return c.pieces[c.find(x)].at(x)
}

// average is the curve's mean height over [a, b].
func (c *curve) average(a, b float64) float64 {
	if a >= b {
		return c.at(a)
	}
	lo, hi := c.lo(), c.hi()
	switch {
	case b <= lo:
		return 0
	case a >= hi:
		return c.mass
	}
	width, area := b-a, 0.0
	if b > hi {
		area, b = (b-hi)*c.mass, hi
	}
	if a < lo {
		a = lo
	}
	i, j := c.find(a), c.find(b)
	first, last := &c.pieces[i], &c.pieces[j]
	if i == j {
		return (area + first.area(a, b)) / width
	}
	area += first.area(a, first.hi) + last.area(last.lo, b)
	if j-i > 8 {
		return (area + (last.areaBefore - c.pieces[i+1].areaBefore)) / width
	}
	for k := i + 1; k < j; k++ { // few pieces may be narrow ones, lost in areaBefore
		p := &c.pieces[k]
		area += p.area(p.lo, p.hi)
	}
	return area / width
}

// moment is the integral of x against the curve's rise.
func (c *curve) moment() float64 {
	if c.empty() {
		return 0
	}
	return c.hi()*c.mass - c.average(c.lo(), c.hi())*(c.hi()-c.lo())
}

// moved shifts the curve right by dx and scales its height.
func (c *curve) moved(dx, scale float64) curve {
	pieces := slices.Clone(c.pieces)
	for i := range pieces {
		p := &pieces[i]
		p.lo, p.hi, p.origin = p.lo+dx, p.hi+dx, p.origin+dx
		for k := range p.c {
			p.c[k] *= scale
		}
	}
	return newCurve(pieces, c.mass*scale)
}

// split returns the rise up to x and the rise after it.
func (c *curve) split(x float64) (left, right curve) {
	switch {
	case c.empty() || x >= c.hi():
		return *c, curve{}
	case x <= c.lo():
		return curve{}, *c
	}
	i, height := c.find(x), math.Min(math.Max(c.at(x), 0), c.mass)
	before, after := slices.Clone(c.pieces[:i+1]), slices.Clone(c.pieces[i:])
	before[i].hi, after[0].lo = x, x
	for k := range after {
		after[k].c[0] -= height
	}
	return newCurve(before, height), newCurve(after, c.mass-height)
}
