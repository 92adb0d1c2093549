package report

import (
	"math"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func layersSection(p *plan.Plan) Section {
	s := Section{Title: "Nested retries"}
	stack := p.Stack
	if stack == nil {
		s.Answer = "Add the retry loop that runs inside this one, such as an SDK’s or a mesh’s."
		s.Figures = []Figure{
			{"Calls to the last service", attemptsCell(p.Main.Attempts).named("stack-calls-max")},
			{"Longest time, all layers", elapsedCell(p.Main.ElapsedMax, p.Main).named("stack-elapsed-max")},
		}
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
	s.Answer = "One request can make " + units.Plural(calls, "call", "calls") + " to the last service, since attempts multiply: " + strings.Join(factors, " × ") + "."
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
