package report

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

const (
	allFailSlowly = "if every attempt fails after its whole timeout"
	estimateNote  = "These waits depend on each other, so the percentiles and chances are estimates, good to about 1 %."
)

// oddsFigures lists those that the inputs allow, each with its assumption.
func oddsFigures(o *plan.Odds) []Figure {
	var all []Figure
	add := func(label, name, assumption string, cell Cell) {
		if o.Estimated {
			assumption = "estimate, " + assumption
		}
		all = append(all, Figure{label, cell.named(name).with(assumption)})
	}
	allFail := allFailSlowly
	if o.Policy.Timeout == 0 {
		allFail = "if every attempt fails at once"
	}
	if o.Time != nil {
		add("Median time (p50)", "elapsed-p50", allFail, elapsedCell(o.P50, o.Timing))
		add("p95 time", "elapsed-p95", allFail, elapsedCell(o.P95, o.Timing))
		add("p99 time", "elapsed-p99", allFail, elapsedCell(o.P99, o.Timing))
	}
	if o.Deadline > 0 {
		add("Misses the deadline", "miss-chance", allFail, chanceCell(o.Miss, o.Estimated))
	}
	if o.Outage > 0 {
		add("Outlasts the outage", "outlast-chance", "if attempts fail at once for "+units.PreciseDuration(o.Outage), chanceCell(o.Outlast, o.Estimated))
	}
	if o.HasFail {
		someFail := "of all requests, if " + units.Percent(o.Fail) + " of attempts fail"
		add("Succeeds", "success-chance", someFail, chanceCell(o.Success, false))
		add("Calls per request", "calls-mean", "on average, if "+units.Percent(o.Fail)+" of attempts fail", countCell(o.Calls))
		if o.Deadline > 0 {
			add("Misses it overall", "miss-chance-overall", someFail+" and each takes its whole timeout", chanceCell(o.MissOverall, o.Estimated))
		}
	}
	return all
}

func oddsSection(o *plan.Odds) Section {
	s := Section{Title: "Odds", Answer: oddsAnswer(o), Figures: oddsFigures(o), Notes: oddsNotes(o)}
	if o.Time != nil && o.P50 <= units.MaxDuration {
		s.Chart = histogram(o)
	}
	if o.HasFail {
		s.Assumptions = append(s.Assumptions, "Attempts fail independently of each other. In a real outage they fail together.")
	}
	if o.Policy.Limit > 0 && o.HasFail {
		s.Assumptions = append(s.Assumptions, "For success and calls, attempts count as instant against the loop’s limit.")
	}
	return s
}

func oddsAnswer(o *plan.Odds) string {
	switch {
	case o.Outage > 0:
		return "The chance of outlasting an outage of " + units.PreciseDuration(o.Outage) + " is " + chanceCell(o.Outlast, o.Estimated).Text + "."
	case o.Time == nil && o.Endless():
		return "If every attempt fails, the run has no end, and so no percentiles."
	case o.Time == nil || o.P50 > units.MaxDuration:
		return "If every attempt fails, the run takes over 100 years."
	case !o.Schedule.Random():
		return "Without jitter, every run in which all attempts fail takes the same " + units.Duration(o.P50) + "."
	case o.Miss > 0:
		return "If every attempt fails, the chance of missing the deadline is " + chanceCell(o.Miss, o.Estimated).Text + "."
	}
	return "If every attempt fails, half of the runs are over in " + units.Duration(o.P50) + ", and 99 in 100 in " + units.Duration(o.P99) + "."
}

func oddsNotes(odds ...*plan.Odds) []Note {
	var estimated, runsOn bool
	for _, o := range odds {
		estimated = estimated || o.Estimated
		runsOn = runsOn || o.Deadline > 0 && (o.HasFail && backoff.Above(o.ElapsedMax, o.Deadline) || o.Outlast > 0 && backoff.Above(o.WaitMax, o.Deadline))
	}
	var notes []Note
	if runsOn {
		notes = append(notes, Note{Code: "past-deadline", Text: "Outlasting, success and calls let the loop run on past the deadline. " +
			"If the caller gives up at the deadline, they are lower."})
	}
	if estimated {
		notes = append(notes, Note{Code: "estimate", Text: estimateNote})
	}
	return notes
}
