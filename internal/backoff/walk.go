package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// negligible is the probability that a walk may leave unaccounted for.
const negligible = 1e-9

// A walker carries the distribution of the start time from one attempt to the
// next, and collects the runs that end on the way.
type walker struct {
	*Schedule
	trial
	pace  Pace
	exits []exit
}

// An exit is the runs that end at one step.
type exit struct {
	time     dist.Dist
	attempts int
	failures int // the attempts that had to fail for the run to get this far in time
}

func (s *Schedule) walk(t trial, pace Pace) outcome {
	w := walker{Schedule: s, trial: t, pace: pace}
	if !w.run() {
		return outcome{mean: math.Inf(1), calls: expectedCalls(t.fail, s.attempts)}
	}
	var o outcome
	for _, e := range w.exits {
		mass := e.time.Mass()
		o.time = append(o.time, e.time)
		o.late += math.Pow(t.fail, float64(e.failures)) * (mass - e.time.MassBefore(dist.Through(t.horizon)))
		o.calls += mass * expectedCalls(t.fail, e.attempts)
	}
	o.mean = o.time.Mean()
	return o
}

// sumOf is the distribution of waits 1 to n together, for independent waits.
func (s *Schedule) sumOf(n int, pace Pace) dist.Dist {
	var terms []dist.Term
	if s.policy.WaitsFirst {
		terms = append(terms, dist.Term{Mix: s.draw(0), Count: 1})
	}
	for i := 0; i < len(s.blocks) && s.blocks[i].first <= n; i++ {
		b := &s.blocks[i]
		for at, count := range b.samples(min(n, b.last)) {
			terms = append(terms, dist.Term{Mix: s.draw(at), Count: count})
		}
	}
	return dist.Sum(terms, func() { pace.Report(0) })
}

// likely is the range in which step k all but surely starts if nothing stops the run.
func (w *walker) likely(k int) (from, to float64) {
	m, attempts := w.moments(k-1), times(k-1, w.took)
	from, to = m.Min, m.Max
	if reach := dist.Reach(math.Sqrt(m.variance), m.widest); !math.IsInf(reach, 1) {
		from, to = max(from, m.Mean-reach), min(to, m.Mean+reach)
	}
	return from + attempts, to + attempts
}

// limitAt is the limit in elapsed time once so many attempts have been made.
func (w *walker) limitAt(attempts int) float64 {
	p := &w.policy
	switch {
	case p.Limit == 0:
		return math.Inf(1)
	case p.Stop == CountWaitsOnly:
		return p.Limit + times(attempts, w.took)
	}
	return p.Limit
}

// edge is the start time up to which step k is sure to be reached and followed.
func (w *walker) edge(k int) float64 { return min(w.horizon, w.limitAt(k-1)) }

// run walks every run to its end, and reports false if some have none.
func (w *walker) run() bool {
	final := w.waits + 1
	k := firstFrom(2, final+1, func(k int) bool { _, to := w.likely(k); return !Above(w.edge(k), to) }) - 1
	if _, to := w.likely(k + 1); math.IsInf(to, 1) && k < final && math.IsInf(w.edge(k), 1) {
		return false
	}
	beyond := firstFrom(k, final+1, func(k int) bool { from, _ := w.likely(k); return from > w.edge(k) })
	if k < final && w.settled(k, beyond) {
		return w.finishSettled(1, k)
	}
	start := w.startOf(k)
	for first := k; start.Mass() > negligible; k++ {
		if k < beyond && k < final && k > first && w.settled(k, beyond) {
			return w.finishSettled(start.Mass(), k)
		}
		start = w.step(start, k)
		w.pace.Report(min(1, float64(k-first)/float64(beyond-first+1)))
	}
	return true
}

func (w *walker) startOf(k int) dist.Dist {
	sum := w.sumOf(k-1, w.pace)
	return sum.Shifted(times(k-1, w.took))
}

// limitCut divides the times that the limit lets pass from those it refuses.
func (w *walker) limitCut(attempts int) dist.Cut {
	if p := &w.policy; p.checksFirst() || p.LimitExclusive {
		return dist.Before(w.limitAt(attempts))
	}
	return dist.Through(w.limitAt(attempts))
}

