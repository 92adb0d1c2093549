package report

import (
	"math"

	"backoffplanner/internal/chart"
	"backoffplanner/internal/fleet"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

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
