package report

import (
	"math"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func solveSection(s *plan.Solve) Section {
	section := Section{Title: "What to set", Assumptions: []string{"Every attempt fails after its whole timeout. The other inputs stay as they are."}}
	if s.Goal.Outlast {
		section.Assumptions = []string{"Attempts fail at once until the outage is over, and the loop may run past the deadline. The other inputs stay as they are."}
	}
	switch {
	case s.Answer == nil:
		section.Answer, section.Notes = "No value of "+labelOf(s.Entry)+" "+goalText(s.Goal)+".", []Note{noSolution(s)}
		return section
	case math.IsInf(s.Value, 1):
		section.Answer = "There is no largest: even with " + setting(s.Answer) + " it " + goalText(s.Goal) + "."
		section.Figures = []Figure{{solutionLabel(s), Cell{Text: "any", Name: "solution", Value: s.Value}}}
		return section
	}
	section.Answer = solveAnswer(s)
	if !s.Entry.Given || s.Entry.Value.Number != s.Answer.Value {
		section.Actions = []Action{change("Use "+setting(s.Answer), s.Answer.Changes())}
	}
	solution := Cell{Text: s.Entry.Spec.Say(units.Value{Number: s.Answer.Value}), Name: "solution", Value: s.Value}
	if s.Entry.Spec.Kind == units.KindDuration {
		solution.Exact = units.ExactDuration(s.Value)
	}
	section.Figures = []Figure{{solutionLabel(s), solution}}
	if s.Goal.Confidence < 1 && !s.Answer.Schedule.Independent() {
		section.Notes = []Note{{Code: "estimate", Text: estimateNote}}
	}
	return section
}

func solutionLabel(s *plan.Solve) string {
	if s.Goal.Outlast {
		return "Smallest " + labelOf(s.Entry)
	}
	return "Largest " + labelOf(s.Entry)
}

func goalText(g backoff.Goal) string {
	goal := "fits the " + units.PreciseDuration(g.Time) + " deadline"
	if g.Outlast {
		goal = "outlasts an outage of " + units.PreciseDuration(g.Time)
	}
	if g.Confidence == 1 {
		return goal + " for certain"
	}
	return goal + " with " + units.Percent(g.Confidence) + " confidence"
}

// solveAnswer sets the answer beside its neighbour.
func solveAnswer(s *plan.Solve) string {
	// Counts are told in retries too, since that is what most configs take.
	subject := func(c *plan.Candidate) string {
		if c.Entry.Key == draft.Attempts {
			return setting(c) + " (" + units.Plural(c.Value-1, "retry", "retries") + ")"
		}
		return setting(c)
	}
	answer := "With " + subject(s.Answer) + " it " + outcome(s.Goal, s.Answer, true)
	if s.Neighbour != nil {
		answer += "; with " + strings.TrimPrefix(subject(s.Neighbour), "a "+labelOf(s.Entry)+" of ") + " it " + outcome(s.Goal, s.Neighbour, false)
	}
	return answer + "."
}

// outcome says how a candidate does, after "it".
func outcome(g backoff.Goal, c *plan.Candidate, meets bool) string {
	gap := units.Duration(math.Abs(units.Difference(c.Worst, g.Time)))
	switch {
	case g.Confidence < 1 && meets && g.Outlast:
		return "outlasts " + units.PreciseDuration(g.Time) + " with chance " + chanceBeside(c.Chance, g.Confidence)
	case g.Confidence < 1 && meets:
		return "fits " + units.PreciseDuration(g.Time) + " with chance " + chanceBeside(c.Chance, g.Confidence)
	case g.Confidence < 1:
		return "has a chance of " + chanceBeside(c.Chance, g.Confidence)
	case g.Outlast && meets && c.Schedule.Random():
		return "lasts at least " + units.Duration(c.Worst)
	case g.Outlast && meets:
		return "lasts " + units.Duration(c.Worst)
	case g.Outlast && c.Schedule.Random():
		return "can fall " + gap + " short"
	case g.Outlast:
		return "falls " + gap + " short"
	case meets:
		return "takes up to " + units.Duration(c.Worst)
	}
	return "can exceed the deadline by " + gap
}

// chanceBeside never rounds a chance that falls short onto the one asked for.
func chanceBeside(chance, wanted float64) string {
	text := units.Chance(chance, computedPrecision)
	if chance < wanted && text == units.Chance(wanted, computedPrecision) {
		return "just under " + units.Percent(wanted)
	}
	return text
}

func noSolution(s *plan.Solve) Note {
	note := Note{Code: "no-solution"}
	if c := s.Nearest; c != nil {
		note.Text = "Even with " + setting(c) + " it " + outcome(s.Goal, c, false) + ". "
		switch p := c.Schedule.Policy(); {
		case !s.Goal.Outlast:
		case p.Limit > 0 && p.Limit <= s.Goal.Time:
			note.Text = "The loop’s own " + units.PreciseDuration(p.Limit) + " limit ends it first: raise the limit. "
		case s.Entry.Key == draft.Timeout:
			note.Text = "Attempts fail at once in an outage, so the timeout makes no difference. "
		case c.Worst == 0 && s.Goal.Confidence == 1 && c.Schedule.Random():
			note.Text = "Under this jitter every wait can be next to nothing, so nothing is certain. "
		}
	}
	switch {
	case s.Confidence > 0:
		note.Text += "There is an answer at " + units.Percent(s.Confidence) + " confidence."
		note.Action = change("Solve at "+units.Percent(s.Confidence), draft.Changes{draft.Confidence: units.Plain(100 * s.Confidence)})
	case s.OtherField != nil:
		note.Text += "Changing " + labelOf(s.OtherField) + " instead would do it."
		note.Action = change("Find "+labelOf(s.OtherField), draft.Changes{draft.Find: s.OtherField.Key})
	case s.Goal.Outlast:
		note.Text += "It takes more attempts, longer waits or less jitter as well."
	default:
		note.Text += "It takes fewer attempts, shorter waits or a shorter timeout as well."
	}
	return note
}
