package draft

import (
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

const (
	custom = "custom"
	// defaultTarget is what a custom policy is written for until the user picks a library.
	defaultTarget = "tenacity"
)

// libraryField is a choice of every library, after any other options.
func libraryField(f Field, options ...Option) Field {
	for _, library := range dialect.All() {
		options = append(options, Option{Value: library.ID, Label: library.Name, Group: library.Language, Hint: "Checked against " + library.Version + " (" + library.Checked.String() + ")"})
	}
	f = choice(f, options...)
	spec := f.Spec
	f.read = func(text string) (units.Value, error) {
		value, err := spec.Read(text)
		if err != nil {
			err = units.Problem(units.Quote(text) + " is not a library known here. Pick one from the list.")
		}
		return value, err
	}
	return f
}

// library is the one chosen for a policy, or nil.
func (d Draft) library(prefix string) *dialect.Library {
	if !d.has(prefix + Lib) {
		return nil
	}
	library, _ := dialect.Find(scope{draft: d, prefix: prefix}.word(policyFields, Lib))
	return library
}

// paramField presents a library's parameter. The library checks what is required.
func paramField(param *dialect.Param) *Field {
	f := &Field{Key: LibPrefix + param.Name, Label: param.Name, Hint: param.Help, Placeholder: param.Default, Spec: param.Spec, read: param.Read}
	switch param.Spec.Kind {
	case units.KindChoice:
		if f.fallback = param.Default; param.Default == "" {
			f.Options = []Option{option("", "automatic")}
		}
		for _, word := range param.Spec.Words {
			f.Options = append(f.Options, option(word.Name, word.Name))
		}
	case units.KindDuration:
		if param.Spec.Bare == units.Second {
			f.Label += " (s)"
		}
	default:
	}
	return f
}
