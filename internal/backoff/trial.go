package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// A trial is a question put to all the runs in which every attempt fails.
type trial struct {
	took float64 // how long each attempt takes
	// horizon, if above 0, is the time after which runs are no longer followed.
	horizon float64
	// fail weighs each run by the chance that its attempts do all fail.
	fail float64
	// runs, if above 0, is the size of a rough sample.
	runs int
}

// An outcome answers a trial.
type outcome struct {
	time  dist.Mixture // when runs end; nil if some never do
	mean  float64      // of time
	late  float64      // the weighted chance of passing the horizon
	calls float64      // the expected attempts when a success ends the run
}

// try computes the outcome where waits are independent, and else estimates it.
func (s *Schedule) try(t trial, pace Pace) outcome {
	if t.horizon == 0 {
		t.horizon = math.Inf(1)
	}
	if s.Independent() {
		return s.walk(t, pace)
	}
	return s.sample(t, pace)
}

// expectedCalls is the mean number of attempts made out of so many.
func expectedCalls(fail float64, attempts int) float64 {
	if fail == 1 {
		return Count(attempts)
	}
	return -math.Expm1(float64(attempts)*math.Log(fail)) / (1 - fail)
}
