package backoff

import (
	"math"
	"sort"

	"backoffplanner/internal/dist"
)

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
