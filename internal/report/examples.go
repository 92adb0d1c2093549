package report

import (
	"backoffplanner/internal/draft"
	"backoffplanner/internal/units"
)

var openingValues = len(draft.Example().Examples())

func (v *Verdict) markExamples(in *draft.Inputs) {
	var left []string
	for _, entry := range exampleEntries(in.Main.Form, in.Caller) {
		if entry.Key == draft.Rate {
			continue
		}
		left = append(left, labelOf(entry))
		if entry.Key == draft.Deadline || entry.Key == draft.Timeout {
			v.Clear = append(v.Clear, change("Clear "+entry.Key, draft.Changes{entry.Key: ""}))
		}
	}
	switch {
	case len(left) == openingValues:
		v.Examples = "These are example values, the deadline too."
	case len(v.Clear) == 2:
		v.Examples = "This rests on the example’s deadline and timeout."
	case in.Draft.IsExample(draft.Deadline):
		v.Examples = "This rests on the example’s deadline."
	case len(left) > 0:
		v.Examples = "This rests on the example’s " + units.Join(left, "and") + "."
	}
}

// exampleEntries lists the fields in use that hold values the page filled in.
func exampleEntries(forms ...draft.Form) []*draft.Entry {
	var entries []*draft.Entry
	for _, form := range forms {
		for i := range form {
			if form[i].Example && form[i].Key != draft.Retries {
				entries = append(entries, &form[i])
			}
		}
	}
	return entries
}
