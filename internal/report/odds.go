package report

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/dist"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

const (
	allFailSlowly = "if every attempt fails after its whole timeout"
	estimateNote  = "These waits depend on each other, so the percentiles and chances are estimates from seeded runs, good to about 1 %."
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

// histogram draws the share of runs that end in each of a row of equal spans.
func histogram(o *plan.Odds) *chart.Chart {
	const bars = 48
	c := &chart.Chart{Title: "Total time if every attempt fails", XTitle: "total time", YTitle: "share of runs"}
	lo, hi := o.Time.Quantile(0.0005), min(o.Time.Quantile(0.9995), 2*o.P95, units.MaxDuration)
	if !backoff.Above(hi, lo*(1+1e-6)) {
		lo = 0
	}
	timeAxis(c, lo, hi, o.Deadline)
	width, origin := (c.X.End-c.X.Start)/bars, c.X.Start
	if o.Deadline > 0 && c.X.Holds(o.Deadline) { // no bar straddles the deadline
		origin = o.Deadline - width*float64(int((o.Deadline-origin)/width)+1)
	}
	var over [bars + 2]float64 // the share of runs that are over by each edge
	tallest := 0.0
	for i := range over {
		if over[i] = o.Time.MassBefore(dist.Through(origin + float64(i)*width)); i == 0 && origin <= 0 {
			over[i] = 0
		} else if i > 0 {
			tallest = max(tallest, over[i]-over[i-1])
		}
	}
	if beyond := 1 - over[len(over)-1]; beyond > 0.002 {
		c.Title += " (the longest " + units.Chance(beyond, sampledPrecision) + " are off the chart)"
	}
	c.Y = chart.Rising(tallest, 0, units.Percent)
	inTime, late := c.Pen(), c.Pen()
	for i := 1; i < len(over); i++ {
		pen, end := inTime, origin+float64(i)*width
		if o.Deadline > 0 && end > o.Deadline+width/2 {
			pen = late
		}
		if share := over[i] - over[i-1]; share > tallest/500 {
			pen.Box(end-0.9*width, share, end-0.1*width, 0)
		}
	}
	if o.Deadline == 0 {
		c.Add("runs", chart.Solid, inTime)
	} else {
		c.Add("in time", chart.Solid, inTime)
		c.Add("too late", chart.Outline, late)
	}
	c.Probes = func() []chart.Probe {
		var probes []chart.Probe
		for i := 1; i < len(over); i++ {
			end := origin + float64(i)*width
			share := min(max(over[i], 1e-12), 1-1e-12)
			if !backoff.Above(o.ElapsedMax, end) || !o.Schedule.Random() {
				share = over[i]
			}
			probes = append(probes, chart.Probe{
				X: c.X.At(end - width/2), Y: c.Y.At(over[i] - over[i-1]),
				Text: chanceCell(units.Significant(share, 13), o.Estimated).Text + " of runs are over by " + units.ExactDuration(units.Significant(end, 7)),
			})
		}
		return probes
	}
	return c
}
