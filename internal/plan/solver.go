package plan

import (
	"math"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/units"
)

// shortDigits is how many digits a suggested value has, unless it needs more.
const shortDigits = 4

// Candidate is the policy with one field at another value.
type Candidate struct {
	Entry    *draft.Entry
	Value    float64
	Schedule *backoff.Schedule
	Attempts int
	// Worst is the earliest last attempt or the longest run, as the goal asks.
	Worst float64
	// Chance is that of reaching the goal; set when the goal is not for certain.
	Chance float64
}

// Changes puts the value in its field.
func (c *Candidate) Changes() draft.Changes {
	return draft.Changes{c.Entry.Name: c.Entry.Spec.Plain(units.Value{Number: c.Value})}
}

// A solver searches one field. The search's x stands for the value (x − offset) × unit.
type solver struct {
	backoff.Search
	form         *draft.PolicyForm
	entry        *draft.Entry
	goal         backoff.Goal
	unit, offset float64
}

func newSolver(form *draft.PolicyForm, key string, goal backoff.Goal) *solver {
	s := &solver{form: form, entry: form.Entry(key), goal: goal, unit: 1}
	s.Policy = func(x float64) (backoff.Policy, bool) { return form.Vary(key, s.value(x)) }
	spec := s.entry.Spec
	switch spec.Kind {
	case units.KindCount:
		s.Lo, s.Hi, s.Whole = 1, backoff.MaxAttempts, true
		if none, allowed := s.Policy(0); allowed && key != draft.Attempts && none.Attempts == 1 {
			s.offset = 1 // it counts retries, so 0 is worth trying
		}
	case units.KindDuration:
		s.Lo, s.Hi = units.Microsecond, units.MaxDuration
	case units.KindMultiplier:
		s.Lo, s.Hi = 1, backoff.MaxMultiplier
	default:
		s.Lo, s.Hi = 1e-6, 1e6
	}
	if s.Lo = max(s.Lo, spec.Min+s.offset); spec.Max > 0 {
		s.Hi = min(s.Hi, spec.Max+s.offset)
	}
	if name, isParam := strings.CutPrefix(key, draft.LibPrefix); isParam && form.Library.Param(name).Step > 0 {
		s.unit, s.Whole = form.Library.Param(name).Step, true
		s.Lo, s.Hi = math.Ceil(s.Lo/s.unit), math.Floor(s.Hi/s.unit)
	}
	return s
}

func (s *solver) value(x float64) float64 { return (x - s.offset) * s.unit }

// candidate is the policy at x, or nil if x is not allowed.
func (s *solver) candidate(x float64) *Candidate {
	if x < s.Lo || x > s.Hi {
		return nil
	}
	policy, allowed := s.Policy(x)
	if !allowed {
		return nil
	}
	schedule := backoff.NewSchedule(policy)
	return &Candidate{Entry: s.entry, Value: s.value(x), Schedule: schedule, Attempts: schedule.Bounds().Attempts, Worst: s.goal.Worst(schedule)}
}

// Solution is the result of a search, rounded for use.
type Solution struct {
	// Value is unrounded, and +Inf when there is no largest value that fits.
	Value float64
	// Answer meets the goal and is nil if nothing does. Neighbour is one step
	// further and does not; it is nil at the end of the range.
	Answer, Neighbour *Candidate
}

func (s *solver) solve(pace backoff.Pace) Solution {
	found := s.Solve(s.goal, pace)
	switch {
	case !found.Found:
		return Solution{}
	case math.IsInf(found.Value, 1):
		return Solution{Value: found.Value, Answer: s.candidate(s.Hi)}
	}
	exact, step := found.Value, 1.0
	x := exact
	if !s.Whole {
		exact = units.Significant(exact, 12)
		x, step = s.shorten(exact, found.Value, pace)
	}
	if s.goal.Outlast {
		step = -step
	}
	return Solution{s.value(exact), s.candidate(x), s.candidate(units.Tidy(x + step))}
}

// shorten rounds x to few digits in the direction that keeps the goal met, and
// returns the size of the last digit. A value that is known to meet it is the last resort.
func (s *solver) shorten(x, meets float64, pace backoff.Pace) (short, step float64) {
	safely := math.Floor
	if s.goal.Outlast {
		safely = math.Ceil
	}
	digits := shortDigits
	if s.entry.Spec.Kind == units.KindMultiplier && x > 1 { // 1.00042 is all in its last digits
		digits += max(0, -int(math.Floor(math.Log10(x-1)))-1)
	}
	for ; digits < 14; digits++ {
		if short = roundToward(x, digits, safely); short >= s.Lo && short <= s.Hi && s.Met(s.goal, short, pace) {
			return short, lastDigit(x, digits)
		}
	}
	return meets, lastDigit(x, 12)
}

func lastDigit(x float64, digits int) float64 {
	return math.Pow(10, math.Floor(math.Log10(x))+1-float64(digits))
}

// roundToward keeps so many digits of x, with math.Floor or math.Ceil.
func roundToward(x float64, digits int, round func(float64) float64) float64 {
	if x == 0 || math.IsInf(x, 1) {
		return x
	}
	step := lastDigit(x, digits)
	return units.Tidy(round(units.Significant(x/step, 12)) * step)
}
