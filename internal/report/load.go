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
