package report

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/dist"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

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
