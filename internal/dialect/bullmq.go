package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var bullMQ = &Library{
	ID: "bullmq", Name: "BullMQ", Language: javaScript, Version: "6.9.0",
	Params: params(
		attempts("attempts", "0"),
		choice("type", "growth", "", "exponential", "fixed"),
		millis("delay", "first wait", "0").as(RoleInitial),
		share("jitter", "jitter, up to this share less", "0"),
	),
	example: Settings{"attempts": "3", "type": "exponential", "delay": "1000"},
	policy: func(r *reading) backoff.Policy {
		p := r.constant(r.number("delay"))
		p.Jitter.Below, p.Quantum = r.number("jitter"), units.Millisecond
		if r.mode("type", "exponential") == "exponential" {
			p.Multiplier = 2
		}
		if p.Jitter.Below == 0 {
			p.Rounding = backoff.RoundNearest
		}
		r.surprise(p.Attempts == 1, "A job is not retried unless attempts is 2 or more.")
		r.surprise(p.Attempts > 10 && p.Multiplier > 1 && p.Initial > 0, "There is no cap: each wait is twice the last, to the end.")
		return p
	},
	adapt: func(f *fit) {
		f.set("jitter", 1-f.ratio())
		f.drawFrom(f.ratio(), 1)
		f.choose("type", "exponential")
		if f.flatten() || f.multiplier < 1.5 {
			f.choose("type", "fixed")
		}
	},
}
