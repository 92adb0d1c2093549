package report

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// Verdict is the answer that leads the page.
type Verdict struct {
	Code     string // fits, waits-only or exceeds; empty with no deadline
	Sentence string
	Detail   string
	Fixes    []Action
	// Examples says which example values the answer rests on, and Clear removes them.
	Examples string
	Clear    []Action
}

var verdictCodes = [...]string{backoff.Fits: "fits", backoff.WaitsOnly: "waits-only", backoff.Exceeds: "exceeds"}

func newVerdict(p *plan.Plan) Verdict {
	if p.Main == nil {
		return Verdict{Sentence: "No value of " + labelOf(p.Solve.Entry) + " meets the goal.", Detail: "Enter one to see its schedule."}
	}
	v := Verdict{Code: verdictCodes[p.Verdict.Kind], Sentence: verdictSentence(p), Detail: verdictDetail(p)}
	for _, fix := range p.Verdict.Fixes {
		v.Fixes = append(v.Fixes, change("Use "+setting(fix), fix.Changes()))
	}
	v.markExamples(p.Inputs)
	return v
}

func verdictSentence(p *plan.Plan) string {
	v := &p.Verdict
	deadline, gap := "the "+units.PreciseDuration(v.Deadline)+" deadline", units.Duration(math.Abs(v.Margin))
	switch {
	case v.Kind == backoff.NoDeadline:
		return howLong(p)
	case v.Kind == backoff.Exceeds:
		sentence := "Exceeds " + deadline + " by " + gap
		if math.IsInf(v.Elapsed, 1) && p.Main.Endless() {
			sentence = "Exceeds " + deadline + " without end"
		}
		if v.Crossing > 0 {
			return sentence + ", first at attempt " + ordinal(v.Crossing) + "."
		} else if p.Stack == nil {
			return sentence + ", in a last wait that no attempt follows."
		}
		return sentence + "."
	case v.Kind == backoff.Fits && v.Margin == 0:
		return "Fits " + deadline + " exactly, with nothing to spare."
	case v.Kind == backoff.Fits:
		return "Fits " + deadline + " with " + gap + " to spare."
	case p.Stack != nil:
		return "Waits leave " + gap + " of " + deadline + "; the last layer needs a timeout."
	case v.RoomForTimeout == 0:
		return "Waits use up " + deadline + ", leaving no time for the calls."
	case math.IsInf(v.RoomForTimeout, 1):
		return "Waits leave " + gap + "; the loop’s own limit would cut off a hung call in time."
	}
	return "Waits leave " + gap + "; a timeout of up to " + units.PreciseDuration(v.RoomForTimeout) + " would fit."
}

func howLong(p *plan.Plan) string {
	t, longest := p.Main, units.Duration(p.Verdict.Elapsed)
	if p.Verdict.Elapsed <= units.MaxDuration {
		longest = "up to " + longest
	}
	over := " over " + attemptsText(t.Attempts) + "."
	switch {
	case p.Stack != nil:
		return "Takes " + longest + "."
	case math.IsInf(t.ElapsedMax, 1) && t.Endless():
		return "Can go on retrying without end."
	case t.AttemptsMin < t.Attempts:
		over = ", with " + ordinal(t.AttemptsMin) + " to " + attemptsText(t.Attempts) + "."
	case t.ElapsedMax > units.MaxDuration:
		over = " for " + attemptsText(t.Attempts) + "."
	}
	if t.Policy.Timeout == 0 {
		return "Waits " + longest + over
	}
	return "Takes " + longest + over
}

func verdictDetail(p *plan.Plan) string {
	detail := "If every attempt fails. Overhead is not counted."
	switch {
	case p.Stack != nil:
		return "All layers together, if every attempt fails. Overhead is not counted."
	case p.Inputs.Unsolved:
		detail = "With " + setting(p.Solve.Answer) + ", if every attempt fails. Overhead is not counted."
	case p.Main.Policy.Timeout == 0:
		detail = "If every attempt fails at once; with no timeout, a hung call has no bound. Overhead is not counted."
	}
	limit := "the " + units.PreciseDuration(p.Main.Policy.Limit) + " limit"
	switch ending := p.Main.EndedBy; {
	case ending == backoff.ByLimit:
		detail += " T" + limit[1:] + " ends the run."
	case ending == backoff.ByCountOrLimit:
		detail += " The count or " + limit + " ends the run, whichever comes first."
	case ending == backoff.ByCap:
		detail += " The maximum delay ends the run."
	case ending == backoff.ByCount && p.Main.Policy.Limit > 0:
		detail += " The count ends the run, not " + limit + "."
	}
	return detail
}

// Mend takes the place of the verdict while a field is wrong.
func Mend(wrong *draft.Entry) Verdict {
	return Verdict{Sentence: "No result yet: check “" + scopeName(wrong.Name, wrong.Key) + wrong.Label + "”.", Detail: wrong.Error}
}
