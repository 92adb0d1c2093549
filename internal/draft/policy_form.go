package draft

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// PolicyForm is one policy's entries and, if they have no errors, the policy.
type PolicyForm struct {
	Form
	Prefix string
	Policy backoff.Policy

	// With a library:
	Library  *dialect.Library
	Settings dialect.Settings
	Call     dialect.Call
	Notes    []dialect.Note
	Ignored  []string // keys of custom fields that have text
}

// PolicyForm reads the policy with the given prefix.
func (d Draft) PolicyForm(prefix string) PolicyForm {
	s := scope{draft: d, prefix: prefix}
	f := PolicyForm{Prefix: prefix, Library: d.library(prefix), Form: make(Form, 0, 16)}
	if f.Library != nil {
		f.readLibrary(s)
		return f
	}
	s.jitter, s.growth = s.word(policyFields, Jitter), s.word(policyFields, Growth)
	for i := range policyFields {
		if field := &policyFields[i]; s.uses(field) {
			f.Form = append(f.Form, s.read(field))
		}
	}
	if f.Entry(Lib).Error != "" { // the other fields may well be that library's
		f.Form = f.Form[:1]
		return f
	}
	f.pairCounts(true)
	for _, entry := range f.Form {
		if entry.Given && entry.set != nil {
			entry.set(&f.Policy, entry.Value)
		}
	}
	if p := &f.Policy; p.WaitsFirst && (p.Limit > 0 || s.growth != "exponential" || !s.grows()) {
		f.Entry(waitFirst).Error = "This goes only with exponential growth and no time limit. Choose No."
	}
	return f
}

func (f *PolicyForm) readLibrary(s scope) {
	f.Form, f.Settings = append(f.Form, s.read(&policyFields[0])), dialect.Settings{}
	for i := range f.Library.Params {
		param := &f.Library.Params[i]
		f.Form = append(f.Form, s.read(paramField(param)))
		if entry := f.Form[len(f.Form)-1]; entry.Given && s.has(entry.Key) {
			f.Settings[param.Name] = entry.Text
		}
	}
	for i := 1; i < len(policyFields); i++ {
		field := &policyFields[i]
		switch isCount := field.Key == Attempts || field.Key == Retries; {
		case field.Key == Timeout:
			f.Form = append(f.Form, s.read(timeoutField(field, f.Library)))
		case field.anyLibrary || isCount && f.Library.TakesAttempts:
			f.Form = append(f.Form, s.read(field))
		case s.has(field.Key):
			f.Ignored = append(f.Ignored, s.prefix+field.Key)
		}
	}
	if f.Library.TakesAttempts {
		f.pairCounts(false)
	}
	f.Call = dialect.Call{Attempts: int(min(f.Number(Attempts), backoff.Unlimited)), Timeout: f.Number(Timeout), RetryAfter: f.Number(RetryAfter)}
	result := f.Library.Resolve(f.Settings, f.Call)
	f.Policy, f.Notes = result.Policy, result.Notes
	for name, message := range result.Errors {
		entry := f.Entry(LibPrefix + name)
		if entry == nil {
			entry = f.Entry(name)
		}
		if entry.Error == "" {
			entry.Error = message
		}
	}
}

func timeoutField(plain *Field, library *dialect.Library) *Field {
	field := *plain
	if field.Hint = library.TimeoutName; field.Hint == "" {
		field.Label, field.Hint = "Assumed timeout", "not enforced"
	}
	return &field
}

// pairCounts fills in attempts from retries or the reverse, or both from a list.
func (f *PolicyForm) pairCounts(required bool) {
	attempts, retries := f.Entry(Attempts), f.Entry(Retries)
	derive := func(e *Entry, count float64, from *Entry) {
		e.Value, e.Given, e.Example = units.Value{Number: count}, true, from.Example
		if e.Text = countText(count); math.IsInf(count, 1) {
			e.Value.Word = e.Text
		}
	}
	switch {
	case attempts.Error != "" || retries.Error != "":
	case attempts.Given && retries.Given:
		if attempts.Value.Number != retries.Value.Number+1 {
			retries.Error = attempts.Reading() + " attempts make " + units.Count(attempts.Value.Number-1) + " retries, not " + retries.Reading() + ". Change either."
			attempts.Error = "This disagrees with the retries."
		}
	case attempts.Given:
		derive(retries, attempts.Value.Number-1, attempts)
	case retries.Given:
		derive(attempts, retries.Value.Number+1, retries)
	case f.Entry(Waits) != nil:
		for extra, entry := range []*Entry{retries, attempts} {
			field := *entry.Field
			entry.Value.Number, entry.Given = float64(len(f.Value(Waits).List)+extra), true
			field.Placeholder, field.Hint = countText(entry.Value.Number), "from the list"
			entry.Field = &field
		}
	case required:
		attempts.Error = "Enter the number of attempts, or “unlimited”."
	}
}

func countText(count float64) string {
	if math.IsInf(count, 1) {
		return units.Endless().Name
	}
	return units.Plain(count)
}
