package dialect

import (
	"cmp"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var temporal = &Library{
	ID: "temporal", Name: "Temporal RetryPolicy", Language: platform, Version: "server v1.32.0",
	TimeoutName: "StartToCloseTimeout",
	Params: params(
		attempts("MaximumAttempts", "unlimited").offAtZero(),
		millis("InitialInterval", "first wait", "1s").as(RoleInitial).defaultAtZero(),
		multiplier("BackoffCoefficient", "2").defaultAtZero(),
		millis("MaximumInterval", "cap; 100 × InitialInterval if left out", "").as(RoleCap),
		millis("ScheduleToCloseTimeout", "time limit", "none").as(RoleLimit).offAtZero(),
	),
	policy: func(r *reading) backoff.Policy {
		initial := r.number("InitialInterval")
		usualCap := min(units.MaxDuration, 100*initial)
		r.numberOr("MaximumInterval", usualCap)
		p := r.loop(initial, r.number("BackoffCoefficient"), r.use("MaximumInterval", replaceZero(usualCap)))
		p.RetryAfter = r.hintFrom("the NextRetryDelay of an application error")
		r.limit(&p, "ScheduleToCloseTimeout", backoff.LookAhead)
		r.reject(p.Attempts > 1 && p.Multiplier < 1, "BackoffCoefficient", "BackoffCoefficient cannot be below 1.")
		r.reject(p.Attempts > 1 && p.Cap < initial, "MaximumInterval", "MaximumInterval cannot be below InitialInterval.")
		r.surprise(p.Attempts == backoff.Unlimited && p.Limit == endless, "With no MaximumAttempts or ScheduleToCloseTimeout, an activity retries without end.")
		return p
	},
	adapt: func(f *fit) {
		f.initial, f.multiplier = cmp.Or(min(f.initial, f.cap), units.Millisecond), max(1, f.multiplier)
		f.set("MaximumInterval", max(f.initial, f.capSetting()))
	},
}
