package draft

import (
	"slices"

	"backoffplanner/internal/units"
)

// Entry is a field with its text and what was read from it.
type Entry struct {
	*Field
	Name    string // the link key, prefix included
	Text    string
	Value   units.Value
	Given   bool // the text, or the field's default, gave a Value
	Example bool
	Error   string
}

// Reading says how the text was read, or is empty if there is none.
func (e *Entry) Reading() string {
	switch {
	case !e.Given:
		return ""
	case e.Options != nil:
		return e.Chosen().Label
	case e.Value.Number == 0 && e.Placeholder == "none" && e.Spec.Kind == units.KindDuration:
		return e.Placeholder
	}
	return e.Spec.Say(e.Value)
}

// Chosen is the option that the text names, or the zero Option.
func (e *Entry) Chosen() Option {
	if i := slices.IndexFunc(e.Options, func(o Option) bool { return o.Value == e.Value.Word }); i >= 0 {
		return e.Options[i]
	}
	return Option{}
}

// Form is the entries that are in use, in order.
type Form []Entry

// Entry returns the entry of a field, or nil if the field is not in use.
func (f Form) Entry(key string) *Entry {
	for i := range f {
		if f[i].Key == key {
			return &f[i]
		}
	}
	return nil
}

// Has reports whether the field is in use and has a value.
func (f Form) Has(key string) bool { return f.Entry(key) != nil && f.Entry(key).Given }

// Value is the field's value, or the zero Value.
func (f Form) Value(key string) units.Value {
	if entry := f.Entry(key); entry != nil {
		return entry.Value
	}
	return units.Value{}
}

// Number is the field's number, or 0.
func (f Form) Number(key string) float64 { return f.Value(key).Number }

// Errors lists the entries that have one.
func (f Form) Errors() []*Entry {
	var wrong []*Entry
	for i := range f {
		if f[i].Error != "" {
			wrong = append(wrong, &f[i])
		}
	}
	return wrong
}

func (s scope) uses(f *Field) bool {
	if _, present := s.draft.inputs[s.prefix+f.Key]; f.Place == Trait && !present {
		return false
	}
	return f.shown == nil || f.shown(s)
}

func (s scope) read(f *Field) Entry {
	name := s.prefix + f.Key
	e := Entry{Field: f, Name: name, Text: s.draft.Text(name), Example: s.draft.IsExample(name)}
	text := e.Text
	if !s.draft.has(name) {
		text = f.fallback
	}
	if text == "" {
		if f.required != nil && f.required(s) {
			e.Error = missing(f)
		}
		return e
	}
	value, err := f.parse(text)
	if err != nil {
		e.Error = err.Error()
		return e
	}
	e.Value, e.Given = value, true
	return e
}

// missing asks for a value in the words of the field's own reader.
func missing(f *Field) string {
	_, err := f.Spec.Read("")
	return err.Error()
}
