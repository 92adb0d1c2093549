package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// Retries tells when a client's retries come when every attempt fails at once.
type Retries struct {
	s *Schedule
	// early has the start of each early retry if no limit stops the run. Later
	// ones are sums of so many waits that they are taken to be normal.
	early []dist.Dist
	// overrun has the last retry of the runs in which it starts at or after the limit.
	overrun dist.Mixture
}

// Retries computes the times of retries, or estimates them if waits are not independent.
func (s *Schedule) Retries(pace Pace) *Retries {
	const mostEarly = 64
	if p := s.policy; p.WaitsFirst { // time runs from the first failure
		p.WaitsFirst = false
		s = NewSchedule(p)
	}
	s = s.untilLastStart()
	r := &Retries{s: s}
	count := firstFrom(1, min(s.lastStep(), mostEarly+1), func(n int) bool { return s.Total(n).Max > 1e300 }) - 1
	if s.Independent() {
		start := dist.At(0, 1)
		for n := 1; n <= count; n++ {
			start = start.Plus(s.drawOf(n))
			r.early = append(r.early, start)
			pace.Report(float64(n) / float64(count))
		}
	} else {
		r.early = s.sampleStarts(count, pace)
	}
	if s.policy.checksFirst() && s.limited(0) && !s.neverEnds(0) {
		for _, part := range s.try(trial{}, pace).time {
			_, late := part.Split(dist.Before(s.policy.Limit))
			r.overrun = append(r.overrun, late)
		}
	}
	return r
}

func (s *Schedule) sampleStarts(count int, pace Pace) []dist.Dist {
	const runs = 20_000
	var spread Spread
	random := spread.Source()
	all, times := make([]Run, runs), make([]float64, runs)
	starts := make([]dist.Dist, count)
	for n := range starts {
		for i := range all {
			spread.Seek(i, n)
			all[i].Attempt = n + 1
			times[i] += s.nextWait(&all[i], random)
			if i%1024 == 0 {
				pace.Report(float64(n) / float64(count))
			}
		}
		starts[n] = dist.FromSamples(times)
	}
	return starts
}

// Before is the expected number of retries that start before t.
func (r *Retries) Before(t float64) float64 {
	p := &r.s.policy
	cut := dist.Before(t)
	count := r.overrun.MassBefore(cut)
	inclusive := false
	if p.Limit > 0 && Above(t, p.Limit) {
		t, inclusive = p.Limit, !p.refuses(p.Limit)
		if cut = dist.Before(t); inclusive {
			cut = dist.Through(t)
		}
	}
	for i := range r.early {
		count += r.early[i].MassBefore(cut)
	}
	return count + r.lateBefore(t, inclusive)
}

func (r *Retries) lateBefore(t float64, inclusive bool) float64 {
	s, first := r.s, len(r.early)+1
	if first > s.waits {
		return 0
	}
	// deviations is how far t lies beyond the mean start of retry n.
	deviations := func(n int) float64 {
		m := s.moments(n)
		if !s.Independent() {
			m.variance = s.chain().variance * float64(n)
		}
		switch {
		case Above(m.Min, t):
		case m.variance > 0 && !math.IsInf(m.variance, 1):
			return (t - m.Mean) / math.Sqrt(m.variance)
		case Above(t, m.Mean) || inclusive && !Above(m.Mean, t):
			return math.Inf(1)
		}
		return math.Inf(-1)
	}
	const certain, samples = 4.5, 16
	from := firstFrom(first, s.waits+1, func(n int) bool { return deviations(n) < certain })
	to := firstFrom(from, s.waits+1, func(n int) bool { return deviations(n) < -certain })
	count := Count(from - first)
	stride := (to-from)/samples | 1
	for n := from; n < to; n += stride {
		width := min(stride, to-n)
		count += float64(width) * math.Erfc(-deviations(n+width/2)/math.Sqrt2) / 2
	}
	return count
}

// Landmarks lists times near which retries may be at their densest.
func (r *Retries) Landmarks() []float64 {
	var times []float64
	for _, parts := range [][]dist.Dist{r.early, r.overrun[:min(len(r.overrun), 64)]} {
		for i := range parts {
			times = append(times, parts[i].Landmarks()...)
		}
	}
	// Later retries are densest where the waits are shortest.
	densest, last := 0, r.s.lastStep()-1
	for n := range r.s.corners(len(r.early)+1, last) {
		if densest == 0 || r.s.Wait(n).Mean < r.s.Wait(densest).Mean {
			densest = n
		}
	}
	if densest > 0 {
		b := &r.s.blocks[r.s.blockOf(densest)]
		for _, n := range [...]int{densest, min(b.last, last, densest+MaxAttempts/2), last} {
			times = append(times, r.s.Total(n).Mean)
		}
	}
	return times
}
