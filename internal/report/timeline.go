package report

import (
	"sort"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

const mostLanes = 30

// drawnAttempts is the last attempt worth drawing: those after 100 years are
// not, nor those of an endless run that come well after the deadline.
func drawnAttempts(t *plan.Timing) int {
	last := t.Attempts
	if t.Endless() {
		last = min(max(mostLanes, t.Schedule.FirstCrossing(t.Deadline)*5/4), backoff.MaxAttempts)
	}
	if t.ElapsedMax <= units.MaxDuration {
		return last
	}
	return max(1, sort.Search(last, func(i int) bool { return t.Schedule.Row(i+1).FinishMax > units.MaxDuration }))
}

// spreadOver picks up to count of the numbers 1 to last, evenly, both ends included.
func spreadOver(last, count int) []int {
	picked := make([]int, min(last, count))
	for i := range picked {
		picked[i] = 1 + i*(last-1)/max(1, len(picked)-1)
	}
	return picked
}

// timeAxis reaches end, and the deadline too unless that would squash the rest.
func timeAxis(c *chart.Chart, start, end, deadline float64) {
	if deadline > 0 && deadline < end+3*(end-start) && deadline > start-3*(end-start) {
		start, end = min(start, deadline), max(end, deadline)
	}
	room := (min(end, units.MaxDuration) - start) / 50
	c.X = chart.Time(max(0, start-room), end+room)
	if deadline == 0 {
		return
	}
	label := "deadline " + units.PreciseDuration(deadline)
	if deadline > c.X.End {
		label += " →"
	} else if deadline < c.X.Start {
		label = "← " + label
	}
	c.Marks = append(c.Marks, chart.Mark{Label: label, At: c.X.At(deadline)})
}

// timeline draws the longest run with a lane for each attempt, or for a spread of them.
func timeline(t *plan.Timing) *chart.Chart {
	last := drawnAttempts(t)
	attempts := spreadOver(last, mostLanes)
	rows, end := make([]backoff.Row, len(attempts)), 0.0
	for i, k := range attempts {
		rows[i] = t.Schedule.Row(k)
		end = max(end, rows[i].FinishMax)
	}
	c := &chart.Chart{Title: "Timeline", XTitle: "time since the first call", YTitle: "attempt", Y: chart.Scale{End: float64(len(rows))}, ByRow: true}
	if len(rows) < t.Attempts {
		c.Title = "Timeline, showing " + ordinal(len(rows)) + " of " + attemptsText(t.Attempts)
	}
	if last == t.Attempts {
		end = max(end, t.ElapsedMax)
	}
	timeAxis(c, 0, end, t.Deadline)

	starts, waits, calls := c.Pen(), c.Pen(), c.Pen()
	labelEvery := (len(rows) + 7) / 8
	for i, row := range rows {
		lane := float64(i) + 0.5
		if i%labelEvery == 0 && len(rows)-i > labelEvery || i == len(rows)-1 {
			c.Y.Tick(lane, ordinal(attempts[i]))
		}
		half := min(0.34, float64(len(rows))/14)
		if row.StartMin < row.StartMax {
			starts.Box(row.StartMin, lane-half, row.StartMax, lane+half)
		}
		if row.Wait.Max > 0 {
			waits.Segment(row.StartMax-row.Wait.Max, lane, row.StartMax, lane)
		}
		calls.Box(row.StartMax, lane-half, row.FinishMax, lane+half)
	}
	c.Add("can start here", chart.Pale, starts)
	c.Add("longest wait", chart.Thin, waits)
	c.Add("attempt, at its latest", chart.Solid, calls)
	c.Probes = func() []chart.Probe {
		probes := make([]chart.Probe, len(rows))
		for i, row := range rows {
			probes[i] = chart.Probe{X: c.X.At(row.StartMax), Y: c.Y.At(float64(i) + 0.5), Text: "Attempt " + ordinal(attempts[i]) +
				": wait " + rangeCell(row.Wait, units.ExactDuration).Text +
				", start " + rangeCell(backoff.Range{Min: row.StartMin, Max: row.StartMax}, units.ExactDuration).Text +
				", finish by " + units.ExactDuration(row.FinishMax)}
		}
		return probes
	}
	return c
}
