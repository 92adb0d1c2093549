package dialect

import "backoffplanner/internal/backoff"

var axiosRetry = &Library{
	ID: "axios-retry", Name: "axios-retry", Language: javaScript, Version: "4.5.0",
	TimeoutName: "timeout with shouldResetTimeout",
	Params: params(
		retries("retries", "3").orEndless("Infinity"),
		choice("retryDelay", "growth", "", "unset", "exponentialDelay", "linearDelay"),
		millis("delayFactor", "scale of the waits", "100").as(RoleInitial),
		millis("timeout", "time limit, shared by all attempts", "none").as(RoleLimit).offAtZero(),
	),
	policy: axiosPolicy,
	adapt: func(f *fit) {
		switch {
		case f.longest == 0:
			f.choose("retryDelay", "unset")
		case f.isLinear() || f.multiplier < 1.5 || f.waits <= 2 && f.multiplier == 2 && !f.jittered():
			f.choose("retryDelay", "linearDelay")
		default:
			f.choose("retryDelay", "exponentialDelay")
			f.drawFrom(1, 1.2)
			f.initial /= 2
		}
	},
}

func axiosPolicy(r *reading) backoff.Policy {
	implied := "unset"
	if r.given("delayFactor") {
		implied = "exponentialDelay"
	}
	p := r.constant(0)
	switch r.mode("retryDelay", implied) {
	case "exponentialDelay":
		p = r.loop(2*r.number("delayFactor"), 2, endless)
		p.Jitter.Above, p.Floor = 0.2, r.hint()
		r.surprise(true, "exponentialDelay starts from twice delayFactor, adds up to 20 % and has no cap.")
	case "linearDelay":
		p = r.linear(r.number("delayFactor"))
		p.Floor = r.hint()
	default:
		p.RetryAfter = r.hint()
		r.surprise(p.RetryAfter == 0, "Without a retryDelay every retry is immediate.")
	}
	r.strictLimit(&p, "timeout")
	r.surprise(p.Limit < endless, "Without shouldResetTimeout, each attempt gets only what is left of timeout.")
	return p
}
