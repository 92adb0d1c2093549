package report

import (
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
		Title: "Comparison", Answer: compareAnswer(c), Notes: notes,
		Chart: timeline(track{c.Pinned.Timing, "pinned attempt", chart.Hollow}, track{c.Current.Timing, "current attempt", chart.Solid}),
		Table: sideBySide("From pinned to current",
			column{"Pinned", draft.Pinned, append(totals(c.Pinned.Timing), oddsFigures(c.Pinned)...)},
			column{"Current", draft.Main, append(totals(c.Current.Timing), oddsFigures(c.Current)...)}),
		Assumptions: []string{"Both face the same deadline, outage and failure rate."},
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
