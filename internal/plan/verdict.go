package plan

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
)

// Verdict is how the longest run stands against the deadline.
type Verdict struct {
	Kind                      backoff.Verdict
	Elapsed, Deadline, Margin float64
	// Crossing is the first attempt that can finish after the deadline, or 0.
	Crossing int
	// RoomForTimeout is the longest timeout that would fit, for WaitsOnly.
	RoomForTimeout float64
	// Fixes are single changes that would fit, for Exceeds.
	Fixes []*Candidate
}

func newVerdict(t *Timing) Verdict {
	v := Verdict{Kind: backoff.Judge(t.ElapsedMax, t.Deadline, t.Policy.Timeout > 0), Elapsed: t.ElapsedMax, Deadline: t.Deadline, Margin: t.Margin()}
	switch v.Kind {
	case backoff.WaitsOnly:
		v.RoomForTimeout = roomForTimeout(t)
	case backoff.Exceeds:
		v.Crossing = t.Schedule.FirstCrossing(t.Deadline)
	case backoff.NoDeadline, backoff.Fits:
	}
	return v
}

func roomForTimeout(t *Timing) float64 {
	return roundToward(t.Schedule.LongestTimeout(t.Deadline), shortDigits, math.Floor)
}

// fixes tries fewer attempts, and a shorter timeout.
func fixes(t *Timing, form *draft.PolicyForm, pace backoff.Pace) []*Candidate {
	var found []*Candidate
	goal := backoff.Goal{Time: t.Deadline, Confidence: 1}
	if key := form.KeyFor(draft.Attempts); key != "" {
		if fix := newSolver(form, key, goal).solve(pace).Answer; fix != nil && fix.Attempts < t.Attempts {
			found = append(found, fix)
		}
	}
	if room := roomForTimeout(t); room >= 1 && room < t.Policy.Timeout {
		if fix := newSolver(form, draft.Timeout, goal).candidate(room); fix != nil {
			found = append(found, fix)
		}
	}
	return found
}

func stackVerdict(stack *backoff.Stack, deadline float64) Verdict {
	elapsed := stack.Layers[0].Elapsed
	timed := !backoff.Above(stack.HungElapsed, elapsed)
	return Verdict{Kind: backoff.Judge(elapsed, deadline, timed), Elapsed: elapsed, Deadline: deadline, Margin: margin(deadline, elapsed)}
}
