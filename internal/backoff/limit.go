package backoff

import "math"

// A step is an attempt or, when the cap ends the loop, the instant after the
// wasted sleep. There are waits+1 of them.

// length is how long step k can take.
func (s *Schedule) length(k int, timeout float64) float64 {
	if k > s.attempts {
		return 0
	}
	return timeout
}

// checksFirst reports whether the limit is tested only before the sleep, so
// that an attempt follows every sleep.
func (p *Policy) checksFirst() bool {
	return p.Stop == CheckThenSleep || p.Stop == Trim || p.Stop == CountWaitsOnly
}

// refuses reports whether the limit ends the loop when tested at time t.
func (p *Policy) refuses(t float64) bool {
	switch {
	case p.Limit == 0:
		return false
	case p.checksFirst() || p.LimitExclusive:
		return !Above(p.Limit, t)
	}
	return Above(t, p.Limit)
}

// firstRefusal is the first step after which the limit ends a run whose waits
// are picked by pick, or the last step.
func (s *Schedule) firstRefusal(timeout float64, pick func(Range) float64) int {
	p := &s.policy
	if p.Limit == 0 {
		return s.waits + 1
	}
	if p.Stop == CountWaitsOnly {
		timeout = 0
	}
	k := firstFrom(1, s.waits+1, func(k int) bool {
		if p.checksFirst() {
			return p.refuses(pick(s.Total(k-1)) + times(k, timeout))
		}
		return p.refuses(pick(s.Total(k)) + times(k, timeout))
	})
	if endless(k) {
		return Unlimited
	}
	return k
}

// lastStep is the last step that any run reaches.
func (s *Schedule) lastStep() int { return s.firstRefusal(0, func(r Range) float64 { return r.Min }) }

// firstStop is the first step at which some run ends.
func (s *Schedule) firstStop(timeout float64) int {
	return s.firstRefusal(timeout, func(r Range) float64 { return r.Max })
}

// lastAllowed is the latest time that the limit lets pass after so many
// attempts. Whole-number waits cannot land just anywhere.
func (s *Schedule) lastAllowed(attempts int, timeout float64) float64 {
	p := &s.policy
	step := s.grain()
	if step == 0 {
		return p.Limit
	}
	slept := math.Floor(p.Limit/step+1e-9) * step
	if p.refuses(slept) {
		slept -= step
	}
	return min(p.Limit, slept+times(attempts, timeout))
}

// grain is the step of which every wait is a multiple, or 0.
func (s *Schedule) grain() float64 {
	if s.policy.RetryAfter > 0 {
		return 0
	}
	return s.policy.Quantum
}
