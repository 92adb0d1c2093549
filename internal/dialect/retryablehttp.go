package dialect

import "backoffplanner/internal/backoff"

var retryablehttp = &Library{
	ID: "retryablehttp", Name: "go-retryablehttp", Language: golang, Version: "v0.7.8",
	TimeoutName: "HTTPClient.Timeout",
	Params: params(
		retries("RetryMax", "4"),
		millis("RetryWaitMin", "first wait", "1s").as(RoleInitial),
		millis("RetryWaitMax", "cap", "30s").as(RoleCap),
		choice("Backoff", "growth", "DefaultBackoff", "DefaultBackoff", "LinearJitterBackoff", "RateLimitLinearJitterBackoff"),
	),
	policy: func(r *reading) backoff.Policy {
		least, most := r.number("RetryWaitMin"), r.number("RetryWaitMax")
		p := r.loop(least, 2, most)
		if r.word("Backoff") != "DefaultBackoff" {
			p = r.linear((least + max(least, most)) / 2)
			if most > least {
				p.Jitter = backoff.ProportionalJitter((most - least) / (most + least))
			}
			r.surprise(true, "Here RetryWaitMax is not a cap: wait n is n times a draw between RetryWaitMin and RetryWaitMax.")
		}
		if r.word("Backoff") != "LinearJitterBackoff" {
			p.RetryAfter = r.hint()
			r.surprise(p.RetryAfter > most, "A Retry-After on a 429 or 503 is obeyed in full, even above RetryWaitMax.")
		}
		return p
	},
	adapt: func(f *fit) {
		if f.isLinear() || f.waits == 1 && f.jittered() && f.flatten() {
			f.ratio()
			f.choose("Backoff", "RateLimitLinearJitterBackoff")
			f.set("RetryWaitMin", f.initial*f.low)
			f.set("RetryWaitMax", f.initial*f.high)
		}
	},
}
