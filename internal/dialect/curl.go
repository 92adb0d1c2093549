package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var curl = &Library{
	ID: "curl", Name: "curl --retry", Language: platform, Version: "8.23.0",
	TimeoutName: "--max-time",
	Params: params(
		retries("retry", "0"),
		seconds("retry-delay", "every wait; 0 doubles from 1 s", "0").as(RoleInitial),
		seconds("retry-max-time", "time limit, checked before each wait", "none").as(RoleLimit).offAtZero(),
	),
	example: Settings{"retry": "3"},
	policy: func(r *reading) backoff.Policy {
		p := r.loop(units.Second, 2, 10*units.Minute)
		if delay := r.number("retry-delay"); delay > 0 {
			p = r.constant(delay)
			r.surprise(true, "--retry-delay switches the doubling off: every wait is the same.")
		}
		stop := backoff.CheckThenSleep
		if p.RetryAfter = r.hint(); p.RetryAfter > 0 {
			stop = backoff.LookAhead
		}
		r.limit(&p, "retry-max-time", stop)
		r.surprise(p.Stop == backoff.CheckThenSleep, "--retry-max-time is checked before each wait, so the last attempt can start after it.")
		return p
	},
	adapt: func(f *fit) {
		switch {
		case f.flatten():
			f.initial = max(units.Millisecond, f.initial)
		case f.multiplier >= 1.5 && f.initial >= units.Second/2 && f.initial <= 2*units.Second:
			f.omit("retry-delay")
		default:
			f.initial = max(units.Millisecond, units.Significant(f.total()/float64(min(f.waits, horizon)), 3))
		}
	},
}
