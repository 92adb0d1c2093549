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

// A track is one policy's share of a timeline.
type track struct {
	*plan.Timing
	name  string // of its attempts
	style chart.Style
}

// A lane is one attempt.
type lane struct {
	backoff.Row
	track, attempt int
	at             float64 // its middle, counted in lanes from the top
}

// lanesOf gives each attempt a lane, or a spread of them, with a gap between tracks.
func lanesOf(tracks []track) (lanes []lane, end float64, all bool) {
	at, all := 0.5, true
	for i, t := range tracks {
		last := drawnAttempts(t.Timing)
		attempts := spreadOver(last, mostLanes/len(tracks))
		for _, k := range attempts {
			lanes, at = append(lanes, lane{t.Schedule.Row(k), i, k, at}), at+1
			end = max(end, lanes[len(lanes)-1].FinishMax)
		}
		if at, all = at+0.5+at/8, all && len(attempts) == t.Attempts; last == t.Attempts {
			end = max(end, t.ElapsedMax)
		}
	}
	return lanes, end, all
}

// timeline draws the longest run of each track, one above the other.
func timeline(tracks ...track) *chart.Chart {
	lanes, end, all := lanesOf(tracks)
	height := lanes[len(lanes)-1].at + 0.5
	c := &chart.Chart{Title: "Timeline", XTitle: "time since the start", YTitle: "attempt", Y: chart.Scale{End: height}, ByRow: true}
	if !all {
		c.Title = "Timeline (not every attempt)"
	}
	timeAxis(c, 0, end, tracks[0].Deadline)

	starts, waits, calls := c.Pen(), c.Pen(), []*chart.Pen{c.Pen(), c.Pen()}
	half, labelGap, labelled := min(0.34, height/14), height/11, -height
	for i, l := range lanes {
		isLast := i == len(lanes)-1
		if isLast || l.at-labelled >= labelGap && height-0.5-l.at >= labelGap {
			c.Y.Tick(l.at, chart.Compact(float64(l.attempt)))
			labelled = l.at
		}
		if l.StartMin < l.StartMax {
			starts.Box(l.StartMin, l.at-half, l.StartMax, l.at+half)
		}
		if l.Wait.Max > 0 {
			waits.Segment(l.StartMax-l.Wait.Max, l.at, l.StartMax, l.at)
		}
		calls[l.track].Box(l.StartMax, l.at-half, l.FinishMax, l.at+half)
	}
	c.Add("can start here", chart.Pale, starts)
	c.Add("longest wait", chart.Thin, waits)
	for i, t := range tracks {
		c.Add(t.name+", at its latest", t.style, calls[i])
	}
	c.Probes = func() []chart.Probe {
		probes := make([]chart.Probe, len(lanes))
		for i, l := range lanes {
			probes[i] = chart.Probe{X: c.X.At(l.StartMax), Y: c.Y.At(l.at), Text: tracks[l.track].name + " " + ordinal(l.attempt) +
				": wait " + rangeCell(l.Wait, units.ExactDuration).Text +
				", start " + rangeCell(backoff.Range{Min: l.StartMin, Max: l.StartMax}, units.ExactDuration).Text +
				", finish by " + units.ExactDuration(l.FinishMax)}
		}
		return probes
	}
	return c
}
