package report

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func layersSection(p *plan.Plan) Section {
	s := Section{Title: "Nested retries"}
	stack := p.Stack
	if stack == nil {
		s.Answer = "Add the retry loop that runs inside this one, such as an SDK’s or a mesh’s."
		return s
	}
	var factors []string
	var rows [][]Cell
	for i, layer := range stack.Layers {
		factors = append(factors, attemptsCell(layer.Attempts).Text)
		rows = append(rows, []Cell{
			{Text: ordinal(i + 1), Detail: nameOf(layerForm(p, i))}, attemptsCell(layer.Attempts), countCell(layer.Calls), timeCell(layer.Attempt), timeCell(layer.Elapsed),
		})
	}
	calls := stack.Layers[len(stack.Layers)-1].Calls
	s.Answer = "One request can make " + units.Plural(calls, "call", "calls") + " to the last service, since attempts multiply: " + product(factors) + "."
	s.Figures = []Figure{
		{"Calls to the last service", countCell(calls).named("stack-calls-max").with("if abandoned work carries on")},
		{"With cancellation", countCell(stack.CancelledCalls).named("stack-calls-cancelled").with("if a timeout stops the loops inside it")},
		{"Longest time, all layers", elapsedCell(p.Verdict.Elapsed, p.Main).named("stack-elapsed-max")},
	}
	if p.Verdict.Deadline > 0 {
		s.Figures = append(s.Figures, Figure{"Margin, all layers", marginCell(p.Verdict.Margin).named("stack-margin")})
	}
	s.Notes, s.Chart = layerNotes(p), fanOut(stack)
	s.Table = fixedTable("Each layer, from the outermost", []string{"Layer", "Attempts", "Calls made", "Longest attempt", "Longest loop"}, rows)
	s.Assumptions = []string{
		"Every attempt fails, and every layer retries the failure. The main policy is layer 1.",
		"An attempt lasts as long as the whole loop inside it, or until its own timeout.",
	}
	return s
}

func product(factors []string) string {
	joined := factors[0]
	for _, factor := range factors[1:] {
		joined += " × " + factor
	}
	return joined
}

func layerForm(p *plan.Plan, i int) *draft.PolicyForm {
	if i == 0 {
		return &p.Inputs.Main
	}
	return &p.Inputs.Others[i-1]
}

func nameOf(form *draft.PolicyForm) string {
	if form.Library == nil {
		return ""
	}
	return form.Library.Name
}

func layerNotes(p *plan.Plan) []Note {
	var notes []Note
	for i := 1; i < len(p.Stack.Layers); i++ {
		layer, caller := p.Stack.Layers[i], layerForm(p, i-1)
		if layer.Outlives {
			note := Note{Code: "outlives-caller", Text: "Layer " + ordinal(i+1) + " can outlive its caller: it takes up to " + units.Duration(layer.Elapsed) +
				", and layer " + ordinal(i) + " gives up on it after " + units.PreciseDuration(caller.Policy.Timeout) + ". "}
			if holds := units.Tidy(math.Ceil(units.Tidy(layer.Elapsed))); holds <= units.MaxDuration {
				note.Text += "A timeout of " + units.PreciseDuration(holds) + " on layer " + ordinal(i) + " would hold it."
				note.Action = change("Use that timeout", draft.Changes{caller.Prefix + draft.Timeout: units.PlainDuration(holds)})
			} else {
				note.Text += "No timeout would hold it: give it fewer attempts or a limit."
			}
			notes = append(notes, note)
		}
		for _, note := range libraryNotes(layerForm(p, i)) {
			notes = append(notes, Note{Code: note.Code, Text: "Layer " + ordinal(i+1) + ": " + note.Text})
		}
	}
	if hung := p.Stack.HungElapsed; backoff.Above(hung, p.Verdict.Elapsed) {
		text := "The last layer has no timeout, so its calls count as instant. If they hang, "
		if math.IsInf(hung, 1) {
			text += "nothing ends the wait."
		} else {
			text += "the timeouts further out allow " + units.Duration(hung) + "."
		}
		notes = append(notes, Note{Code: "no-timeout", Text: text})
	}
	return notes
}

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
