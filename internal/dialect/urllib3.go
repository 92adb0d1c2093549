package dialect

import "backoffplanner/internal/backoff"

var urllib3 = &Library{
	ID: "urllib3", Name: "urllib3 Retry (requests)", Language: python, Version: "2.8.0",
	TimeoutName: "Timeout(total)",
	Params: params(
		retries("total", "10").orEndless("None").or("False", 0),
		seconds("backoff_factor", "half of the second wait", "0").as(RoleInitial),
		seconds("backoff_jitter", "jitter, up to this much more", "0"),
		seconds("backoff_max", "cap, after jitter", "120s").as(RoleCap),
		seconds("retry_after_max", "longest Retry-After obeyed", "6h").whole().positive(),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("backoff_factor"), 2, r.number("backoff_max"))
		p.Jitter, p.Clamp, p.First = backoff.AdditiveJitter(r.number("backoff_jitter")), backoff.ClampAfter, backoff.FirstZero
		p.RetryAfter = min(r.hint(), r.number("retry_after_max"))
		r.note(p.RetryAfter < r.hint(), NoteChanged, "The Retry-After is cut to retry_after_max.")
		waitsItself := p.Attempts > 1 && p.RetryAfter == 0
		r.surprise(waitsItself && p.Initial == 0, "backoff_factor is 0, its default, so the waits never grow.")
		r.surprise(waitsItself && p.Initial > 0, "The first retry is immediate. The second waits twice backoff_factor.")
		return p
	},
	adapt: func(f *fit) { f.set("backoff_jitter", f.addend()) },
}
