package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var resilience4j = &Library{
	ID: "resilience4j", Name: "resilience4j", Language: java, Version: "v2.4.0", Checked: RunFromSource,
	TimeoutName: "a TimeLimiter's timeoutDuration", timeout: millis("", "", "").whole().positive(),
	Params: params(
		attempts("maxAttempts", "3").atLeast(1).orEndless("unlimited"),
		choice("function", "the IntervalFunction", "", "of", "ofRandomized", "ofExponentialBackoff", "ofExponentialRandomBackoff"),
		millis("initialInterval", "first wait (waitDuration)", "500").as(RoleInitial).whole(),
		multiplier("multiplier", "1.5").positive(),
		share("randomizationFactor", "jitter, ± this share", "0.5"),
		millis("maxInterval", "cap, after jitter", "none").as(RoleCap).whole().positive().orEndless("none"),
	),
	policy: resilience4jPolicy,
	adapt: func(f *fit) {
		f.capsDraws = true
		f.set("randomizationFactor", f.spread())
		grows := f.multiplier != 1 || f.capBites
		random := f.jittered() || f.source.Floor == units.Millisecond // only a random function has that floor
		f.choose("function", IntervalFunction(grows && f.initial > 0, random && f.initial > 0))
		if f.initial > 0 {
			f.initial = max(1, f.initial)
		}
	},
}

// IntervalFunction names the choice of resilience4j's function parameter that has these traits.
func IntervalFunction(grows, random bool) string {
	switch {
	case grows && random:
		return "ofExponentialRandomBackoff"
	case grows:
		return "ofExponentialBackoff"
	case random:
		return "ofRandomized"
	}
	return "of"
}

func resilience4jPolicy(r *reading) backoff.Policy {
	function := r.mode("function", IntervalFunction(r.given("multiplier") || r.given("maxInterval"), r.given("randomizationFactor")))
	both := function == IntervalFunction(true, true)
	p := r.constant(r.number("initialInterval"))
	p.Quantum, p.Rounding = units.Millisecond, backoff.RoundEachStep
	if both || function == IntervalFunction(true, false) {
		p.Multiplier, p.Cap = r.number("multiplier"), r.number("maxInterval")
	}
	if both || function == IntervalFunction(false, true) {
		if spread := r.number("randomizationFactor"); spread > 0 {
			p.Jitter, p.Clamp = backoff.Jitter{Below: spread, Above: spread, Extra: units.Millisecond}, backoff.ClampAfter
		}
		if p.Multiplier < 1 || p.Initial*(1-p.Jitter.Below) < units.Millisecond {
			p.Floor = units.Millisecond
		}
	}
	r.reject(p.Initial == 0 && function != "of", "initialInterval", function+" needs at least 1 ms.")
	r.surprise(!r.given("function") && function == "of", "By default the wait is constant: no growth and no jitter.")
	return p
}
