package backoff

import (
	"math"
	"slices"

	"backoffplanner/internal/dist"
)

// Source gives numbers spread evenly over [0, 1).
type Source func() float64

// Run is one random run of the loop, for simulations.
type Run struct {
	Attempt int     // the latest attempt made, from 1
	Elapsed float64 // when it started, or when the loop gave up

	slept    float64
	previous float64    // the last wait, or under Curve jitter the last position
	sorted   *[]float64 // every wait, under Jitter.Sorted
}

// NewRun is a run at the start of its first attempt.
func NewRun() Run { return Run{Attempt: 1} }

// Retry fails the run's current attempt after took, and moves on to the start
// of the next. It reports false when the loop gives up instead.
func (s *Schedule) Retry(r *Run, took float64, random Source) bool {
	p := &s.policy
	r.Elapsed += took
	if p.Limit > 0 && p.Stop == Interrupt && Above(r.Elapsed, p.Limit) {
		r.Elapsed = p.Limit
		return false
	}
	if r.Attempt > s.waits || p.Limit > 0 && p.stopsBeforeSleep(r) {
		return false
	}
	wait := s.nextWait(r, random)
	if p.Limit > 0 && p.refuses(r.Elapsed+wait) {
		switch p.Stop {
		case LookAhead:
			return false
		case Interrupt:
			r.Elapsed = p.Limit
			return false
		case CheckBothSides:
			r.Elapsed += wait
			return false
		case Trim:
			wait = p.Limit - r.Elapsed
		case CheckThenSleep, CountWaitsOnly:
		}
	}
	r.Elapsed, r.slept = r.Elapsed+wait, r.slept+wait
	if r.Attempt == s.attempts {
		return false
	}
	r.Attempt++
	return true
}

func (p *Policy) stopsBeforeSleep(r *Run) bool {
	if p.Stop == CountWaitsOnly {
		return p.refuses(r.slept)
	}
	return p.refuses(r.Elapsed)
}

func (s *Schedule) nextWait(r *Run, random Source) float64 {
	p, n := &s.policy, r.Attempt
	var wait float64
	switch {
	case p.Jitter.Kind == Decorrelated:
		if n == 1 {
			r.previous = p.Initial
		}
		wait = decorrelate(p.Initial, p.capOrInf(), r.previous, random())
		r.previous = wait
	case p.Jitter.Kind == Curve:
		if wait = s.blocks[len(s.blocks)-1].wait.Max; n <= s.curved {
			position := p.Initial * curveAt(float64(n-1)+random())
			wait, r.previous = min(p.capOrInf(), position-r.previous), position
		}
	case s.sorted:
		if n == 1 {
			waits := make([]float64, s.waits)
			for i := range waits {
				waits[i] = s.drawOf(i + 1).Quantile(random())
			}
			slices.Sort(waits)
			r.sorted = &waits
		}
		wait = (*r.sorted)[n-1]
	default:
		wait = s.drawOf(n).Quantile(random())
	}
	if math.IsNaN(wait) { // an overflow, times 0 or less another
		return math.Inf(1)
	}
	return wait
}

// drawOf is draw(n), remembered where runs ask for it again and again.
func (s *Schedule) drawOf(n int) *dist.Mix {
	const remembered = 2048
	if last := &s.blocks[len(s.blocks)-1]; n >= last.first && !last.gentle && !s.sorted {
		if s.lastDraw == nil {
			s.lastDraw = new(s.draw(float64(last.first)))
		}
		return s.lastDraw
	}
	if n > remembered {
		return new(s.draw(float64(n)))
	}
	for len(s.draws) < n {
		s.draws = append(s.draws, s.draw(float64(len(s.draws)+1)))
	}
	return &s.draws[n-1]
}

// Leap skips failed attempts that each take took, using their mean waits, as far
// as the time until and the limit allow. It does so only if there are at least
// fewest, and returns how many it skipped.
func (s *Schedule) Leap(r *Run, took, until float64, fewest int) int {
	if s.attempts-r.Attempt < fewest || s.sorted {
		return 0
	}
	b := &s.blocks[s.blockOf(r.Attempt)]
	if b.last-r.Attempt < fewest {
		return 0
	}
	wait := b.wait.Mean
	if b.gentle {
		wait *= 2
	}
	fit := (until - r.Elapsed) / (wait + took)
	if p := &s.policy; p.Limit > 0 && p.Stop == CountWaitsOnly {
		fit = min(fit, (p.Limit-r.slept)/wait-1)
	} else if p.Limit > 0 {
		fit = min(fit, (p.Limit-r.Elapsed)/(wait+took)-1)
	}
	if !(fit >= float64(fewest)) {
		return 0
	}
	count := int(min(fit, float64(min(b.last+1, s.attempts)-r.Attempt)))
	slept := float64(count) * wait
	if b.gentle {
		slept = s.Total(r.Attempt-1+count).Mean - s.Total(r.Attempt-1).Mean
	}
	r.Attempt, r.Elapsed, r.slept = r.Attempt+count, r.Elapsed+slept+float64(count)*took, r.slept+slept
	return count
}
