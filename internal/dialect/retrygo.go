package dialect

import "backoffplanner/internal/backoff"

var retryGo = &Library{
	ID: "retry-go", Name: "avast/retry-go", Language: golang, Version: "v4.7.0 and v5.1.1",
	Params: params(
		attempts("Attempts", "10").offAtZero(),
		millis("Delay", "first wait", "100ms").as(RoleInitial),
		millis("MaxJitter", "jitter, up to this much more", "100ms"),
		millis("MaxDelay", "cap, after jitter", "none").as(RoleCap).offAtZero(),
		choice("DelayType", "growth and jitter; CombineDelay is BackOffDelay plus RandomDelay", "CombineDelay",
			"CombineDelay", "BackOffDelay", "FixedDelay", "RandomDelay", "FullJitterBackoffDelay"),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(0, 2, r.number("MaxDelay"))
		switch r.word("DelayType") {
		case "FullJitterBackoffDelay":
			p.Initial, p.Jitter = 2*r.number("Delay"), backoff.FullJitter()
			r.surprise(p.Initial > 0, "FullJitterBackoffDelay starts from twice Delay.")
		case "BackOffDelay":
			p.Initial = r.number("Delay")
		case "FixedDelay":
			p.Initial, p.Multiplier = r.number("Delay"), 1
		case "RandomDelay":
			p.Jitter, p.Clamp = backoff.AdditiveJitter(r.number("MaxJitter")), backoff.ClampAfter
		default:
			p.Initial, p.Jitter, p.Clamp = r.number("Delay"), backoff.AdditiveJitter(r.number("MaxJitter")), backoff.ClampAfter
		}
		r.surprise(r.given("Attempts") && p.Attempts == backoff.Unlimited, "Attempts(0) retries without end.")
		return p
	},
	adapt: func(f *fit) {
		switch {
		case !f.jittered() && f.multiplier == 1:
			f.choose("DelayType", "FixedDelay")
		case !f.jittered():
			f.choose("DelayType", "BackOffDelay")
		case f.low == 0:
			fullJitter(f)
			f.choose("DelayType", "FullJitterBackoffDelay")
			f.set("Delay", f.initial/2)
		default:
			f.set("MaxJitter", f.addend())
		}
	},
}
