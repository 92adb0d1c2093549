package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

const stepFunctionsLongest = 99_999_999 * units.Second

var stepFunctions = &Library{
	ID: "step-functions", Name: "AWS Step Functions", Language: platform, Version: "developer guide", Checked: ReadOnly,
	TimeoutName: "TimeoutSeconds", timeout: seconds("", "", "").whole().within(units.Second, stepFunctionsLongest),
	Params: params(
		retries("MaxAttempts", "3").orEndless("unlimited"),
		seconds("IntervalSeconds", "first wait", "1").as(RoleInitial).whole().within(units.Second, stepFunctionsLongest),
		multiplier("BackoffRate", "2").atLeast(1),
		seconds("MaxDelaySeconds", "cap", "none").as(RoleCap).whole().within(units.Second, 31_622_400*units.Second).orEndless("none"),
		choice("JitterStrategy", "jitter", "NONE", "NONE", "FULL"),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("IntervalSeconds"), r.number("BackoffRate"), r.number("MaxDelaySeconds"))
		r.countsRetries("MaxAttempts")
		if r.word("JitterStrategy") == "FULL" {
			p.Jitter = backoff.FullJitter()
			r.surprise(p.Cap < endless, "AWS does not say whether the cap comes before or after the jitter. It is taken to come before.")
		}
		return p
	},
	adapt: func(f *fit) {
		if f.jittered() {
			f.choose("JitterStrategy", "FULL")
		}
		fullJitter(f)
	},
}
