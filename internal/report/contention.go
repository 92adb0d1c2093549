package report

import (
	"math"

	"backoffplanner/internal/chart"
	"backoffplanner/internal/fleet"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func contentionSection(l *plan.Load) Section {
	own, estimate := l.Races[0], "estimate: the mean of "+ordinal(plan.OwnRaces)+" seeded runs"
	var rows [][]Cell
	for i, race := range l.Races {
		rows = append(rows, []Cell{text(rivalName(l, i)), timeCell(race.Time), writesCell(race)})
	}
	return Section{
		Title: "Load in a race for one row",
		Answer: "It takes " + units.Plural(l.Clients, "client", "clients") + " " + units.Duration(own.Time) + " and " +
			writesCell(own).Text + " writes, on average, to update the row once each.",
		Figures: []Figure{
			{"Time until all are done", timeCell(own.Time).named("contention-time").with(estimate)},
			{"Writes", writesCell(own).named("contention-calls").with(estimate)},
		},
		Notes: []Note{{Code: "no-winner", Text: "This server cannot be overloaded, so no backoff at all can finish first here, at the cost of the most writes. " +
			"Weigh time against writes: no kind of jitter wins everywhere."}},
		Chart: raceChart(l),
		Table: fixedTable("The same waits with other jitter, from "+ordinal(plan.RivalRaces)+" runs each", []string{"Jitter", "Time", "Writes"}, rows),
		Assumptions: []string{
			"All clients start together. An attempt reads the row and writes it back, in four messages of about 10 ms each.",
			"A write fails if another came first. Clients never give up, so the count, timeout and limit are ignored.",
		},
	}
}

func writesCell(race fleet.Race) Cell {
	cell := countCell(race.Calls)
	if math.IsInf(race.Time, 1) {
		cell.Text = "over " + cell.Text
	}
	return cell
}

func raceChart(l *plan.Load) *chart.Chart {
	const mostPoints = 100
	end := max(l.Races[0].Time, l.Races[1].Time)
	if math.IsInf(end, 1) {
		end = 2 * min(l.Races[0].Time, l.Races[1].Time)
	}
	c := &chart.Chart{
		Title: "Clients done over time", XTitle: "time", YTitle: "clients",
		X: chart.Time(0, 1.02*end), Y: chart.Rising(l.Clients, 1, chart.Compact), ByRow: true,
	}
	clients := spreadOver(int(l.Clients), mostPoints)
	for i, series := range []chart.Series{{Name: "your policy", Style: chart.Line}, {Name: contrastName(l), Style: chart.Dashed}} {
		pen := c.Pen()
		pen.To(0, 0)
		for _, n := range clients {
			if won := l.Races[i].Wins[n-1]; won <= units.MaxDuration {
				pen.To(won, float64(n))
			}
		}
		c.Add(series.Name, series.Style, pen)
	}
	c.Probes = func() []chart.Probe {
		probes := make([]chart.Probe, len(clients))
		for i, n := range clients {
			own, other := l.Races[0].Wins[n-1], l.Races[1].Wins[n-1]
			probes[i] = chart.Probe{
				X: c.X.At(own), Y: c.Y.At(float64(n)),
				Text: ordinal(n) + " done after " + units.Duration(own) + ", or " + units.Duration(other) + " with " + contrastName(l),
			}
		}
		return probes
	}
	return c
}
