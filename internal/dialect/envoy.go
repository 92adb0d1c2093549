package dialect

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

const (
	envoyCapFactor    = 10
	envoyResetHeaders = "rate_limited_retry_back_off"
)

var envoy = &Library{
	ID: "envoy", Name: "Envoy", Language: platform, Version: "commit 00bd11e", Checked: ReadOnly,
	TimeoutName: "per_try_timeout", timeout: millis("", "", "").whole().positive(),
	Params: params(
		retries("num_retries", "1").orEndless("unlimited"),
		seconds("base_interval", "first wait, at most", "0.025s").as(RoleInitial).positive(),
		seconds("max_interval", "cap; 10 × base_interval if left out", "").as(RoleCap).positive(),
		seconds("timeout", "the route's time limit", "15s").as(RoleLimit).offAtZero(),
		toggle(envoyResetHeaders, "obey a Retry-After", ""),
	),
	policy: envoyPolicy,
	adapt: func(f *fit) {
		fullJitter(f)
		f.initial = max(1, math.Round(min(f.initial, f.cap)))
		f.set("max_interval", max(f.initial, math.Round(f.capSetting())))
		f.limit = max(1, math.Round(f.limit))
	},
}

func envoyPolicy(r *reading) backoff.Policy {
	wholeMillis := func(ms float64) float64 { return max(1, math.Floor(ms)) }
	base := r.use("base_interval", wholeMillis)
	r.numberOr("max_interval", min(units.MaxDuration, envoyCapFactor*base))
	p := envoyLoop(r, base, r.use("max_interval", wholeMillis))
	r.reject(p.Cap < base, "max_interval", "max_interval cannot be below base_interval.")
	r.surprise(p.Attempts > 2, "Envoy's documentation gives ranges of 1, 3 and 7 × base_interval. Its source doubles them (1, 2, 4), as shown here.")

	const longestHint = 300 * units.Second
	hint := r.call.RetryAfter
	if hint == 0 && !r.given(envoyResetHeaders) || r.mode(envoyResetHeaders, on) == off {
		return p
	}
	r.surprise(hint > longestHint, "By default Envoy disregards a Retry-After of over 300 s.")
	if hint > units.Millisecond && hint <= longestHint {
		p.Initial, p.Multiplier, p.Cap, p.Jitter = r.hint(), 1, endless, backoff.Jitter{Above: 0.5}
		r.surprise(true, "Envoy obeys a Retry-After only if "+envoyResetHeaders+" names that header, and then adds up to half again.")
	}
	return p
}

var istio = &Library{
	ID: "istio", Name: "Istio", Language: platform, Version: "commit 126806a", Checked: ReadOnly,
	TimeoutName: "perTryTimeout", timeout: millis("", "", "").whole().positive(),
	Params: params(
		retries("attempts", "2").orEndless("unlimited"),
		millis("backoff", "first wait, at most", "25ms").as(RoleInitial).whole().positive(),
		millis("timeout", "the route's time limit", "none").as(RoleLimit).whole().offAtZero(),
	),
	policy: func(r *reading) backoff.Policy {
		p := envoyLoop(r, r.number("backoff"), envoyCapFactor*r.number("backoff"))
		r.countsRetries("attempts")
		r.surprise(p.Attempts > 5, "Waits stop growing at 10 × backoff, and no setting changes that.")
		return p
	},
	adapt: fullJitter,
}

func envoyLoop(r *reading, base, longest float64) backoff.Policy {
	p := r.loop(base, 2, longest)
	p.Jitter, p.Quantum = backoff.FullJitter(), units.Millisecond
	r.limit(&p, "timeout", backoff.Interrupt)
	return p
}
