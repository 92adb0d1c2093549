package dialect

import "backoffplanner/internal/backoff"

var cenkalti = &Library{
	ID: "cenkalti", Name: "cenkalti/backoff v5 and later", Language: golang, Version: "v7.1.4",
	Params: params(
		attempts("WithMaxTries", "unlimited").offAtZero(),
		millis("InitialInterval", "first wait", "500ms").as(RoleInitial).defaultAtZero(),
		multiplier("Multiplier", "1.5"),
		share("RandomizationFactor", "jitter, ± this share", "0.5").within(0, backoff.MaxMultiplier),
		millis("MaxInterval", "cap, before jitter", "60s").as(RoleCap).offAtZero(),
		millis("WithMaxElapsedTime", "time limit", "15m").as(RoleLimit).offAtZero(),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("InitialInterval"), r.use("Multiplier", atLeastOne), r.number("MaxInterval"))
		p.Jitter = backoff.ProportionalJitter(r.use("RandomizationFactor", func(j float64) float64 { return min(j, 1) }))
		p.RetryAfter = r.hintFrom("a backoff.RetryAfter error from your operation")
		cenkaltiLimit(r, &p, "WithMaxElapsedTime")
		r.surprise(p.Initial > p.Cap, "Before v7.0.4 the first wait ignored MaxInterval, as it does in v4.")
		return p
	},
	adapt: func(f *fit) {
		f.set("RandomizationFactor", f.spread())
		f.multiplier = max(1, f.multiplier)
	},
}

var cenkaltiV4 = &Library{
	ID: "cenkalti-v4", Name: "cenkalti/backoff v4", Language: golang, Version: "v4.3.0",
	Params: params(
		retries("WithMaxRetries", "unlimited").orEndless("unlimited"),
		millis("InitialInterval", "first wait", "500ms").as(RoleInitial),
		multiplier("Multiplier", "1.5").positive(),
		share("RandomizationFactor", "jitter, ± this share", "0.5"),
		millis("MaxInterval", "cap, before jitter", "60s").as(RoleCap),
		millis("MaxElapsedTime", "time limit", "15m").as(RoleLimit).offAtZero(),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("InitialInterval"), r.number("Multiplier"), r.number("MaxInterval"))
		p.Jitter, p.First = backoff.ProportionalJitter(r.number("RandomizationFactor")), backoff.FirstUncapped
		cenkaltiLimit(r, &p, "MaxElapsedTime")
		r.reject(p.Multiplier < 1 && p.Cap > 0 && p.Initial*p.Multiplier > p.Cap, "Multiplier",
			"Waits that shrink from above MaxInterval cannot be planned. Lower InitialInterval, or use a Multiplier of 1 or more.")
		r.surprise(p.Cap == 0, "A MaxInterval of 0 does not switch the cap off: every wait after the first is 0.")
		r.surprise(p.Cap > 0 && p.Initial > p.Cap, "The first wait ignores MaxInterval.")
		return p
	},
	adapt: func(f *fit) {
		f.set("RandomizationFactor", f.spread())
		f.capFirstWait()
	},
}

func cenkaltiLimit(r *reading, p *backoff.Policy, name string) {
	r.limit(p, name, backoff.LookAhead)
	r.surprise(!r.given(name) && p.Attempts == backoff.Unlimited, "With no count set, only the default "+name+" of 15 min ends the loop.")
}
