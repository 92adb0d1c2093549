package draft

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Field is one input. Its row in a table drives the form, link, draft and report.
type Field struct {
	Key, Label  string
	Hint        string // shown when there is nothing to say about the text
	Placeholder string // what a blank means
	Spec        units.Spec
	Options     []Option // of a choice
	Place       Place

	fallback string                            // the text that a blank stands for
	required func(s scope) bool                // nil for never
	shown    func(s scope) bool                // nil for always
	read     func(string) (units.Value, error) // in place of Spec.Read
	views    []View                            // of a global field that is not in the main form

	// For a policy field: whether it applies beside a library too, and its part of the policy.
	anyLibrary bool
	set        func(p *backoff.Policy, v units.Value)
	get        func(p *backoff.Policy) string
}

// Place is where a field sits on the page.
type Place int

// The places.
const (
	Basic Place = iota
	More        // folded away until it is used
	Trait       // with More, but only once a library's policy has been carried over
)

// Option is one choice of a field.
type Option struct {
	Value, Label, Group, Hint string
	// Rare options exist to carry a library's policy over, and are listed only while chosen.
	Rare bool
}

// choice makes a field of options. The first is the default, and each reads as its index.
func choice(f Field, options ...Option) Field {
	f.Spec.Kind, f.Options, f.fallback = units.KindChoice, options, options[0].Value
	for i, option := range options {
		f.Spec.Words = append(f.Spec.Words, units.Word{Name: option.Value, Number: float64(i), Aliases: []string{units.Clean(option.Label)}})
	}
	return f
}

func option(value, label string) Option { return Option{Value: value, Label: label} }
func rare(value, label string) Option   { return Option{Value: value, Label: label, Rare: true} }

func (o Option) meaning(hint string) Option {
	o.Hint = hint
	return o
}

func lookUp(fields []Field, key string) *Field {
	for i := range fields {
		if fields[i].Key == key {
			return &fields[i]
		}
	}
	return nil
}

const maxTextLength = 20_000

func (f *Field) parse(text string) (units.Value, error) {
	switch {
	case len(text) > maxTextLength:
		return units.Value{}, units.Problem("This is too long: a field takes up to " + units.Grouped(maxTextLength) + " characters.")
	case f.read != nil:
		return f.read(text)
	}
	return f.Spec.Read(text)
}

// scope is the fields of a draft that share a prefix.
type scope struct {
	draft  Draft
	prefix string
	view   View // that is being read
	// The choices on which other fields depend.
	jitter, growth string
}

func (s scope) has(key string) bool { return s.draft.has(s.prefix + key) }

// word is the choice made in a field of the table, or its default.
func (s scope) word(fields []Field, key string) string {
	field := lookUp(fields, key)
	if value, err := field.parse(s.draft.Text(s.prefix + key)); err == nil {
		return value.Word
	}
	return field.fallback
}

func always(scope) bool { return true }
