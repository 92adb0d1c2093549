package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// Range is the least, expected and greatest value of a random time.
type Range struct{ Min, Mean, Max float64 }

// grown is g(n). A fractional n lies on the curve between two waits.
func (s *Schedule) grown(n float64) float64 {
	p := &s.policy
	switch p.Growth {
	case Linear:
		return p.Initial * n
	case List:
		return p.Waits[int(min(n, float64(len(p.Waits))))-1]
	case Quartic:
		square := (n - 1) * (n - 1)
		return p.Initial + square*square*1000
	case Exponential:
	}
	from, steps := p.Initial, n-1
	if cut := len(s.cutSteps); cut > 0 && n >= 1 {
		if n <= float64(cut) {
			return s.cutSteps[int(n)-1]
		}
		if from, steps = s.cutSteps[cut-1], n-float64(cut); math.Floor(from*p.Multiplier/p.Quantum)*p.Quantum == from {
			return from
		}
	}
	const faded = 1e-20 // a shrinking wait counts as 0 from here on
	factor := math.Pow(p.Multiplier, steps)
	if from == 0 || factor < faded {
		return 0
	}
	return from * factor
}

// cutEachStep lists g(n) under RoundEachStep, for as long as the rounding shows.
func cutEachStep(p *Policy, waits int) []float64 {
	steps := []float64{p.Initial}
	for g := p.Initial; len(steps) < min(waits, MaxAttempts) && g < p.Quantum*Unlimited; {
		next := math.Floor(g*p.Multiplier/p.Quantum) * p.Quantum
		if next == g || next > g && p.Clamp != ClampAfter && g > p.capOrInf() {
			break
		}
		steps, g = append(steps, next), next
	}
	return steps
}

func (p *Policy) capOrInf() float64 {
	if p.Cap > 0 {
		return p.Cap
	}
	return math.Inf(1)
}

// hinted reports whether the server's hint replaces every wait.
func (p *Policy) hinted() bool { return p.RetryAfter > 0 && p.RetryAfterSlack == 0 }

// draw is the distribution of wait n under Uniform jitter.
func (s *Schedule) draw(n float64) dist.Mix {
	p := &s.policy
	if p.hinted() && n > 0 {
		return dist.Point(p.RetryAfter)
	}
	wait := p.drawAround(s.grown(n), n)
	switch {
	case p.RetryAfter > 0:
		return wait.RaisedToward(p.RetryAfter, p.RetryAfterSlack)
	case p.Quantum > 0 && p.Rounding == RoundNearest:
		return wait.Floored(p.Quantum, p.Quantum/2)
	case p.Quantum > 0:
		return wait.Floored(p.Quantum, 0)
	}
	return wait
}

func (p *Policy) drawAround(g, n float64) dist.Mix {
	ceiling := p.capOrInf()
	if n == 1 {
		switch p.First {
		case FirstZero:
			return dist.Point(0)
		case FirstExact:
			return dist.Point(g)
		case FirstUncapped:
			ceiling = math.Inf(1)
		case FirstNormal:
		}
	}
	hold := func(x float64) float64 { return max(p.Floor, min(ceiling, x)) }
	switch p.Clamp {
	case ClampAfter:
		wait := dist.Uniform(p.jitterRange(g, n))
		if wait.Max() > ceiling {
			wait = wait.AtMost(ceiling)
		}
		if wait.Min() < p.Floor {
			wait = wait.AtLeast(p.Floor)
		}
		return wait
	case ClampRange:
		lo, hi := p.jitterRange(hold(g), n)
		return dist.Uniform(hold(lo), hold(hi))
	case ClampSnap:
		if Above(g, ceiling) {
			return dist.Point(ceiling)
		}
	case ClampBefore:
	}
	return dist.Uniform(p.jitterRange(hold(g), n))
}

func (p *Policy) jitterRange(d, n float64) (lo, hi float64) {
	j := &p.Jitter
	if math.IsInf(d, 1) {
		if j.Below >= 1 {
			return 0, d
		}
		return d, d
	}
	base := d
	if j.Stepped && p.Initial > 0 {
		base = math.Floor(d/p.Initial) * p.Initial
	}
	return max(0, d-j.Below*base), d + j.Above*base + j.Extra + j.ExtraPerRetry*n
}

// Above reports whether a is greater than b by more than rounding error, so
// that 0.1 + 0.2 is not above 0.3.
func Above(a, b float64) bool { return a > b*(1+1e-13) }

// Same reports whether a and b differ by no more than rounding error.
func Same(a, b float64) bool { return !Above(a, b) && !Above(b, a) }
