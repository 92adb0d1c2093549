package draft

import (
	"slices"
	"strings"

	"backoffplanner/internal/fleet"
	"backoffplanner/internal/units"
)

// Inputs is everything that one view of a draft reads.
type Inputs struct {
	Draft Draft
	View  View
	Main  PolicyForm
	// Caller has the deadline and the request rate, and Own the view's own fields.
	Caller, Own Form
	// Others has the inner layers, or the pinned policy.
	Others []PolicyForm
	// Unsolved says that the field being solved for is blank, and Main has a stand-in for it.
	Unsolved bool
}

// Read interprets the fields that a view uses.
func (d Draft) Read(view View) *Inputs {
	in := &Inputs{Draft: d, View: view, Main: d.PolicyForm(Main)}
	s := scope{draft: d, view: view}
	for i := range globalFields {
		switch field := &globalFields[i]; {
		case !s.uses(field):
		case field.views == nil:
			in.Caller = append(in.Caller, readAboveZero(s, field))
		case slices.Contains(field.views, view):
			in.Own = append(in.Own, readAboveZero(s, in.fitted(field, s)))
		}
	}
	switch view {
	case SolveView:
		in.excuseUnsolved()
	case LayersView:
		for _, prefix := range d.Layers()[1:] {
			in.Others = append(in.Others, d.PolicyForm(prefix))
		}
	case CompareView:
		if d.HasPolicy(Pinned) {
			in.Others = append(in.Others, d.PolicyForm(Pinned))
		}
	default:
	}
	return in
}

// readAboveZero reads a global field, of which those that are required cannot be 0.
func readAboveZero(s scope, f *Field) Entry {
	e := s.read(f)
	if e.Given && e.Value.Number == 0 && f.required != nil && f.required(s) {
		e.Error = "This question needs a value above 0."
	}
	return e
}

// fitted adapts a field whose range depends on other fields.
func (in *Inputs) fitted(field *Field, s scope) *Field {
	fitted := *field
	switch {
	case field.Key == Find && len(in.Main.Solvable()) > 0:
		fitted = choice(fitted, in.Main.Solvable()...)
		for textbook := range roles {
			if i := slices.IndexFunc(fitted.Options, func(o Option) bool { return o.Value == in.Main.KeyFor(textbook) }); i >= 0 {
				fitted.Spec.Words[i].Aliases = append(fitted.Spec.Words[i].Aliases, textbook)
			}
		}
		if count := in.Main.KeyFor(Attempts); count != "" {
			fitted.fallback = count
		}
	case field.Key == Target && in.Main.Library != nil:
		fitted.fallback = in.Main.Library.ID
	case field.Key == Target:
		fitted.fallback = defaultTarget
	case field.Key == Clients && scenarioIs(ContentionScenario)(s):
		fitted.Spec.Max = fleet.MaxContenders
	}
	return &fitted
}

// excuseUnsolved lets the field that is being solved for be blank.
func (in *Inputs) excuseUnsolved() {
	entry := in.Main.Entry(in.Own.Value(Find).Word)
	if entry == nil || entry.Error == "" || in.Draft.has(entry.Name) || in.Draft.has(Retries) && entry.Key == Attempts {
		return
	}
	standIn := entry.Spec.Plain(units.Value{Number: max(entry.Spec.Min, entry.Spec.Bare, 1)})
	in.Main, in.Unsolved = in.Draft.With(Changes{entry.Name: standIn}).PolicyForm(Main), true
	for i := range in.Main.Form {
		if e := &in.Main.Form[i]; e.Key == entry.Key || entry.Key == Attempts && e.Key == Retries {
			e.Text, e.Given = "", false
		}
	}
}

// FindsAttempts reports whether the solver is asked for attempts by that name,
// whatever the library's own parameter counts.
func (in *Inputs) FindsAttempts() bool {
	return strings.EqualFold(strings.TrimSpace(in.Draft.Text(Find)), Attempts)
}

// Forms lists every form that the view reads.
func (in *Inputs) Forms() []Form {
	forms := []Form{in.Main.Form, in.Caller, in.Own}
	for _, other := range in.Others {
		forms = append(forms, other.Form)
	}
	return forms
}

// Errors lists the entries that have one.
func (in *Inputs) Errors() []*Entry {
	var wrong []*Entry
	for _, form := range in.Forms() {
		wrong = append(wrong, form.Errors()...)
	}
	return wrong
}

// Uses reports whether the draft has inputs for a view, or has it open.
func (d Draft) Uses(view View) bool {
	uses := map[View]bool{
		ScheduleView: true,
		OddsView:     d.has(Fail) || d.has(Outage),
		SolveView:    d.has(Find) || d.has(Goal) || d.has(Confidence),
		ConfigView:   d.has(Target),
		LayersView:   len(d.Layers()) > 1,
		LoadView:     d.has(Scenario) || d.has(Clients) || d.has(Capacity),
		CompareView:  d.HasPolicy(Pinned),
	}
	return uses[view] || view == d.View()
}
