package dialect

import "backoffplanner/internal/backoff"

var tenacity = tenacityWait("tenacity", "wait_exponential", nil,
	func(*reading, *backoff.Policy) {},
	func(*fit) {},
)

var tenacityRandom = tenacityWait("tenacity-random", "wait_random_exponential", nil,
	func(r *reading, p *backoff.Policy) {
		p.Jitter, p.Clamp = backoff.FullJitter(), backoff.ClampRange
		r.surprise(p.Floor > 0, "Older versions, such as 8.2.1, draw from 0 and not from min.")
	},
	func(f *fit) {
		if f.ratio() > 0 && f.flatten() {
			f.set("min", max(f.source.Floor, f.initial*f.low))
			f.low = 0
		}
		fullJitter(f)
	},
)

var tenacityJitter = tenacityWait("tenacity-jitter", "wait_exponential_jitter",
	[]*Param{seconds("jitter", "jitter, up to this much more", "1s"), seconds("initial", "the old name of multiplier", "")},
	func(r *reading, p *backoff.Policy) {
		p.Jitter, p.Clamp = backoff.AdditiveJitter(r.number("jitter")), backoff.ClampAfter
		r.reject(r.given("initial") && r.given("multiplier"), "initial", "Enter multiplier or its old name, initial, but not both.")
	},
	func(f *fit) { f.set("jitter", f.addend()) },
)

// tenacityWait defines one wait strategy, given what sets it apart from the others.
func tenacityWait(id, class string, own []*Param, addJitter func(*reading, *backoff.Policy), adapt func(*fit)) *Library {
	list := append([]*Param{
		attempts("stop_after_attempt", "unlimited").orEndless("unlimited"),
		seconds("multiplier", "first wait, despite the name", "1s").as(RoleInitial),
		multiplier("exp_base", "2").positive(),
		seconds("min", "shortest wait", "0"),
		seconds("max", "cap", "none").as(RoleCap).orEndless("none"),
	}, own...)
	list = append(list,
		seconds("stop_after_delay", "time limit, checked before each wait", "none").orEndless("none"),
		seconds("stop_before_delay", "time limit that no wait may reach", "none").as(RoleLimit).orEndless("none"),
	)
	return &Library{
		ID: id, Name: "tenacity " + class, Language: python, Version: "9.2.1",
		Params: params(list...),
		policy: func(r *reading) backoff.Policy {
			p := tenacityLoop(r)
			addJitter(r, &p)
			return p
		},
		adapt: func(f *fit) {
			f.set("min", f.source.Floor)
			if f.limit < endless && f.source.Stop != backoff.LookAhead && f.source.Stop != backoff.Interrupt && f.source.Stop != backoff.Trim {
				f.set("stop_after_delay", f.limit)
				f.omit("stop_before_delay")
			}
			adapt(f)
		},
	}
}

func tenacityLoop(r *reading) backoff.Policy {
	first := "multiplier"
	if r.given("initial") {
		first = "initial"
	}
	p := r.loop(r.number(first), r.number("exp_base"), r.number("max"))
	p.Floor = r.number("min")
	r.use("stop_after_attempt", atLeastOne)
	r.limit(&p, "stop_after_delay", backoff.CheckThenSleep)
	r.surprise(p.Limit < endless, "stop_after_delay is checked before each wait, so the last attempt can start after it. stop_before_delay prevents that.")
	r.strictLimit(&p, "stop_before_delay")
	r.surprise(p.Attempts == backoff.Unlimited && p.Limit == endless, "With no stop condition, tenacity retries without end.")
	return p
}
