package report

import (
	"backoffplanner/internal/chart"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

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
