package plan

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Timing is the bounds of one policy against the deadline.
type Timing struct {
	backoff.Bounds
	Schedule *backoff.Schedule
	Policy   backoff.Policy
	WaitMean float64
	// MeanEstimated says that WaitMean comes from sampling.
	MeanEstimated bool
	Deadline      float64 // 0 for none
}

func newTiming(policy backoff.Policy, deadline float64, pace backoff.Pace) *Timing {
	s := backoff.NewSchedule(policy)
	t := &Timing{Bounds: s.Bounds(), Schedule: s, Policy: policy, WaitMean: s.MeanWait(pace), Deadline: deadline}
	t.MeanEstimated = !s.Independent() && t.WaitMean != s.Total(policy.Attempts-1).Mean
	return t
}

// Margin is the deadline less the longest run.
func (t *Timing) Margin() float64 { return margin(t.Deadline, t.ElapsedMax) }

func margin(deadline, elapsed float64) float64 {
	switch {
	case math.IsInf(elapsed, 1):
		return -elapsed
	case backoff.Same(elapsed, deadline):
		return 0
	}
	return units.Difference(deadline, elapsed)
}

// Rows is how many attempts a table lists: all, or the first of an endless run.
func (t *Timing) Rows() int {
	if t.Endless() {
		return backoff.MaxAttempts
	}
	return t.Attempts
}

// Endless reports whether the attempts never run out.
func (t *Timing) Endless() bool { return t.Attempts == backoff.Unlimited }
