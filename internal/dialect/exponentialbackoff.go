package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var exponentialBackoff = &Library{
	ID: "exponential-backoff", Name: "exponential-backoff", Language: javaScript, Version: "3.1.3",
	Params: params(
		attempts("numOfAttempts", "10").orEndless("Infinity"),
		millis("startingDelay", "first wait", "100").as(RoleInitial),
		multiplier("timeMultiple", "2").positive(),
		millis("maxDelay", "cap", "Infinity").as(RoleCap).orEndless("Infinity"),
		choice("jitter", "jitter", "none", "none", "full"),
		toggle("delayFirstAttempt", "also wait before the first call", off),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("startingDelay"), r.number("timeMultiple"), r.number("maxDelay"))
		r.use("numOfAttempts", atLeastOne)
		if r.word("jitter") == "full" {
			p.Jitter, p.Quantum, p.Rounding = backoff.FullJitter(), units.Millisecond, backoff.RoundNearest
		}
		if r.on("delayFirstAttempt") {
			r.surprise(true, "delayFirstAttempt also waits before the first call, which moves every later wait up one step.")
			p.Initial, p.WaitsFirst = p.Initial*p.Multiplier, true
		}
		return p
	},
	adapt: func(f *fit) {
		if f.jittered() {
			f.choose("jitter", "full")
		}
		fullJitter(f)
		if f.source.WaitsFirst {
			f.choose("delayFirstAttempt", on)
			f.initial /= f.multiplier
		}
	},
}
