package backoff

import (
	"math"
	"math/rand/v2"

	"backoffplanner/internal/dist"
)

// sample estimates an outcome from a fixed set of runs.
func (s *Schedule) sample(t trial, pace Pace) outcome {
	const drawBudget, fewestRuns, mostRuns = 1_500_000, 40_000, 200_000
	runs := min(max(drawBudget/max(1, s.lastStep()-1), fewestRuns), mostRuns)
	if t.runs > 0 {
		runs = t.runs
	}
	ends := make([]float64, runs)
	var o outcome
	var spread Spread
	random := spread.Source()
	for i := range ends {
		spread.Seek(i, 0)
		r, failures := s.follow(t, random)
		ends[i] = min(r.Elapsed, 1e300)
		o.mean += r.Elapsed / float64(runs)
		if t.fail > 0 {
			o.calls += expectedCalls(t.fail, r.Attempt) / float64(runs)
		}
		if Above(r.Elapsed, t.horizon) {
			o.late += math.Pow(t.fail, float64(failures)) / float64(runs)
		}
		if i%16 == 0 {
			pace.Report(float64(i) / float64(runs))
		}
	}
	o.time = dist.Mixture{dist.FromSamples(ends)}
	return o
}

// follow takes one run to its end or past the horizon. Long stretches of settled
// waits are crossed in one normal step.
func (s *Schedule) follow(t trial, random Source) (r Run, failures int) {
	const fewestLeapt = 96
	p, settled := &s.policy, s.settledFrom()
	edge := t.horizon
	if p.Limit > 0 {
		edge = min(edge, p.Limit)
	}
	for r = NewRun(); !math.IsInf(r.Elapsed, 1); {
		for ; math.IsInf(edge, 1) && r.Attempt < min(settled, s.attempts); r.Attempt++ { // nothing can stop these
			r.Elapsed += t.took + s.nextWait(&r, random)
		}
		if r.Attempt >= settled {
			if leapt := s.Leap(&r, t.took, r.Elapsed/2+edge/2, fewestLeapt); leapt > 0 {
				noise := math.Sqrt(2*s.chainVariance()*float64(leapt)) * math.Erfinv((2*random()-1)*(1-1e-9))
				r.Elapsed, r.slept = r.Elapsed+noise, r.slept+noise
				continue
			}
		}
		k, finish := r.Attempt, r.Elapsed+t.took
		more := s.Retry(&r, t.took, random)
		if finish > t.horizon && Above(min(finish, r.Elapsed), t.horizon) {
			return r, k - 1
		}
		if !more {
			break
		}
	}
	return r, r.Attempt
}

// settledFrom is the attempt from which waits that depend on each other no longer drift.
func (s *Schedule) settledFrom() int {
	if len(s.blocks) == 0 {
		return Unlimited
	}
	return s.blocks[len(s.blocks)-1].first
}

// chainVariance is what each settled wait adds to the variance of a long total,
// its pull on its neighbours included.
func (s *Schedule) chainVariance() float64 {
	if s.chainSpread > 0 || s.policy.Jitter.Kind != Decorrelated || s.policy.Cap <= s.policy.Initial || s.policy.Initial == 0 {
		return s.chainSpread
	}
	// The chain starts afresh at each visit to the cap, so those cycles are independent.
	const steps = 1 << 19
	random, mean := rand.New(rand.NewPCG(3, 4)).Float64, s.Wait(s.waits).Mean
	r, cycle, squares := Run{Attempt: 2, previous: s.policy.Cap}, 0.0, 0.0
	for range steps {
		wait := s.nextWait(&r, random)
		if cycle += wait - mean; wait == s.policy.Cap {
			squares, cycle = squares+cycle*cycle, 0
		}
	}
	s.chainSpread = (squares + cycle*cycle) / steps
	return s.chainSpread
}
