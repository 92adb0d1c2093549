// Package plan works out a draft's answers, as numbers. The page, the report
// and the CSV all read the same plan.
package plan

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
)

// Plan is the answers of one view.
type Plan struct {
	Inputs *draft.Inputs
	// Main is nil only when a blank field was solved for and has no solution.
	Main *Timing
	// Verdict is on the main policy or, in the layers view, on all layers together.
	Verdict Verdict
	Stack   *backoff.Stack // in the layers view, given an inner layer

	// That of the view is set by Complete, unless it has nothing to work on.
	Odds    *Odds
	Solve   *Solve
	Config  *Config
	Load    *Load
	Compare *Compare
}

// New works out what every view shows. The inputs must have no errors.
func New(in *draft.Inputs, pace backoff.Pace) *Plan {
	p := &Plan{Inputs: in}
	policy, deadline := in.Main.Policy, in.Caller.Number(draft.Deadline)
	if in.Unsolved {
		if p.Solve = newSolve(in, pace); p.Solve.Answer == nil {
			return p
		}
		policy = p.Solve.Answer.Schedule.Policy()
	}
	p.Main = newTiming(policy, deadline, pace)
	if in.View == draft.LayersView && len(in.Others) > 0 {
		policies := []backoff.Policy{policy}
		for _, inner := range in.Others {
			policies = append(policies, inner.Policy)
		}
		stack := backoff.NewStack(policies)
		p.Stack, p.Verdict = &stack, stackVerdict(&stack, deadline)
	} else {
		p.Verdict = newVerdict(p.Main)
		if p.Verdict.Kind == backoff.Exceeds && !in.Unsolved {
			p.Verdict.Fixes = fixes(p.Main, &in.Main, pace)
		}
	}
	return p
}

// Complete works out the view's own answer, which can take long.
func (p *Plan) Complete(pace backoff.Pace) {
	switch in := p.Inputs; in.View {
	case draft.OddsView:
		p.Odds = newOdds(p.Main, in.Own, pace)
	case draft.SolveView:
		if p.Solve == nil {
			p.Solve = newSolve(in, pace)
		}
	case draft.ConfigView:
		p.Config = newConfig(in, p.Main, pace)
	case draft.LoadView:
		p.Load = newLoad(in, p.Main.Schedule, pace)
	case draft.CompareView:
		if len(in.Others) > 0 {
			p.Compare = newCompare(in, p.Main, pace)
		}
	case draft.ScheduleView, draft.LayersView:
	}
}

// All completes a plan for each view that the draft has inputs for, and lists
// the errors that keep it from the others.
func All(d draft.Draft, pace backoff.Pace) (plans []*Plan, wrong []*draft.Entry) {
	views := draft.Views()
	for i, option := range views {
		if view := draft.View(option.Value); d.Uses(view) {
			in := d.Read(view)
			if errors := in.Errors(); len(errors) > 0 {
				wrong = append(wrong, errors...)
				continue
			}
			p := New(in, pace.Part(2*i, 2*len(views)))
			p.Complete(pace.Part(2*i+1, 2*len(views)))
			plans = append(plans, p)
		}
	}
	return plans, wrong
}
