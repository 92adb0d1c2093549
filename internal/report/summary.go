package report

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// Summary is what every view shows.
type Summary struct {
	Verdict Verdict
	// Scope says what the figures cover, where that is less than the verdict does.
	Scope   string
	Figures []Figure
	Notes   []Note
}

// Summarize needs only what plan.New works out.
func Summarize(p *plan.Plan) Summary {
	s := Summary{Verdict: newVerdict(p), Notes: inputNotes(p.Inputs)}
	if p.Main == nil {
		return s
	}
	if p.Stack != nil {
		s.Scope = "The outermost layer on its own:"
	}
	s.Figures, s.Notes = figures(p.Main), append(policyNotes(p.Main, &p.Inputs.Main), s.Notes...)
	if caller := p.Inputs.Caller; caller.Has(draft.Rate) {
		rate, calls := caller.Number(draft.Rate), 0.0
		if rate > 0 {
			calls = rate * backoff.Count(p.Main.Attempts)
		}
		s.Figures = append(s.Figures, Figure{
			"Calls from 1 s of requests", countCell(calls).named("rps-max").with("from " + units.Count(rate) + "; a bound on volume, not a peak"),
		})
	}
	return s
}

func figures(t *plan.Timing) []Figure {
	deadline, margin, mean := blank(), blank(), totalCell(t.WaitMean, t).named("wait-mean")
	if t.Deadline > 0 {
		deadline, margin = timeCell(t.Deadline), marginCell(t.Margin()).named("margin")
		deadline.Text = units.PreciseDuration(t.Deadline)
	}
	if t.MeanEstimated {
		mean.Detail = "an estimate"
	}
	all := append(make([]Figure, 0, 10),
		Figure{"Longest time", elapsedCell(t.ElapsedMax, t).named("elapsed-max")},
		Figure{"Deadline", deadline},
		Figure{"Margin", margin},
		Figure{"Most attempts", attemptsCell(t.Attempts).named("attempts")},
		Figure{"Shortest total wait", totalCell(t.WaitMin, t).named("wait-min")},
		Figure{"Average total wait", mean},
		Figure{"Longest total wait", totalCell(t.WaitMax, t).named("wait-max")},
		Figure{"Worst-case calls", multipleCell(backoff.Count(t.Attempts)).named("calls-max")},
	)
	if t.Policy.Limit > 0 {
		all = append(all, Figure{"Fewest attempts", attemptsCell(t.AttemptsMin).named("attempts-min").with("before the loop gives up")})
	}
	return all
}
