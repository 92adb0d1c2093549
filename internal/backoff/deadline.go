package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// Verdict is how a policy stands against the caller's deadline.
type Verdict int

// The verdicts.
const (
	NoDeadline Verdict = iota
	Fits
	WaitsOnly // the waits fit, but with no timeout one hung call would not
	Exceeds
)

// Judge compares the longest run with a deadline; 0 means none. Equal is not above.
func Judge(elapsedMax, deadline float64, timed bool) Verdict {
	switch {
	case deadline == 0:
		return NoDeadline
	case Above(elapsedMax, deadline):
		return Exceeds
	case timed:
		return Fits
	}
	return WaitsOnly
}

// FirstCrossing is the first attempt that can finish after the deadline, or 0
// if none can, though a last sleep still might.
func (s *Schedule) FirstCrossing(deadline float64) int {
	last := min(s.lastStep(), s.attempts)
	k := firstFrom(1, last+1, func(k int) bool { return Above(s.latestThrough(k, s.policy.Timeout), deadline) })
	if k > last || endless(k) {
		return 0
	}
	return k
}

// LongestTimeout is the longest timeout per attempt that fits the deadline: 0
// if none does, and +Inf if the loop's own limit holds any.
func (s *Schedule) LongestTimeout(deadline float64) float64 {
	last := s.lastStep()
	if s.policy.Limit == 0 {
		return max(0, deadline-s.latestEnd(last, 0)) / Count(s.attempts)
	}
	exceeds := func(timeout float64) bool { return s.latestEnd(last, timeout) > deadline }
	if !exceeds(2 * deadline) {
		return math.Inf(1)
	}
	longest, _ := dist.Bisect(0, 2*deadline, 0, exceeds)
	if !Above(deadline+longest, deadline) {
		return 0
	}
	return longest
}
