package draft

import (
	"slices"

	"backoffplanner/internal/units"
)

// opening turns to another view, scenario or goal, and fills in an example for
// it. Examples for the one before go unless the user has worked on it, so that
// looking around leaves nothing in the link.
func (d Draft) opening(key, text string) Draft {
	if from := d.View(); key != ViewKey || !d.touched(from) {
		d = d.without(func(k string) bool { return d.IsExample(k) && d.belongs(k, from) })
	}
	if d = d.With(Changes{key: text}); d.View() == ScheduleView {
		d.remove(ViewKey)
	}
	return d.withViewExample()
}

// belongs reports whether a key is an input of the view, and not of the opening example.
func (d Draft) belongs(key string, view View) bool {
	if prefix, _ := splitKey(key); prefix != Main {
		return prefix == Pinned && view == CompareView || prefix != Pinned && view == LayersView
	}
	field := lookUp(globalFields, key)
	return field != nil && (slices.Contains(field.views, view) || key == Rate && view == LoadView)
}

func (d Draft) touched(view View) bool {
	for key := range d.inputs {
		if d.has(key) && !d.IsExample(key) && d.belongs(key, view) {
			return true
		}
	}
	return false
}

// withViewExample fills in what the open view needs in order to show an answer.
func (d Draft) withViewExample() Draft {
	s := scope{draft: d, view: d.View()}
	switch {
	case s.view == LayersView && len(d.Layers()) == 1:
		return d.AddLayer()
	case s.view == CompareView && !d.HasPolicy(Pinned):
		return d.suggest(d.rival())
	case s.view == SolveView && !d.has(Goal) && !d.has(Deadline):
		return d.suggest(Changes{Goal: Outage, Outage: "1m"})
	case solvingFor(Outage)(s):
		return d.without(func(key string) bool { return key == Deadline && d.IsExample(key) }).suggest(Changes{Outage: "1m"})
	case solvingFor(Deadline)(s):
		return d.suggest(Changes{Deadline: Example().Text(Deadline)})
	case scenarioIs(HerdScenario)(s):
		return d.suggest(Changes{Clients: "10000"})
	case scenarioIs(ContentionScenario)(s):
		return d.suggest(Changes{Clients: "100"})
	case scenarioIs(OutageScenario)(s):
		d = d.suggest(Changes{Rate: "100", Outage: "10s"})
		rate, _ := rateSpec.Read(d.Text(Rate))
		return d.suggest(Changes{Capacity: units.Plain(min(1.5*rate.Number, rateSpec.Max))})
	}
	return d
}

// rival is the main policy with the other of no jitter and full jitter, as a pinned one.
func (d Draft) rival() Changes {
	form := d.PolicyForm(Main)
	if len(form.Errors()) > 0 {
		return Example().policyAs(Main, Pinned)
	}
	p := form.Policy
	if p.Jitter = plainJitters["none"]; jitterName(&form.Policy) == "none" {
		p.Jitter = plainJitters["full"]
	}
	return keysOf(p, Pinned)
}
