package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var sidekiq = &Library{
	ID: "sidekiq", Name: "Sidekiq", Language: ruby, Version: "8.1.7", Checked: ReadOnly,
	Params: params(
		retries("retry", "25").or(on, 25).or(off, 0),
		seconds("retry_for", "time limit, in place of retry", "none").as(RoleLimit).positive().orEndless("none"),
		seconds("sidekiq_retry_in", "a fixed wait, before jitter", "").whole().positive(),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.constant(15 * units.Second)
		if r.given("sidekiq_retry_in") {
			p.Initial = r.number("sidekiq_retry_in")
			r.surprise(true, "Sidekiq adds its jitter to sidekiq_retry_in too: up to 10 s more with each retry.")
		} else {
			p.Growth = backoff.Quartic
			r.surprise(true, "Wait n is (n − 1)⁴ + 15 s, plus jitter. The scheduler polls, which adds a few seconds more.")
		}
		p.Jitter.ExtraPerRetry, p.Quantum = 10*units.Second, units.Second
		if r.limit(&p, "retry_for", backoff.CheckThenSleep); p.Limit < endless && r.word("retry") != off {
			p.Attempts = backoff.Unlimited
			r.surprise(true, "retry_for replaces the count. It is checked before each wait, so the last retry can start well after it.")
		}
		return p
	},
	adapt: func(f *fit) {
		if f.source.Growth != backoff.Quartic && f.flatten() {
			f.set("sidekiq_retry_in", f.initial)
		}
		if f.limit < endless && f.attempts == endless {
			f.omit("retry")
		} else {
			f.limit = endless
		}
	},
}
