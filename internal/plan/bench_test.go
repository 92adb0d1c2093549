package plan_test

import (
	"testing"

	"backoffplanner/internal/draft/drafttest"
	"backoffplanner/internal/plan"
)

// BenchmarkPlan times the core, from typed text to a view's numbers.
func BenchmarkPlan(b *testing.B) {
	const policy = "&initial=130ms&cap=45s&jitter=full&timeout=700ms&deadline=1h"
	for _, bench := range [][2]string{
		{"schedule-25", "attempts=25"},
		{"schedule-100000", "attempts=100000&multiplier=1.0001"},
		{"odds-25", "view=odds&attempts=25&fail=30&outage=5m"},
		{"odds-5000", "view=odds&attempts=5000&fail=30&outage=30h"},
		{"solve", "view=solve&find=cap&attempts=25&goal=outage&outage=5m&confidence=99"},
		{"herd", "view=load&attempts=25&clients=50000"},
		{"outage", "view=load&scenario=outage&attempts=8&rps=100&capacity=150&outage=1m"},
		{"contention", "view=load&scenario=contention&attempts=2&clients=100"},
	} {
		d := drafttest.Link(b, bench[1]+policy)
		b.Run(bench[0], func(b *testing.B) {
			for b.Loop() {
				plan.New(d.Read(d.View()), nil).Complete(nil)
			}
		})
	}
}