func (w *walker) leave(time dist.Dist, k, failures int) {
	if time.Mass() > 0 {
		w.exits = append(w.exits, exit{time, min(k, w.attempts), min(failures, w.attempts)})
	}
}

// step takes the runs that start step k to the start of the next. It follows Retry.
func (w *walker) step(start dist.Dist, k int) dist.Dist {
	p := &w.policy
	finish := start.Shifted(w.length(k, w.took))
	var ended dist.Dist
	if p.Limit > 0 && p.Stop == Interrupt {
		finish, ended = finish.Split(dist.Through(p.Limit))
		w.leave(dist.At(p.Limit, ended.Mass()), k, k-1)
	}
	finish, ended = finish.Split(dist.Through(w.horizon))
	w.leave(ended, k, k-1)
	if k > w.waits {
		w.leave(finish, k, k)
		return dist.Dist{}
	}
	cut := w.limitCut(k)
	finish, ended = finish.Split(cut)
	w.leave(ended, k, k)

	wait := w.draw(float64(k))
	if wait.Max() > 1e300 {
		wait = wait.AtMost(1e300)
	}
	woken := finish.Plus(&wait)
	next, refused := woken.Split(cut)
	switch {
	case p.Limit == 0 || p.Stop == CheckThenSleep || p.Stop == CountWaitsOnly:
		return woken
	case p.Stop == LookAhead:
		w.leave(finish.Passing(&wait, cut), k, k)
	case p.Stop == Interrupt:
		w.leave(dist.At(p.Limit, refused.Mass()), k, k)
	case p.Stop == CheckBothSides:
		w.leave(refused, k, k)
	case p.Stop == Trim:
		w.leave(dist.At(p.Limit+w.length(k+1, w.took), refused.Mass()), k+1, k)
	}
	return next
}

// settled reports whether the runs that start step k are so spread out that
// they meet the edge at an even phase, so that the steps there need no walking.
func (w *walker) settled(k, beyond int) bool {
	stride := w.Wait(k).Max + w.took
	deviation := math.Sqrt(w.moments(k - 1).variance)
	if deviation >= 250*stride {
		return true
	}
	b := &w.blocks[w.blockOf(k)]
	unchanging := !b.gentle && beyond < min(b.last, w.attempts)
	countIsMoot := math.Pow(w.fail, float64(k)) < 1e-7 && (w.policy.Stop != CountWaitsOnly || w.took == 0)
	return deviation > 2*stride && unchanging && countIsMoot && w.grain() < stride/1000
}

// finishSettled ends the walk for the runs still alive at step k.
func (w *walker) finishSettled(alive float64, k int) bool {
	final := w.waits + 1
	if from, _ := w.likely(final); from <= w.edge(final) {
		start := w.startOf(final)
		reached, _ := start.Split(dist.Through(w.edge(final)))
		alive -= reached.Mass()
		w.step(reached, final)
	}
	k = firstFrom(k, w.waits, func(k int) bool { return w.Total(k).Mean+times(k, w.took) > w.edge(k) })
	if endless(k) {
		return alive < 1e-6
	}
	settledFrom, edge := len(w.exits), w.edge(k)
	stride := max(w.Wait(k).Max+w.took, edge*1e-10)
	start := w.step(dist.Flat(edge-stride, edge), k)
	_, start = start.Split(dist.Through(w.edge(k + 1))) // the others are still part of the even flow
	for start.Mass() > negligible {
		k++
		start = w.step(start, k)
	}
	mass := 0.0
	for _, e := range w.exits[settledFrom:] {
		mass += e.time.Mass()
	}
	if mass == 0 { // the waits have faded to nothing
		w.leave(dist.At(math.Nextafter(edge*(1+1e-11), math.Inf(1)), alive), k, k)
		return true
	}
	for i := settledFrom; i < len(w.exits); i++ {
		w.exits[i].time = w.exits[i].time.Scaled(max(alive, 0) / mass)
	}
	return true
}
