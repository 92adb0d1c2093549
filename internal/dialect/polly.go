package dialect

import (
	"cmp"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var polly = &Library{
	ID: "polly", Name: "Polly v8", Language: dotNet, Version: "8.7.0", Checked: RunFromSource,
	TimeoutName: "AddTimeout", timeout: millis("", "", "").within(10, units.Day),
	Params: params(
		retries("MaxRetryAttempts", "3").atLeast(1).orEndless("unlimited"),
		millis("Delay", "first wait", "2s").as(RoleInitial).within(0, units.Day),
		choice("BackoffType", "growth", "Constant", "Constant", "Linear", "Exponential"),
		toggle("UseJitter", "jitter", off),
		millis("MaxDelay", "cap, after jitter", "null").as(RoleCap).within(0, units.Day).orEndless("null"),
	),
	policy: pollyPolicy,
	adapt:  adaptPolly,
}

func pollyPolicy(r *reading) backoff.Policy {
	p := r.loop(r.number("Delay"), 1, r.number("MaxDelay"))
	if r.on("UseJitter") {
		p.Jitter, p.Clamp = backoff.ProportionalJitter(0.25), backoff.ClampAfter
	}
	switch r.word("BackoffType") {
	case "Linear":
		p.Growth = backoff.Linear
	case "Exponential":
		p.Multiplier = 2
		if r.on("UseJitter") {
			p.Jitter, p.Clamp = backoff.Jitter{Kind: backoff.Curve}, backoff.ClampBefore
			r.surprise(true, "With jitter any wait can be near 0, and a long wait makes the next one short. The first averages 0.87 × Delay.")
		}
	}
	r.surprise(!r.given("BackoffType"), "BackoffType is Constant unless you set it: the waits do not grow.")
	r.surprise(r.call.RetryAfter > 0, "Only a DelayGenerator of your own can obey a Retry-After, and it bypasses MaxDelay.")
	return p
}

func adaptPolly(f *fit) {
	f.capsDraws = true
	f.toggle("UseJitter", f.jittered())
	switch {
	case f.source.Jitter.Kind != backoff.Uniform:
		f.choose("BackoffType", "Exponential")
		f.initial = f.source.Initial
		f.set("MaxDelay", cmp.Or(f.source.Cap, endless))
	case f.isLinear():
		f.choose("BackoffType", "Linear")
		f.drawFrom(0.75, 1.25)
	case f.multiplier <= 1 || f.waits == 1 && f.jittered():
		f.choose("BackoffType", "Constant")
		f.drawFrom(0.75, 1.25)
		f.multiplier = 2 // there is no doubling for a cap to hold back
	default:
		f.choose("BackoffType", "Exponential")
	}
}
