package backoff

import (
	"math"
	"sort"

	"backoffplanner/internal/dist"
)

// Goal is what a solved policy has to do.
type Goal struct {
	Outlast    bool // outlast an outage of Time, rather than fit a deadline of Time
	Time       float64
	Confidence float64 // the least chance of doing so; 1 is for certain
}

// Chance is the chance that s reaches the goal's time.
func (g Goal) Chance(s *Schedule, pace Pace) float64 {
	if g.Outlast {
		return s.OutlastChance(g.Time, pace)
	}
	return 1 - s.MissChance(g.Time, func() dist.Mixture { return s.TotalTime(pace) })
}

// Worst is the time that decides whether s is certain to reach the goal: its
// earliest last attempt, or its longest run.
func (g Goal) Worst(s *Schedule) float64 {
	if g.Outlast {
		earliest, _ := s.LastStart()
		return earliest
	}
	return s.latestEnd(s.lastStep(), s.policy.Timeout)
}

// MetBy reports whether s reaches the goal with the confidence asked for.
func (g Goal) MetBy(s *Schedule, pace Pace) bool {
	switch {
	case g.Confidence == 1 && g.Outlast:
		return !Above(g.Time, g.Worst(s))
	case g.Confidence == 1:
		return !Above(g.Worst(s), g.Time)
	}
	if met, obvious := g.obvious(s, pace); obvious {
		return met
	}
	return g.Chance(s, pace) >= g.Confidence-1e-9
}

// obvious settles the goal from mean and variance alone (Cantelli's inequality)
// when it is far from close.
func (g Goal) obvious(s *Schedule, pace Pace) (met, obvious bool) {
	if s.policy.Limit > 0 || s.waits == s.attempts || math.IsInf(s.Total(s.waits).Mean, 1) {
		return false, false
	}
	if !s.Independent() {
		return g.obviousFromFewRuns(s, pace)
	}
	m := s.moments(s.waits)
	lead := m.Mean - g.Time
	if !g.Outlast {
		lead = -lead - times(s.attempts, s.policy.Timeout)
	}
	against := m.variance / (m.variance + lead*lead) // the most chance on the far side of the goal
	if m.variance == 0 || math.IsNaN(against) {
		return false, false
	}
	return lead > 0, lead > 0 && 1-against > g.Confidence || lead < 0 && against < g.Confidence
}

// obviousFromFewRuns does the same with small samples, for waits that depend on each other.
func (g Goal) obviousFromFewRuns(s *Schedule, pace Pace) (met, obvious bool) {
	for _, runs := range [...]int{400, 4000} {
		slept := s.sample(trial{horizon: math.Inf(1), runs: runs}, pace).time
		chance := 1 - slept.MassBefore(dist.Before(g.Time))
		if !g.Outlast {
			chance = slept.MassBefore(dist.Through(g.Time - times(s.attempts, s.policy.Timeout)))
		}
		if n := float64(runs); math.Abs(chance-g.Confidence) > 4*math.Sqrt(g.Confidence*(1-g.Confidence)/n)+2/n {
			return chance > g.Confidence, true
		}
	}
	return false, false
}

// Search is the setting to solve for.
type Search struct {
	Lo, Hi float64 // Lo is above 0
	Whole  bool
	// Policy is the policy with the setting at x, or false if x is not allowed.
	Policy func(x float64) (Policy, bool)
}

// Solution is the result of a search.
type Solution struct {
	Found bool
	// Value is the largest that fits a deadline, or +Inf if there is no largest;
	// or it is the smallest that outlasts an outage.
	Value float64
}

// Met reports whether the policy with the setting at x is allowed and meets the goal.
func (q Search) Met(g Goal, x float64, pace Pace) bool {
	p, allowed := q.Policy(x)
	return allowed && g.MetBy(NewSchedule(p), pace)
}

// Solve scans upward and then bisects. Under a limit, a larger value can fail
// where a smaller one passed and then pass again by never retrying, so the
// answer is the edge of the first range of values that pass.
func (q Search) Solve(g Goal, pace Pace) Solution {
	var below float64 // the last value scanned
	found := false
	for x, ratio := q.Lo, 4.0; ; x = q.next(x, ratio) {
		p, allowed := q.Policy(x)
		if allowed && (p.Limit > 0 || p.CapEnds) {
			if ratio = 1.25; g.Confidence == 1 {
				ratio = 1.05
			}
		}
		stage := pace.Part(int(50*math.Log(x/q.Lo)/math.Log(2*q.Hi/q.Lo)), 100)
		stage.Report(0)
		met := allowed && g.MetBy(NewSchedule(p), stage)
		switch {
		case met && g.Outlast && x == q.Lo:
			return Solution{true, x}
		case met && g.Outlast, !met && found:
			return Solution{true, q.edge(g, below, x, pace.Part(1, 2))}
		case x == q.Hi:
			return Solution{met, math.Inf(1)}
		}
		below, found = x, found || met
	}
}

func (q Search) next(x, ratio float64) float64 {
	if q.Whole {
		return min(math.Ceil(x*ratio), q.Hi)
	}
	return min(x*ratio, q.Hi)
}

// edge finds the last value that passes, between two that differ in that.
func (q Search) edge(g Goal, lo, hi float64, pace Pace) float64 {
	beyond := func(x float64) bool {
		pace.Report(0)
		return q.Met(g, x, pace) == g.Outlast
	}
	switch {
	case q.Whole:
		hi = lo + 1 + float64(sort.Search(int(hi-lo)-1, func(i int) bool { return beyond(lo + 1 + float64(i)) }))
		lo = hi - 1
	case g.Confidence == 1:
		lo, hi = dist.Bisect(lo, hi, 0, beyond)
	default:
		lo, hi = dist.Bisect(lo, hi, 1e-4, beyond)
	}
	if g.Outlast {
		return hi
	}
	return lo
}
