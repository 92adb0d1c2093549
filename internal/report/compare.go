package report

import (
	"math"
	"slices"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func compareSection(p *plan.Plan) Section {
	c := p.Compare
	if c == nil {
		return Section{Title: "Comparison", Answer: "Pin this policy, then keep editing to see what changes."}
	}
	notes := oddsNotes(c.Current, c.Pinned)
	for _, note := range libraryNotes(&p.Inputs.Others[0]) {
		notes = append(notes, Note{Code: draft.Pinned + note.Code, Text: "Pinned: " + note.Text})
	}
	return Section{
		Title: "Comparison", Answer: compareAnswer(c), Notes: notes, Chart: compareChart(c),
		Table: sideBySide("Current against pinned", []string{"Figure", "Current", "Pinned", "Difference"},
			append(totals(c.Current.Timing), oddsFigures(c.Current)...), append(totals(c.Pinned.Timing), oddsFigures(c.Pinned)...), draft.Pinned),
		Assumptions: []string{"Both face the same deadline, outage and failure rate. The difference is pinned less current."},
	}
}

func compareAnswer(c *plan.Compare) string {
	a, b := c.Current, c.Pinned
	var parts []string
	add := func(current, pinned float64, phrase func(amount, direction string) string, amount func(float64) string, more, less string) {
		if backoff.Above(current, pinned) {
			parts = append(parts, phrase(amount(current-pinned), more))
		} else if backoff.Above(pinned, current) {
			parts = append(parts, phrase(amount(pinned-current), less))
		}
	}
	add(a.ElapsedMax, b.ElapsedMax, func(amount, way string) string { return "takes " + amount + " " + way + " at worst" }, units.Duration, "longer", "less")
	add(a.WaitMean, b.WaitMean, func(amount, way string) string { return "waits " + amount + " " + way + " on average" }, units.Duration, "longer", "less")
	add(backoff.Count(a.Attempts), backoff.Count(b.Attempts), func(amount, way string) string {
		if amount == "1" {
			return "can make 1 call " + way
		}
		return "can make " + amount + " calls " + way
	}, units.Count, "more", "fewer")
	if len(parts) == 0 {
		return "The two have the same longest time, average wait and calls."
	}
	return "Against the pinned policy, the current one " + units.Join(parts, "and") + "."
}

// sideBySide pairs two lists of figures by name. The second's names get a prefix.
func sideBySide(caption string, head []string, first, second []Figure, prefix string) *Table {
	find := func(figures []Figure, name string) int {
		return slices.IndexFunc(figures, func(f Figure) bool { return f.Name == name })
	}
	var rows [][]Cell
	for i, figure := range slices.Concat(first, second) {
		if i >= len(first) && find(first, figure.Name) >= 0 {
			continue
		}
		row := []Cell{{Text: figure.Label, Detail: figure.Detail}, blank(), blank(), blank()}
		if i < len(first) {
			row[1] = figure.with("")
		}
		if j := find(second, figure.Name); j >= 0 {
			row[2] = second[j].with("").named(prefix + figure.Name)
		}
		if row[1].Name != "" && row[2].Name != "" {
			row[3] = differenceCell(row[1], row[2])
		}
		rows = append(rows, row)
	}
	return fixedTable(caption, head, rows)
}

func differenceCell(from, to Cell) Cell {
	switch {
	case from.Value == to.Value:
		return text("same")
	case math.IsInf(from.Value, 0) || math.IsInf(to.Value, 0):
		return blank()
	}
	change, sign := units.Difference(to.Value, from.Value), "+"
	if change < 0 {
		change, sign = -change, "−"
	}
	switch isChance := strings.Contains(from.Name, "chance"); {
	case isChance && change < computedPrecision, !isChance && change <= 1e-9*math.Abs(from.Value):
		return text("about the same")
	case isChance:
		return text(sign + units.Plain(units.Significant(100*change, 3)) + " points")
	case from.Exact != "":
		return Cell{Text: sign + units.Duration(change), Exact: sign + units.ExactDuration(change)}
	}
	return text(sign + units.Count(change))
}

// compareChart climbs one step for each attempt, at the latest and the earliest that it can come.
func compareChart(both *plan.Compare) *chart.Chart {
	const mostSteps = 40
	c := &chart.Chart{Title: "Attempts finished over time, at their latest", XTitle: "time since the first call", YTitle: "attempts"}
	sides := []struct {
		name  string
		style chart.Style
		*plan.Timing
		attempts []int
	}{{"current", chart.Line, both.Current.Timing, nil}, {"pinned", chart.Dashed, both.Pinned.Timing, nil}}
	end, most := 0.0, 0
	for i := range sides {
		last := drawnAttempts(sides[i].Timing)
		sides[i].attempts = spreadOver(last, mostSteps)
		end, most = max(end, sides[i].Schedule.Row(last).FinishMax), max(most, last)
	}
	timeAxis(c, 0, end, both.Current.Deadline)
	c.Y = chart.Rising(float64(most), 1, chart.Compact)
	earliest := c.Pen()
	for _, side := range sides {
		pen, before := c.Pen(), 0
		pen.To(0, 0)
		for _, k := range side.attempts {
			row := side.Schedule.Row(k)
			if k == before+1 {
				pen.To(row.FinishMax, float64(before))
			}
			pen.To(row.FinishMax, float64(k))
			if before = k; side.Schedule.Random() && len(side.attempts) < mostSteps/2 {
				lift := float64(len(c.Series)) * c.Y.Start / 40
				earliest.Segment(row.StartMin+side.Policy.Timeout*float64(k), float64(k)-lift, row.FinishMax, float64(k)-lift)
			}
		}
		c.Add(side.name, side.style, pen)
	}
	c.Add("how much sooner jitter can make it", chart.Thin, earliest)
	c.Probes = func() []chart.Probe {
		var probes []chart.Probe
		for _, side := range sides {
			for _, k := range side.attempts {
				finish := side.Schedule.Row(k).FinishMax
				probes = append(probes, chart.Probe{
					X: c.X.At(finish), Y: c.Y.At(float64(k)), Text: "Attempt " + ordinal(k) + " of the " + side.name + " policy finishes by " + units.ExactDuration(finish),
				})
			}
		}
		return probes
	}
	return c
}
