package report

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/units"
)

// fanOut draws a tree with a row for each layer's calls. A row with too many to
// tell apart shows as many as fit.
func fanOut(stack *backoff.Stack) *chart.Chart {
	const mostDots = 96
	rows := float64(len(stack.Layers))
	c := &chart.Chart{Title: "Fan-out of one request", YTitle: "calls", X: chart.Scale{End: 1}, Y: chart.Scale{Start: -0.2, End: rows + 0.2}, ByRow: true}
	branches, dots := c.Pen(), c.Pen()
	dots.Segment(0.5, 0, 0.5, 0)
	c.Y.Tick(0, "1")
	probes, above := []chart.Probe{{X: 0.5, Y: c.Y.At(0), Text: "1 original request"}}, 1.0
	for i, layer := range stack.Layers {
		row, count := float64(i+1), min(layer.Calls, mostDots)
		for call := 0.5; call < count; call++ {
			branches.Segment((math.Floor(call/count*above)+0.5)/above, row-1, call/count, row)
			dots.Segment(call/count, row, call/count, row)
		}
		if above = count; layer.Calls > mostDots {
			c.Title = "Fan-out of one request, showing up to " + ordinal(mostDots) + " calls a row"
		}
		c.Y.Tick(row, chart.Compact(layer.Calls))
		probes = append(probes, chart.Probe{X: 0.5, Y: c.Y.At(row), Text: "Layer " + ordinal(i+1) + " makes up to " + units.Plural(layer.Calls, "call", "calls")})
	}
	c.Add("made for the call above", chart.Thin, branches)
	c.Add("a call", chart.Dots, dots)
	c.Probes = func() []chart.Probe { return probes }
	return c
}
