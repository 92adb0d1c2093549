package plan

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
)

// offeredConfidence is what to try when nothing is certain.
const offeredConfidence = 0.99

// Solve is the answer to "what should I set?".
type Solve struct {
	Solution
	Entry *draft.Entry
	Goal  backoff.Goal

	// With no answer: Nearest is the end of the range that comes closest, and
	// Confidence or OtherField is a change of question that has an answer.
	Nearest    *Candidate
	Confidence float64
	OtherField *draft.Entry
}

func newSolve(in *draft.Inputs, pace backoff.Pace) *Solve {
	goal := backoff.Goal{Time: in.Caller.Number(draft.Deadline), Confidence: in.Own.Number(draft.Confidence)}
	if in.Own.Value(draft.Goal).Word == draft.Outage {
		goal.Outlast, goal.Time = true, in.Own.Number(draft.Outage)
	}
	solver := newSolver(&in.Main, in.Own.Value(draft.Find).Word, goal)
	s := &Solve{Solution: solver.solve(pace), Entry: solver.entry, Goal: goal}
	if s.Answer == nil {
		s.findWayOut(in, solver, pace)
	} else if in.FindsAttempts() && !math.IsInf(s.Value, 1) {
		s.Value = backoff.Count(s.Answer.Schedule.Policy().Attempts)
	}
	for _, c := range []*Candidate{s.Answer, s.Neighbour, s.Nearest} {
		if c != nil && goal.Confidence < 1 {
			c.Chance = goal.Chance(c.Schedule, pace)
		}
	}
	return s
}

func (s *Solve) findWayOut(in *draft.Inputs, solver *solver, pace backoff.Pace) {
	if s.Nearest = solver.candidate(solver.Lo); s.Goal.Outlast {
		s.Nearest = solver.candidate(solver.Hi)
	}
	if lower := s.Goal; lower.Confidence > offeredConfidence {
		if lower.Confidence = offeredConfidence; solver.Solve(lower, pace).Found {
			s.Confidence = offeredConfidence
			return
		}
	}
	if in.Unsolved {
		return
	}
	for _, key := range []string{draft.Attempts, draft.Timeout, draft.Initial, draft.Cap, draft.Multiplier} {
		if key = in.Main.KeyFor(key); key != "" && key != s.Entry.Key && newSolver(&in.Main, key, s.Goal).Solve(s.Goal, pace).Found {
			s.OtherField = in.Main.Entry(key)
			return
		}
	}
}
