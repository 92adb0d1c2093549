package draft

import (
	"slices"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// View is one of the page's questions.
type View string

// The views.
const (
	ScheduleView View = "schedule"
	OddsView     View = "odds"
	SolveView    View = "solve"
	ConfigView   View = "config"
	LayersView   View = "layers"
	LoadView     View = "load"
	CompareView  View = "compare"
)

// The scenarios of the load view.
const (
	HerdScenario       = "herd"
	OutageScenario     = "outage"
	ContentionScenario = "contention"
)

var rateSpec = units.Spec{Kind: units.KindRate, Max: 1e12}

// globalFields are the inputs that belong to no one policy. Those with no views
// are part of the main form. Their conditions are asked of one view at a time.
var globalFields []Field

func init() { // the conditions look fields up in this table
	in := func(views ...View) []View { return views }
	globalFields = []Field{
		{Key: Deadline, Label: "Caller’s deadline", Placeholder: "none", Spec: optionalSpec, required: solvingFor(Deadline)},
		{Key: Rate, Label: "Requests per second", Placeholder: "optional", Hint: "before any retries", Spec: rateSpec, required: scenarioIs(OutageScenario)},
		choice(Field{Key: ViewKey, Label: "Question", shown: viewIsWrong},
			option(string(ScheduleView), "How long?"), option(string(OddsView), "How likely?"), option(string(SolveView), "What to set?"),
			option(string(ConfigView), "Which config?"), option(string(LayersView), "Nested retries?"),
			option(string(LoadView), "How much load?"), option(string(CompareView), "What changes?")),
		{Key: Find, Label: "Find", views: in(SolveView), Spec: units.Spec{Kind: units.KindChoice}},
		choice(Field{Key: Goal, Label: "So that it", views: in(SolveView)}, option(Deadline, "Fits the deadline"), option(Outage, "Outlasts an outage")),
		choice(Field{Key: Scenario, Label: "Scenario", views: in(LoadView)},
			option(HerdScenario, "All fail at once"), option(OutageScenario, "An outage"), option(ContentionScenario, "Race for one row")),
		{Key: Fail, Label: "Attempts that fail (%)", Placeholder: "optional", Spec: percentSpec, views: in(OddsView, CompareView)},
		{
			Key: Outage, Label: "Outage length", Placeholder: "such as 5 min", Spec: units.Spec{Kind: units.KindDuration},
			views:    in(OddsView, SolveView, LoadView, CompareView),
			required: needsOutage, shown: func(s scope) bool { return needsOutage(s) || s.view != SolveView && s.view != LoadView },
		},
		{
			Key: Confidence, Label: "Confidence (%)", Placeholder: "100", fallback: "100", views: in(SolveView),
			Spec: units.Spec{Kind: units.KindPercent, Min: 0.01, Max: 1},
		},
		libraryField(Field{Key: Target, Label: "Write it for", views: in(ConfigView)}),
		{
			Key: Clients, Label: "Clients", Spec: units.Spec{Kind: units.KindCount, Min: 1, Max: 1e12}, views: in(LoadView),
			required: always, shown: scenarioIs(HerdScenario, ContentionScenario),
		},
		{Key: Capacity, Label: "Capacity (calls/s)", Spec: rateSpec, views: in(LoadView), required: always, shown: scenarioIs(OutageScenario)},
		{
			Key: Budget, Label: "Retry budget (%)", Placeholder: "none", Hint: "of original requests", views: in(LoadView),
			Spec: units.Spec{Kind: units.KindPercent, Max: backoff.MaxAttempts}, shown: scenarioIs(OutageScenario),
		},
		{
			Key: Bucket, Label: "Bucket width", Placeholder: "automatic", views: in(LoadView),
			Spec: units.Spec{Kind: units.KindDuration, Bare: units.Millisecond, Min: units.Microsecond}, shown: scenarioIs(HerdScenario, OutageScenario),
		},
	}
}

// viewIsWrong gives the view, which the tabs set, a field only to hold its error.
func viewIsWrong(s scope) bool {
	return s.has(ViewKey) && s.read(lookUp(globalFields, ViewKey)).Error != ""
}

func solvingFor(goal string) func(scope) bool {
	return func(s scope) bool { return s.view == SolveView && s.word(globalFields, Goal) == goal }
}

func scenarioIs(names ...string) func(scope) bool {
	return func(s scope) bool {
		return s.view == LoadView && slices.Contains(names, s.word(globalFields, Scenario))
	}
}

func needsOutage(s scope) bool { return solvingFor(Outage)(s) || scenarioIs(OutageScenario)(s) }

// Views lists the views with their names as questions.
func Views() []Option { return lookUp(globalFields, ViewKey).Options }

// View is the open view.
func (d Draft) View() View { return View(scope{draft: d}.word(globalFields, ViewKey)) }
