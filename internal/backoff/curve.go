package backoff

import (
	"math"
	"sync"
)

// curveAt is where Curve jitter puts time t, in units of Initial.
func curveAt(t float64) float64 {
	if t > 100 { // the tanh is 1
		return math.Exp2(t) / 1.4
	}
	return math.Exp2(t) * math.Tanh(2*math.Sqrt(t)) / 1.4
}

const curveNodes = 256

// curveSteps holds curveAt at evenly spread points of [n−1, n], for the n that
// the tanh still bends. Later steps are the last one doubled.
var curveSteps = sync.OnceValue(func() (steps [24][curveNodes]float64) {
	for n := 1; n < len(steps); n++ {
		for i := range curveNodes {
			steps[n][i] = curveAt(float64(n-1) + (float64(i)+0.5)/curveNodes)
		}
	}
	return steps
})

// curveMean is the mean of wait n, cut to ceiling, both in units of Initial.
func curveMean(n int, ceiling float64) float64 {
	steps := curveSteps()
	doublings := max(0, n-len(steps)+1)
	from, to := &steps[n-doublings-1], &steps[n-doublings]
	scaled := math.Ldexp(ceiling, -doublings)
	if scaled <= to[0]-from[curveNodes-1] {
		return ceiling
	}
	sum, under, uncut := 0.0, 0, 0.0
	for _, start := range from {
		for ; under < curveNodes && to[under]-start < scaled; under++ {
			uncut += to[under]
		}
		sum += uncut - float64(under)*start + times(curveNodes-under, scaled)
	}
	return math.Ldexp(sum/(curveNodes*curveNodes), doublings)
}

// addCurve lists the waits of Curve jitter, whose totals are narrower than the
// sums of their bounds.
func (s *Schedule) addCurve() {
	unit, ceiling := s.policy.Initial, s.policy.capOrInf()
	cut := func(gap float64) float64 { return min(ceiling, gap) }
	var total moments
	var before, lo float64            // the previous retry lies in [before, lo] on the curve
	var leastEarly, leastLate float64 // the least totals with it at either end
	var greedy float64                // where the longest run has it
	n := 1
	for ; n <= s.waits && unit > 0; n++ {
		hi := unit * curveAt(float64(n))
		if math.IsInf(hi, 1) || lo > ceiling*(1<<53) { // no float64 draw gives less than the cap
			break
		}
		wait := Range{0, 0, cut(hi - before)}
		wait.Mean = min(wait.Max, unit*curveMean(n, ceiling/unit))
		// The total is concave in each position, so its least is at the ends. Its
		// greatest takes as much as the cap allows and moves no further.
		leastEarly, leastLate = min(leastEarly+cut(lo-before), leastLate), min(leastEarly+wait.Max, leastLate+cut(hi-lo))
		next := min(max(greedy+ceiling, lo), hi)
		total = moments{Range: Range{leastEarly, total.Mean + wait.Mean, total.Max + cut(next-greedy)}, widest: wait.Max}
		s.blocks = append(s.blocks, block{first: n, last: n, wait: moments{Range: wait}, total: total})
		before, lo, greedy = lo, hi, next
	}
	if s.curved = n - 1; unit == 0 {
		ceiling = 0
	}
	if n <= s.waits {
		s.add(block{first: n, last: s.waits, wait: moments{Range: Range{ceiling, ceiling, ceiling}}})
	}
}
