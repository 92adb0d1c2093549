package dialect

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var celery = &Library{
	ID: "celery", Name: "Celery", Language: python, Version: "5.6.3",
	TimeoutName: "time_limit",
	Params: params(
		retries("max_retries", "3").orEndless("None"),
		seconds("retry_backoff", "first wait, or true for 1 s", off).as(RoleInitial).or(on, units.Second).or(off, 0, "off"),
		seconds("retry_backoff_max", "cap", "600s").as(RoleCap),
		toggle("retry_jitter", "draw each wait from 0 up", on),
		seconds("default_retry_delay", "every wait, without retry_backoff", "180s"),
	),
	policy: func(r *reading) backoff.Policy {
		if r.number("retry_backoff") == 0 {
			r.surprise(true, "retry_backoff is off, so every wait is default_retry_delay, with no jitter.")
			return r.constant(r.number("default_retry_delay"))
		}
		initial := r.use("retry_backoff", func(ms float64) float64 { return max(units.Second, wholeSeconds(ms)) })
		p := r.loop(initial, 2, r.use("retry_backoff_max", wholeSeconds))
		if r.on("retry_jitter") {
			p.Jitter, p.Quantum = backoff.Jitter{Below: 1, Extra: units.Second}, units.Second
			r.surprise(true, "Jitter picks a whole number of seconds, 0 included, so early retries bunch on a few values.")
		}
		return p
	},
	adapt: func(f *fit) {
		if !f.jittered() && f.flatten() {
			f.toggle("retry_backoff", false)
			f.set("default_retry_delay", f.initial)
			return
		}
		f.toggle("retry_jitter", f.jittered())
		fullJitter(f)
		f.initial = max(units.Second, wholeSeconds(f.initial+units.Second/2))
		f.set("retry_backoff_max", max(units.Second, wholeSeconds(f.capSetting()+units.Second/2)))
	},
}

func wholeSeconds(ms float64) float64 { return math.Floor(ms/units.Second) * units.Second }
