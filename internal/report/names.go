package report

import (
	"strings"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// labelOf names a field in the middle of a sentence.
func labelOf(e *draft.Entry) string {
	if name, isParam := strings.CutPrefix(e.Key, draft.LibPrefix); isParam {
		return name
	}
	label, _, _ := strings.Cut(e.Label, " (")
	return strings.ToLower(label[:1]) + label[1:]
}

// setting names a field with a value: "3 attempts", "a timeout of 450 ms", "maxAttempts = 3".
func setting(c *plan.Candidate) string {
	value := c.Entry.Spec.Say(units.Value{Number: c.Value})
	switch key := c.Entry.Key; {
	case key == draft.Attempts:
		return attemptsText(int(c.Value))
	case key == draft.Timeout:
		return "a timeout of " + value
	case strings.HasPrefix(key, draft.LibPrefix):
		return labelOf(c.Entry) + " = " + value
	}
	return "a " + labelOf(c.Entry) + " of " + value
}

func scopeName(name, key string) string {
	switch prefix := strings.TrimSuffix(name, key); prefix {
	case draft.Main:
		return ""
	case draft.Pinned:
		return "Pinned: "
	default:
		return "Layer " + prefix[:1] + ": "
	}
}
