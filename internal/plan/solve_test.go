package plan_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/draft/drafttest"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

func solve(d draft.Draft) *plan.Solve {
	p := plan.New(d.Read(draft.SolveView), nil)
	p.Complete(nil)
	return p.Solve
}

func TestSolutions(t *testing.T) {
	for link, want := range map[string]struct{ value, applied float64 }{
		"find=initial&attempts=4&deadline=1s":                               {1000.0 / 7, 142.8},
		"find=initial&attempts=4&goal=outage&outage=1s":                     {1000.0 / 7, 142.9},
		"find=initial&attempts=2&jitter=full&deadline=1s&confidence=80":     {1250, 1249},
		"find=lib.total&lib=urllib3&timeout=1s&deadline=1s":                 {0, 0},
		"find=lib.IntervalSeconds&lib=step-functions&goal=outage&outage=1m": {9000, 9000},
		"find=cap&lib=retryablehttp&deadline=9s":                            {3000, 3000},
		"find=initial&attempts=2&limit=10s&deadline=5s":                     {5000, 5000},
	} {
		s := solve(drafttest.Link(t, link))
		if s.Answer == nil || math.Abs(s.Value-want.value) > 2e-4*want.value || math.Abs(s.Answer.Value-want.applied) > 1e-3*want.applied {
			t.Errorf("%s: got %+v, %+v", link, s.Solution, s.Answer)
		}
	}
}

func TestAppliedValuesMeetTheirGoal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drafttest.Edited(t).Edit(draft.ViewKey, string(draft.SolveView))
		in := d.Read(draft.SolveView)
		if len(in.Errors()) > 0 {
			return
		}
		applied := func(c *plan.Candidate) *backoff.Schedule {
			form := d.With(c.Changes()).PolicyForm(draft.Main)
			if len(form.Errors()) > 0 {
				t.Fatalf("%s: %v is refused", d.Link(), c.Changes())
			}
			return backoff.NewSchedule(form.Policy)
		}
		if s := solve(d); s.Answer != nil && !s.Goal.MetBy(applied(s.Answer), nil) {
			t.Fatalf("%s: %v does not meet the goal", d.Link(), s.Answer.Changes())
		}
		verdict := plan.New(in, nil).Verdict
		for _, fix := range verdict.Fixes {
			if applied(fix).Bounds().ElapsedMax > verdict.Deadline*(1+1e-12) {
				t.Fatalf("%s: the fix %v does not fit", d.Link(), fix.Changes())
			}
		}
	})
}
