package report

import (
	"slices"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// inputNotes names the keys that were given but are not used.
func inputNotes(in *draft.Inputs) []Note {
	ignored := slices.Clone(in.Main.Ignored)
	for _, other := range in.Others {
		ignored = append(ignored, other.Ignored...)
	}
	var notes []Note
	if unknown := in.Draft.UnknownKeys(); len(unknown) > 0 {
		notes = append(notes, keysNote("unknown-key", "Not known here, so not used: ", unknown))
	}
	if len(ignored) > 0 {
		notes = append(notes, keysNote("ignored-key", "The library has its own parameters, so these are not used: ", ignored))
	}
	return notes
}

func keysNote(code, lead string, keys []string) Note {
	const mostNamed = 12
	var names []string
	removal := draft.Changes{}
	for i, key := range keys {
		if removal[key] = ""; i < mostNamed {
			names = append(names, units.Quote(key))
		}
	}
	if more := len(keys) - mostNamed; more > 0 {
		names = append(names, ordinal(more)+" more")
	}
	return Note{code, lead + units.Join(names, "and") + ".", change("Remove", removal)}
}

// policyNotes warns of what is risky in a policy, and says how to mend it.
func policyNotes(t *plan.Timing, form *draft.PolicyForm) []Note {
	notes := libraryNotes(form)
	add := func(code, text string, action Action) {
		if !slices.ContainsFunc(notes, func(n Note) bool { return n.Code == code }) {
			notes = append(notes, Note{code, text, action})
		}
	}
	customOnly := func(label string, changes draft.Changes) Action {
		if form.Library != nil {
			return Action{}
		}
		return change(label, changes)
	}
	p, hazards := t.Schedule.Policy(), t.Schedule.Hazards()
	ceiling, ownWaits := units.PreciseDuration(p.Cap), t.Attempts > 1 && p.RetryAfter == 0
	if ownWaits && p.Cap > 0 && p.Growth != backoff.List && backoff.Above(p.Initial, p.Cap) {
		add("cap-below-initial", "The maximum delay of "+ceiling+" is below the first delay of "+units.PreciseDuration(p.Initial)+
			", so the waits never grow. Raise the maximum or lower the first delay.", Action{})
	}
	if ownWaits && p.Growth == backoff.Exponential && p.Multiplier < 1 {
		add("shrinking", "A multiplier below 1 makes each wait shorter than the last, which adds load to a failing server. Use 1 or more.", Action{})
	}
	if n := hazards.AboveCap; n > 0 {
		add("exceeds-cap", "Waits can exceed the "+ceiling+" maximum: the one before attempt "+ordinal(n+1)+" can last "+
			units.Duration(t.Schedule.Wait(n).Max)+". If the maximum must hold, lower it, or use jitter that only shortens waits.", Action{})
	}
	if n := hazards.InStep; n > 0 {
		add("jitter-lost", "Jitter is lost at the maximum: from attempt "+ordinal(n+1)+" most waits are exactly "+ceiling+
			", so clients fall back into step. Raise the maximum, or apply it before the jitter.", customOnly("Apply it before jitter", draft.Changes{"clamp": "before"}))
	}
	if p.Attempts != backoff.Unlimited && t.Attempts < p.Attempts {
		add(dialect.NoteUnreachable, unreachable(t), Action{})
	}
	if hazards.Overflow32 > 0 {
		text := "The wait before attempt " + ordinal(hazards.Overflow32+1) + " overflows 32-bit milliseconds (24.8 days)"
		if hazards.Overflow64 > 0 {
			text += ", and the one before attempt " + ordinal(hazards.Overflow64+1) + " overflows 64-bit nanoseconds (292 years)"
		}
		add("overflow", text+". Real code may wrap to a negative or instant wait there. Set a maximum delay under 24 days.", Action{})
	}
	return notes
}

func libraryNotes(form *draft.PolicyForm) []Note {
	var notes []Note
	for _, note := range form.Notes {
		notes = append(notes, Note{Code: note.Code, Text: note.Text})
	}
	return notes
}

func unreachable(t *plan.Timing) string {
	p := &t.Policy
	lost := "Attempts " + ordinal(t.Attempts+1) + " to " + ordinal(p.Attempts)
	if p.Attempts == t.Attempts+1 {
		lost = "Attempt " + ordinal(p.Attempts)
	}
	switch {
	case p.Limit == 0 || t.EndedBy == backoff.ByCap:
		return lost + " can never run: the maximum delay ends the loop first. Raise it or lower the count."
	case p.RetryAfter > p.Limit:
		return lost + " can never run: the server’s Retry-After is longer than the loop’s time limit. Raise the limit to honour it."
	}
	return lost + " can never run: the loop’s " + units.PreciseDuration(p.Limit) + " limit ends it first. Raise the limit, shorten the waits or lower the count."
}
