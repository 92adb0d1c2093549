package ui

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/units"
)

// field is a labelled control with a line under it: how it was read, or what is wrong.
type field struct {
	app.Compo
	Shown   shownField
	Options []draft.Option
}

type shownField struct {
	Name, Label, Text, Placeholder, Hint, Error string
	Example, Wide                               bool
}

func newField(e *draft.Entry) *field {
	return &field{Options: e.Options, Shown: shownField{
		Name: e.Name, Label: e.Label, Text: controlText(e), Placeholder: e.Placeholder, Hint: hintFor(e), Error: e.Error, Example: e.Example,
		Wide: e.Key == draft.Lib || e.Key == draft.Target || e.Spec.Kind == units.KindDurations || len(e.Label) > 23 || len(e.Label) > 19 && strings.HasPrefix(e.Key, draft.LibPrefix),
	}}
}

// controlText is the value that the entry's control should have.
func controlText(e *draft.Entry) string {
	if e.Options != nil && e.Given {
		return e.Value.Word
	}
	return strings.ReplaceAll(e.Text, "\n", " ") // which a text input would drop
}

func hintFor(e *draft.Entry) string {
	if e.Options != nil {
		return e.Chosen().Hint + e.Hint
	}
	reading, typed := e.Reading(), strings.TrimSpace(e.Text)
	switch {
	case typed == "" || reading == typed && e.Spec.Kind != units.KindDuration:
		return e.Hint
	case e.Hint == "" || e.Spec.Kind == units.KindDurations || e.Spec.Kind == units.KindPercent:
		return reading
	}
	return reading + " · " + e.Hint
}

func (f *field) Render() app.UI {
	s := &f.Shown
	afterRender(f, func(root app.Value) { setValue(root.Get("children").Index(1), f.Shown.Text) })
	class, hint := "field", el("p").Attr("id", "h-"+s.Name).Text(s.Hint)
	if s.Wide {
		class += " wide"
	}
	if s.Example {
		class += " example"
	}
	if s.Error != "" {
		hint = el("p").Attr("id", "h-"+s.Name).Attr("data-error", s.Name).Text(s.Error)
	}
	return el("div").Attr("class", class).Body(el("label").Attr("for", "f-"+s.Name).Text(s.Label), f.control(), hint)
}

func (f *field) control() app.UI {
	s := &f.Shown
	if f.Options != nil {
		control := el("select").Attr("id", "f-"+s.Name).Attr("name", s.Name).Attr("aria-describedby", "h-"+s.Name).Attr("autocomplete", "off")
		if s.Error != "" {
			control.Attr("aria-invalid", "true")
		}
		return control.Body(f.options()...)
	}
	control := textInput(s.Name).Attr("aria-describedby", "h-"+s.Name)
	if s.Placeholder != "" {
		control.Attr("placeholder", s.Placeholder)
	}
	if s.Error != "" {
		control.Attr("aria-invalid", "true")
	}
	if app.IsServer {
		control.Attr("value", s.Text)
	}
	return control
}

func (f *field) options() []app.UI {
	var all, group []app.UI
	known := false
	for i, o := range f.Options {
		chosen := o.Value == f.Shown.Text
		if known = known || chosen; o.Rare && !chosen {
			continue
		}
		option := el("option").Attr("value", o.Value).Text(o.Label)
		if chosen && app.IsServer {
			option.Attr("selected", "true")
		}
		if o.Group == "" {
			all = append(all, option)
		} else if group = append(group, option); i+1 == len(f.Options) || f.Options[i+1].Group != o.Group {
			all, group = append(all, el("optgroup").Attr("label", o.Group).Body(group...)), nil
		}
	}
	if !known {
		all = append(all, el("option").Attr("value", f.Shown.Text).Text(units.Quote(f.Shown.Text)))
	}
	return all
}

func fields(entries draft.Form) []app.UI {
	all := make([]app.UI, len(entries))
	for i := range entries {
		all[i] = newField(&entries[i])
	}
	return all
}
