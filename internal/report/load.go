package report

import (
	"math"
	"strings"

	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/fleet"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

var rivalNames = [...]string{
	plan.Own: "Your policy", plan.NoJitter: "No jitter", plan.FullJitter: "Full jitter", plan.EqualJitter: "Equal jitter",
	plan.DecorrelatedJitter: "Decorrelated jitter", plan.NoBackoff: "No backoff at all",
}

func rivalName(l *plan.Load, i int) string { return rivalNames[l.Rivals[i].Kind] }

func contrastName(l *plan.Load) string { return strings.ToLower(rivalName(l, 1)) }

func loadSection(l *plan.Load) Section {
	switch l.Scenario {
	case draft.OutageScenario:
		return outageSection(l)
	case draft.ContentionScenario:
		return contentionSection(l)
	}
	return herdSection(l)
}

func inBuckets(l *plan.Load) string { return "in buckets of " + units.PreciseDuration(l.Bucket) }

const unboundedLoad = "The load has no bound: the attempts are unlimited and the waits come to nothing."

func herdSection(l *plan.Load) Section {
	own, detail := l.Herds[0], inBuckets(l)
	if l.Estimated {
		detail = "estimate, " + detail
	}
	s := Section{
		Title: "Load when all fail at once", Answer: unboundedLoad,
		Figures: []Figure{{"Peak retries", rateCell(own.Peak).named("peak-rps").with(detail)}},
		Assumptions: []string{
			"All clients fail at the same instant, and every retry fails at once. Only retries are counted.",
			"Rates are expected values. Without jitter all retries share one bucket, so that peak depends on its width.",
		},
	}
	if own.Unbounded() {
		return s
	}
	s.Answer = "Retries from " + units.Plural(l.Clients, "client", "clients") + " peak at " + units.Count(own.Peak) + " per second, against " +
		units.Count(l.Herds[1].Peak) + " with " + contrastName(l) + "."
	s.Chart = loadChart("Retries per second, "+inBuckets(l), []loadLine{{"your policy", chart.Line, own}, {contrastName(l), chart.Dashed, l.Herds[1]}})
	var rows [][]Cell
	for i, herd := range l.Herds {
		rows = append(rows, []Cell{text(rivalName(l, i)), rateCell(herd.Peak), timeCell(units.Tidy(herd.PeakAt))})
	}
	s.Table = fixedTable("The same waits with other jitter", []string{"Jitter", "Peak retries", "Peak comes at"}, rows)
	return s
}

func recoveryCell(a *fleet.Aftermath) Cell {
	switch {
	case a.Offered.Unbounded():
		return blank()
	case math.IsInf(a.Recovery, 1):
		return Cell{Text: "never", Value: a.Recovery}
	}
	return timeCell(a.Recovery)
}

func gaveUpCell(a *fleet.Aftermath) Cell {
	if a.Offered.Unbounded() {
		return blank()
	}
	cell := Cell{Text: units.Count(math.Round(a.GaveUp)), Value: a.GaveUp}
	if math.IsInf(a.Recovery, 1) {
		cell.Detail = "of the first " + units.Count(math.Round(a.Requests))
	}
	return cell
}

func outageSection(l *plan.Load) Section {
	own, o := &l.Aftermaths[0], l.Outage
	s := Section{
		Title: "Load in an outage", Answer: unboundedLoad,
		Figures: []Figure{{"Peak load", rateCell(own.Offered.Peak).named("peak-rps").with("all calls, " + inBuckets(l))}},
		Assumptions: []string{
			"Requests arrive steadily. The server rejects everything while it is down, and then whatever is over its capacity.",
			"A rejection is instant and costs the server nothing, so the recovery shown is optimistic.",
		},
	}
	if own.Offered.Unbounded() {
		return s
	}
	s.Answer = "Load peaks at " + units.Count(own.Offered.Peak) + " calls per second, and the server "
	if math.IsInf(own.Offered.Peak, 1) {
		s.Answer = "Load grows without end, and the server "
	}
	switch {
	case math.IsInf(own.Recovery, 1):
		s.Answer += "never recovers: it has no capacity to spare."
	case own.Recovery == 0:
		s.Answer += "recovers as soon as it is back."
	default:
		s.Answer += "recovers " + units.Duration(own.Recovery) + " after it is back."
	}
	s.Figures = append(s.Figures,
		Figure{"Time to recover", recoveryCell(own).named("recovery").with("from the outage’s end to the last rejection")},
		Figure{"Requests that gave up", gaveUpCell(own).named("gave-up")})
	s.Chart = loadChart("Calls per second, "+inBuckets(l), []loadLine{
		{"served", chart.Pale, own.Served}, {"offered", chart.Line, own.Offered}, {"offered with " + contrastName(l), chart.Dashed, l.Aftermaths[1].Offered},
	})
	if s.Chart.Marks = []chart.Mark{{Label: "server back", At: s.Chart.X.At(o.Length)}}; s.Chart.Y.Holds(o.Capacity) {
		s.Chart.Marks = append(s.Chart.Marks, chart.Mark{Label: "capacity", At: s.Chart.Y.At(o.Capacity), Horizontal: true})
	}
	var rows [][]Cell
	for i, name := range []string{rivalName(l, 0), rivalName(l, 1), "Without the budget"}[:len(l.Aftermaths)] {
		a := &l.Aftermaths[i]
		rows = append(rows, []Cell{text(name), rateCell(a.Offered.Peak), recoveryCell(a), gaveUpCell(a)})
	}
	s.Table = fixedTable("For contrast", []string{"Policy", "Peak load", "Time to recover", "Gave up"}, rows)
	if !math.IsInf(o.Budget, 1) {
		s.Assumptions = append(s.Assumptions, "The budget is per second, with no carry-over. A request whose retry it refuses gives up.")
	}
	return s
}

type loadLine struct {
	name  string
	style chart.Style
	load  fleet.Load
}

func loadChart(title string, lines []loadLine) *chart.Chart {
	c := &chart.Chart{Title: title, XTitle: "time", YTitle: "per second"}
	end, highest := 0.0, 0.0
	for _, line := range lines {
		end = max(end, line.load.Span())
		for _, rate := range line.load.Rates {
			highest = max(highest, rate)
		}
	}
	c.X, c.Y = chart.Time(0, end), chart.Rising(highest, 0, chart.Compact)
	for _, line := range lines {
		pen := c.Pen()
		pen.To(0, 0)
		pen.Steps(line.load.Rates, line.load.Width)
		if pen.To(end, line.load.At(end)); line.style == chart.Pale {
			pen.To(end, 0)
		}
		c.Add(line.name, line.style, pen)
	}
	c.Probes = func() []chart.Probe {
		first := lines[0].load
		probes := make([]chart.Probe, len(first.Rates))
		for i := range probes {
			at := (float64(i) + 0.5) * first.Width
			probes[i] = chart.Probe{X: c.X.At(at), Text: "From " + units.PreciseDuration(units.Tidy(float64(i)*first.Width))}
			for _, line := range lines {
				rate := line.load.At(at)
				if probes[i].Text += ", " + line.name + " " + rateCell(math.Round(rate*100)/100).Text; line.style == chart.Line {
					probes[i].Y = c.Y.At(rate)
				}
			}
		}
		return probes
	}
	return c
}
