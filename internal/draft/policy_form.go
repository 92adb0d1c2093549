package draft

import (
	"maps"
	"math"
	"slices"
	"strings"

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

// Vary returns the policy with one numeric field at another value, or false if
// the library refuses that value.
func (f *PolicyForm) Vary(key string, x float64) (backoff.Policy, bool) {
	entry, value := f.Entry(key), units.Value{Number: x}
	if f.Library == nil {
		p := f.Policy
		entry.set(&p, value)
		return p, true
	}
	settings, call := f.Settings, f.Call
	switch key {
	case Attempts:
		call.Attempts = int(x)
	case Timeout:
		call.Timeout = x
	default:
		settings = maps.Clone(settings)
		settings[strings.TrimPrefix(key, LibPrefix)] = entry.Spec.Plain(value)
	}
	result := f.Library.Resolve(settings, call)
	return result.Policy, len(result.Errors) == 0
}

// roles maps the textbook keys to the parts that library parameters play.
var roles = map[string]dialect.Role{
	Attempts: dialect.RoleCount, Initial: dialect.RoleInitial, Multiplier: dialect.RoleMultiplier, Cap: dialect.RoleCap,
}

// KeyFor is the key of the field that plays a textbook key's part, or "" if none does.
func (f *PolicyForm) KeyFor(key string) string {
	if f.Entry(key) != nil {
		return key
	}
	if role, ok := roles[key]; ok && f.Library != nil {
		if i := slices.IndexFunc(f.Library.Params, func(p dialect.Param) bool { return p.Role == role }); i >= 0 {
			return LibPrefix + f.Library.Params[i].Name
		}
	}
	return ""
}

// Solvable lists the fields that the solver can find.
func (f *PolicyForm) Solvable() []Option {
	var options []Option
	for _, entry := range f.Form {
		_, textbook := roles[entry.Key]
		if textbook || entry.Key == Timeout || strings.HasPrefix(entry.Key, LibPrefix) && entry.Options == nil {
			options = append(options, option(entry.Key, entry.Label))
		}
	}
	return options
}

// keysOf writes a policy as custom fields.
func keysOf(p backoff.Policy, prefix string) Changes {
	changes := Changes{}
	s := scope{jitter: jitterName(&p), growth: lookUp(policyFields, Growth).Options[p.Growth].Value}
	for i := range policyFields {
		field := &policyFields[i]
		if field.get == nil || field.shown != nil && !field.shown(s) {
			continue
		}
		if text := field.get(&p); text != "" {
			changes[prefix+field.Key] = text
		}
	}
	return changes
}
