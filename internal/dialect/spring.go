package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var spring = &Library{
	ID: "spring", Name: "Spring Framework ExponentialBackOff", Language: java, Version: "v7.0.9", Checked: RunFromSource,
	Params: params(
		retries("maxAttempts", "unlimited").orEndless("unlimited"),
		millis("initialInterval", "first wait", "2000").as(RoleInitial).whole(),
		multiplier("multiplier", "1.5").atLeast(1),
		millis("jitter", "jitter, ± this much, growing with the waits", "0").whole(),
		millis("maxInterval", "cap", "30000").as(RoleCap).whole(),
		millis("maxElapsedTime", "time limit on the waits alone", "none").whole().orEndless("none"),
		millis("timeout", "RetryPolicy's time limit", "none").as(RoleLimit).whole().offAtZero(),
	),
	policy: springPolicy,
	adapt: func(f *fit) {
		f.capsDraws, f.multiplier = true, max(1, f.multiplier)
		f.ratio()
		jitter := f.initial * max(f.high-1, (f.high-f.low)/2)
		if f.jittered() && !f.source.Jitter.Stepped && f.flatten() { // the range starts at initialInterval
			f.initial, jitter = max(1, f.initial*f.low), f.initial*(f.high-f.low)
		}
		if f.source.Jitter.Stepped {
			jitter = f.initial * f.source.Jitter.Above
		}
		if f.initial < units.Millisecond {
			jitter = 0
		}
		f.set("jitter", jitter)
		if f.source.Stop == backoff.CountWaitsOnly || f.source.Stop == backoff.CheckThenSleep {
			f.set("maxElapsedTime", f.limit)
			f.omit("timeout")
		}
	},
}

func springPolicy(r *reading) backoff.Policy {
	p := r.loop(r.number("initialInterval"), r.number("multiplier"), r.number("maxInterval"))
	p.Quantum, p.Rounding = units.Millisecond, backoff.RoundEachStep
	jitter := r.number("jitter")
	r.reject(jitter > 0 && p.Initial == 0, "initialInterval", "With jitter, an initialInterval of 0 makes Spring divide by zero. Enter at least 1 ms.")
	if jitter > 0 && p.Initial < p.Cap {
		p.Jitter = backoff.Jitter{Below: jitter / p.Initial, Above: jitter / p.Initial, Stepped: true}
		p.Clamp, p.Floor = backoff.ClampRange, p.Initial
	}
	r.countsRetries("maxAttempts")
	r.limit(&p, "maxElapsedTime", backoff.CountWaitsOnly)
	r.surprise(p.Limit < endless, "maxElapsedTime adds up only the waits, and is checked before each one.")
	r.strictLimit(&p, "timeout")
	return p
}

const (
	springExponential = "ExponentialBackOffPolicy"
	springRandom      = "ExponentialRandomBackOffPolicy"
	springFixed       = "FixedBackOffPolicy"
)

var springRetry = &Library{
	ID: "spring-retry", Name: "Spring Retry", Language: java, Version: "2.0.13 snapshot", Checked: RunFromSource,
	Params: params(
		attempts("maxAttempts", "3").atLeast(1).orEndless("unlimited"),
		choice("policy", "the BackOffPolicy", "", springExponential, springRandom, springFixed),
		millis("initialInterval", "first wait", "100").as(RoleInitial).whole(),
		multiplier("multiplier", "2"),
		millis("maxInterval", "cap, after jitter", "30000").as(RoleCap).whole(),
		millis("backOffPeriod", "every wait, for the fixed policy", "1000").whole(),
		millis("timeout", "TimeoutRetryPolicy's time limit", "none").as(RoleLimit).whole().positive().orEndless("none"),
	),
	policy: springRetryPolicy,
	adapt: func(f *fit) {
		f.capsDraws, f.multiplier = true, max(1, f.multiplier)
		switch {
		case f.multiplier == 1 && f.flatten():
			f.choose("policy", springFixed)
			f.set("backOffPeriod", max(1, f.initial))
		case f.jittered():
			f.choose("policy", springRandom)
			f.drawFrom(1, f.multiplier)
		default:
			f.choose("policy", springExponential)
		}
		f.initial = max(1, f.initial)
	},
}

func springRetryPolicy(r *reading) backoff.Policy {
	implied := springExponential
	if r.given("backOffPeriod") {
		implied = springFixed
	}
	var p backoff.Policy
	policy := r.mode("policy", implied)
	if policy == springFixed {
		p = r.constant(r.use("backOffPeriod", atLeastOne))
	} else {
		p = r.loop(r.use("initialInterval", atLeastOne), r.use("multiplier", atLeastOne), r.use("maxInterval", atLeastOne))
		r.surprise(p.Cap <= p.Initial, "Set through @Backoff, a maxDelay that is not above delay is replaced by 30 s.")
	}
	p.Quantum, p.Rounding = units.Millisecond, backoff.RoundEachStep
	if policy == springRandom {
		p.Jitter.Above, p.Clamp = p.Multiplier-1, backoff.ClampAfter
		r.surprise(true, "The multiplier also sets the jitter: each wait is stretched by a factor between 1 and the multiplier.")
	}
	r.limit(&p, "timeout", backoff.CheckBothSides)
	return p
}
