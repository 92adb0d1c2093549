package dialect

import "backoffplanner/internal/backoff"

var gax = &Library{
	ID: "gax", Name: "gax-go (Google Cloud clients)", Language: golang, Version: "v2.27.1",
	TakesAttempts: true,
	Params: params(
		millis("Initial", "first wait, at most", "1s").as(RoleInitial).defaultAtZero(),
		multiplier("Multiplier", "2"),
		millis("Max", "cap", "30s").as(RoleCap).defaultAtZero(),
	),
	policy: func(r *reading) backoff.Policy {
		growth := r.use("Multiplier", func(m float64) float64 {
			if m < 1 {
				return 2
			}
			return m
		})
		p := r.loop(r.number("Initial"), growth, r.number("Max"))
		p.Jitter, p.First = backoff.FullJitter(), backoff.FirstUncapped
		r.surprise(r.call.Attempts == 0, "Backoff has no count: it retries until the context ends.")
		r.surprise(p.Initial > p.Cap, "The first wait ignores Max.")
		return p
	},
	adapt: func(f *fit) {
		fullJitter(f)
		f.multiplier = max(1, f.multiplier)
		f.capFirstWait()
	},
}
