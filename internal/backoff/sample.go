package backoff

import (
	"math"
	"slices"

	"backoffplanner/internal/dist"
)

// sample estimates an outcome from a fixed set of runs.
func (s *Schedule) sample(t trial, pace Pace) outcome {
	const drawBudget, fewestRuns, mostRuns = 1_500_000, 40_000, 200_000
	runs := min(max(drawBudget/max(1, s.lastStep()-1), fewestRuns), mostRuns)
	if t.runs > 0 {
		runs = t.runs
	}
	if p := &s.policy; p.Jitter.Kind == Decorrelated && p.Limit == 0 && t == (trial{horizon: math.Inf(1), runs: t.runs}) {
		return outcome{time: dist.Mixture{dist.FromSamples(s.sampleTotals(runs, pace))}, mean: s.Total(s.waits).Mean}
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

// fewestLeapt is how many settled waits it takes for their sum to count as nearly normal.
const fewestLeapt = 96

// sampleTotals adds up decorrelated waits that nothing stops. It takes all runs
// one wait at a time, which is several times as fast as following each.
func (s *Schedule) sampleTotals(runs int, pace Pace) []float64 {
	initial, ceiling, drawn := s.policy.Initial, min(s.policy.capOrInf(), 1e290), s.waits
	nearlySettled := firstFrom(1, drawn, func(n int) bool { return s.Wait(n).Mean >= 0.99*s.Wait(s.waits).Mean })
	if drawn-nearlySettled >= max(fewestLeapt, 6*nearlySettled) { // a chain that settles slowly also forgets slowly
		drawn = nearlySettled
	}
	totals, waits := make([]float64, runs), slices.Repeat([]float64{initial}, runs)
	for n := range drawn {
		d := dimensionOf(n + 1)
		for i, previous := range waits {
			wait := decorrelate(initial, ceiling, previous, d.at(uint64(i)))
			waits[i], totals[i] = wait, totals[i]+wait
		}
		pace.Report(float64(n) / float64(drawn))
	}
	if leapt := float64(s.waits - drawn); leapt > 0 {
		d, mean, chain := dimensionOf(0), s.Total(s.waits).Mean-s.Total(drawn).Mean, s.chain()
		for i := range totals {
			totals[i] += max(0, mean+chain.noise(leapt, d.at(uint64(i))))
		}
	}
	return totals
}

// follow takes one run to its end or past the horizon. Long stretches of settled
// waits are crossed in one normal step.
func (s *Schedule) follow(t trial, random Source) (r Run, failures int) {
	p, settled := &s.policy, s.settledFrom()
	edge := t.horizon
	if p.Limit > 0 {
		edge = min(edge, p.Limit)
	}
	for r = NewRun(); !math.IsInf(r.Elapsed, 1); {
		if r.Attempt >= settled {
			if leapt := s.Leap(&r, t.took, r.Elapsed/2+edge/2, fewestLeapt); leapt > 0 {
				noise := s.chain().noise(float64(leapt), random())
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
