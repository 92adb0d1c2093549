package report

import (
	"slices"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// Markdown is the report on a draft, from plan.All, which must have given a
// plan. page is the address of the page, without a fragment.
func Markdown(name, page string, plans []*plan.Plan, wrong []*draft.Entry) string {
	var m markdown
	first, title := plans[0], "Retry policy"
	if name = strings.TrimSpace(name); name != "" {
		title += ": " + name
	}
	summary := Summarize(first)
	m.heading(1, title)
	m.WriteString("**" + escape(summary.Verdict.Sentence) + "** ")
	m.paragraph(summary.Verdict.Detail)
	m.section(Section{Title: "Results", Figures: summary.Figures, Notes: summary.Notes})
	for _, p := range plans {
		section := View(p)
		if p.Stack != nil {
			section.Answer += " " + verdictSentence(p)
		}
		m.section(section)
	}
	m.heading(2, "Inputs")
	m.table([]string{"Input", "Key", "Value"}, inputRows(plans))
	m.heading(2, "Method")
	m.list(method(first))
	m.heading(2, "Assumptions")
	m.list(assumptions)
	m.heading(2, "Unresolved checks")
	m.list(unresolved(plans, wrong))
	m.heading(2, "Link")
	m.WriteString("<" + page + "#" + first.Inputs.Draft.Link() + ">\n")
	return m.String()
}

func (m *markdown) section(s Section) {
	m.heading(2, s.Title)
	m.paragraph(s.Answer)
	var rows [][]string
	for _, f := range s.Figures {
		rows = append(rows, []string{withDetail(f.Label, f.Detail), f.Text, f.Exact})
	}
	m.table([]string{"Figure", "Value", "Exact"}, rows)
	var notes []string
	for _, note := range s.Notes {
		notes = append(notes, note.Text)
	}
	m.list(notes)
	if s.Code != nil {
		m.code(s.Code)
	}
	if s.Table != nil {
		m.shortened(s.Table)
	}
	m.paragraph(strings.Join(s.Assumptions, " "))
}

// shortened leaves out the middle of a long table.
func (m *markdown) shortened(t *Table) {
	const fromStart, fromEnd = 90, 10
	var rows [][]string
	for i := 0; i < t.Rows; i++ {
		if i == fromStart && t.Rows > fromStart+fromEnd {
			rows, i = append(rows, slices.Repeat([]string{"…"}, len(t.Head))), t.Rows-fromEnd
		}
		var row []string
		for _, cell := range t.Row(i, false) {
			row = append(row, withDetail(cell.Text, cell.Detail))
		}
		rows = append(rows, row)
	}
	m.table(t.Head, rows)
	if left := t.Rows - fromStart - fromEnd; left > 0 {
		m.paragraph(t.Caption + ", with " + units.Plural(float64(left), "row", "rows") + " left out. The page and the CSV have them.")
	}
}

func withDetail(text, detail string) string {
	if detail == "" {
		return text
	}
	return text + " (" + detail + ")"
}

// entriesOf lists each field that any plan read, once.
func entriesOf(plans []*plan.Plan) []*draft.Entry {
	var entries []*draft.Entry
	for _, p := range plans {
		for _, form := range p.Inputs.Forms() {
			for i := range form {
				if !slices.ContainsFunc(entries, func(e *draft.Entry) bool { return e.Name == form[i].Name }) {
					entries = append(entries, &form[i])
				}
			}
		}
	}
	return entries
}

func inputRows(plans []*plan.Plan) [][]string {
	var rows [][]string
	for _, e := range entriesOf(plans) {
		value, typed := e.Reading(), strings.TrimSpace(e.Text) != ""
		switch {
		case e.Example:
			value += " (example value)"
		case typed || e.Given && e.Key != draft.Lib && e.Place == draft.Basic:
		case e.Place == draft.Basic && e.Placeholder != "" && strings.Contains(e.Key, draft.LibPrefix):
			value = e.Placeholder + " (default)"
		default:
			continue
		}
		rows = append(rows, []string{scopeName(e.Name, e.Key) + e.Label, e.Name, value})
	}
	return rows
}

func method(p *plan.Plan) []string {
	lines := []string{
		"An attempt is one call, the first included. Wait n comes before attempt n + 1.",
		"With exponential growth, wait n is first delay × multiplier^(n − 1), held to the maximum delay; jitter then draws from a range around it.",
		"Bounds are tight over every run in which all attempts fail, with any draws and any attempt length up to the timeout.",
		"Percentiles and chances are computed from the wait distributions, to 0.1 % and 0.0005, unless they are marked as estimates.",
	}
	if library := p.Inputs.Main.Library; library != nil {
		lines[1] = "Waits follow " + library.Name + " " + library.Version + " (" + library.Checked.String() + ")."
	}
	return lines
}

var assumptions = []string{
	"This is a timing model, not a retry implementation. A success ends the sequence early.",
	"Overhead is not counted: connection set-up, queues, scheduling and other layers add time.",
	"The deadline is only compared with; it does not shorten the schedule. A loop’s own time limit does.",
}

func unresolved(plans []*plan.Plan, wrong []*draft.Entry) []string {
	var checks, examples []string
	if t := plans[0].Main; t != nil {
		if t.Deadline == 0 {
			checks = append(checks, "No deadline was entered, so nothing was checked against one.")
		} else if backoff.Above(t.ElapsedMax, t.Deadline) {
			checks = append(checks, "The longest run exceeds the deadline.")
		}
		if t.Policy.Timeout == 0 {
			checks = append(checks, "No timeout per attempt was entered: attempts count as instant, and a hung call has no bound.")
		} else if library := plans[0].Inputs.Main.Library; library != nil && library.TimeoutName == "" {
			checks = append(checks, "The timeout per attempt is an assumption: "+library.Name+" does not enforce one.")
		}
	}
	for _, e := range entriesOf(plans) {
		if e.Example && e.Key != draft.Retries {
			examples = append(examples, e.Name)
		}
	}
	if len(examples) > 0 {
		checks = append(checks, "Example values are unchanged for "+units.Join(examples, "and")+".")
	}
	for _, e := range wrong {
		if check := "A view is left out until " + e.Name + " is mended. " + e.Error; !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	if len(checks) == 0 {
		return []string{"None."}
	}
	return checks
}
