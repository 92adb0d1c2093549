package backoff

import (
	"backoffplanner/internal/dist"
)

// Bounds hold for every run in which all attempts fail, whatever the draws and
// however long each attempt takes up to its timeout. They are tight.
type Bounds struct {
	Attempts    int // the most that can run, or Unlimited
	AttemptsMin int // the fewest after which the loop can give up
	// WaitMin and WaitMax total the time slept when attempts fail at once.
	WaitMin, WaitMax float64
	ElapsedMax       float64
	EndedBy          Ending
}

// Ending is what ends a run in which all attempts fail.
type Ending int

// The endings.
const (
	ByCount Ending = iota
	ByLimit
	ByCountOrLimit // depending on the draws and on how long attempts take
	ByCap
	ByNothing
)

// Bounds computes the extremes of a whole run.
func (s *Schedule) Bounds() Bounds {
	last, fewest := s.lastStep(), s.firstStop(s.policy.Timeout)
	b := Bounds{
		Attempts: min(last, s.attempts), AttemptsMin: min(fewest, s.attempts),
		WaitMin: s.shortestSleep(last), WaitMax: s.latestEnd(last, 0), ElapsedMax: s.latestEnd(last, s.policy.Timeout),
	}
	switch {
	case b.AttemptsMin == Unlimited:
		b.EndedBy = ByNothing
	case last <= s.waits || s.attempts == Unlimited:
		b.EndedBy = ByLimit
	case fewest <= s.waits:
		b.EndedBy = ByCountOrLimit
	case s.attempts == s.waits:
		b.EndedBy = ByCap
	}
	return b
}

// latestWake is the latest that wait n can end if it is slept in full.
func (s *Schedule) latestWake(n int, timeout float64) float64 {
	p := &s.policy
	free := s.Total(n).Max + times(n, timeout)
	switch {
	case p.Limit == 0 || n == 0:
		return free
	case p.Stop == CountWaitsOnly:
		return min(free, s.lastAllowed(0, 0)+s.longestWait(n, p.Limit)+times(n, timeout))
	}
	return min(free, s.lastAllowed(n, timeout)+s.longestWait(n, p.Limit))
}

// latestStart is the latest that step k, which some run reaches, can start.
func (s *Schedule) latestStart(k int, timeout float64) float64 {
	p := &s.policy
	wake := s.latestWake(k-1, timeout)
	switch {
	case p.Limit == 0 || p.Stop == CheckThenSleep || p.Stop == CountWaitsOnly:
		return wake
	case p.Stop == Trim:
		return min(wake, p.Limit)
	}
	return min(wake, s.lastAllowed(k-1, timeout))
}

func (s *Schedule) latestFinish(k int, timeout float64) float64 {
	finish := s.latestStart(k, timeout) + s.length(k, timeout)
	if p := &s.policy; p.Limit > 0 && p.Stop == Interrupt {
		return min(finish, p.Limit)
	}
	return finish
}

// latestThrough is the latest that any of steps 1 to k can finish. Under a limit
// that need not be step k: an earlier wait may be longer.
func (s *Schedule) latestThrough(k int, timeout float64) float64 {
	latest := max(s.latestFinish(min(k, s.attempts), timeout), s.latestFinish(k, timeout))
	if s.policy.Limit > 0 && s.policy.checksFirst() {
		stop := s.firstStop(timeout)
		for n := range s.corners(stop-1, k-1) {
			latest = max(latest, s.latestFinish(n+1, timeout))
		}
		latest = max(latest, s.latestFinish(min(stop+1, k), timeout))
	}
	return latest
}

// latestEnd is the longest that a run can take, a wasted last sleep included.
func (s *Schedule) latestEnd(last int, timeout float64) float64 {
	p := &s.policy
	end := s.latestThrough(last, timeout)
	if p.Limit == 0 || p.checksFirst() || p.Stop == LookAhead {
		return end
	}
	stop := s.firstStop(timeout)
	if stop > s.waits {
		return end
	}
	if p.Stop == Interrupt {
		return p.Limit
	}
	for n := range s.corners(stop, last) {
		end = max(end, s.latestWake(n, timeout))
	}
	return max(end, s.latestWake(min(stop+1, last, s.waits), timeout))
}

// shortestSleep is the least time slept when attempts fail at once.
func (s *Schedule) shortestSleep(last int) float64 {
	p := &s.policy
	shortest, stop := s.Total(s.waits).Min, s.firstStop(0)
	if stop > s.waits {
		if p.Limit > 0 && (p.Stop == Trim || endless(stop)) { // or more waits than can be counted
			return min(shortest, p.Limit)
		}
		return shortest
	}
	firstRefused := s.lastAllowed(0, 0) + s.grain()
	switch p.Stop {
	case Interrupt, Trim:
		return min(shortest, p.Limit)
	case CheckThenSleep, CountWaitsOnly:
		return min(shortest, max(firstRefused, s.Total(stop-1).Min))
	case CheckBothSides:
		return min(shortest, max(firstRefused, s.Total(stop).Min))
	case LookAhead:
	}
	for first, end := range s.spans(stop, last) {
		if s.Total(first-1).Min >= shortest {
			break
		}
		// Later steps need less time before them to give up, but cannot have as little.
		turn := firstFrom(first, end, func(k int) bool { return s.Total(k-1).Min >= s.earliestGiveUp(k, firstRefused) })
		for _, k := range [...]int{first, max(first, turn-1), turn} {
			shortest = min(shortest, max(s.Total(k-1).Min, s.earliestGiveUp(k, firstRefused)))
		}
	}
	return shortest
}

// earliestGiveUp is the least time from which wait k can reach refused.
func (s *Schedule) earliestGiveUp(k int, refused float64) float64 {
	earliest := max(0, refused-s.Wait(k).Max)
	reaches := func(t float64) bool { return t+s.longestWait(k, t) >= refused }
	if s.policy.Jitter.Kind == Decorrelated && !reaches(earliest) {
		_, earliest = dist.Bisect(earliest, refused, 0, reaches)
	}
	return earliest
}
