package dialect

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var pRetry = &Library{
	ID: "p-retry", Name: "p-retry", Language: javaScript, Version: "7.1.1",
	Params: nodeRetryParams(retries("retries", "10").orEndless("Infinity"), multiplier("factor", "2"),
		millis("maxRetryTime", "time limit", "Infinity").orEndless("Infinity")),
	policy: func(r *reading) backoff.Policy {
		p := nodeRetryLoop(r, r.number("minTimeout"), r.use("factor", replaceZero(1)))
		r.limit(&p, "maxRetryTime", backoff.Trim)
		r.surprise(p.Limit < endless, "The last wait is shortened to end at maxRetryTime, and one more attempt then runs past it.")
		return p
	},
	adapt: adaptNodeRetry,
}

var nodeRetry = &Library{
	ID: "node-retry", Name: "retry (node-retry, async-retry)", Language: javaScript, Version: "0.13.1",
	Params: nodeRetryParams(retries("retries", "10"), multiplier("factor", "2").positive(),
		millis("maxRetryTime", "time limit, checked before each wait", "none").offAtZero()),
	policy: func(r *reading) backoff.Policy {
		r.reject(r.number("minTimeout") > r.number("maxTimeout"), "maxTimeout", "maxTimeout cannot be below minTimeout.")
		p := nodeRetryLoop(r, r.use("minTimeout", atLeastOne), r.number("factor"))
		p.Jitter.Sorted = p.Multiplier < 1 || r.on("randomize") && p.Multiplier < 2
		r.surprise(p.Jitter.Sorted, "All waits are worked out first and then sorted, shortest first.")
		r.limit(&p, "maxRetryTime", backoff.CheckThenSleep)
		r.surprise(p.Limit < endless, "maxRetryTime is checked before each wait, so the last attempt can start after it.")
		return p
	},
	adapt: func(f *fit) {
		adaptNodeRetry(f)
		if f.longest == 0 { // minTimeout alone is raised to 1 ms
			f.set("minTimeout", 0)
			f.set("maxTimeout", 0)
			return
		}
		f.initial = max(1, min(f.initial, f.cap))
		f.set("maxTimeout", math.Ceil(max(f.initial, f.capSetting())))
	},
}

// nodeRetryParams lists the options that p-retry took over from node-retry.
func nodeRetryParams(count, factor, limit *Param) []Param {
	return params(
		count,
		millis("minTimeout", "first wait", "1000").as(RoleInitial),
		factor,
		millis("maxTimeout", "cap, after jitter", "Infinity").as(RoleCap).orEndless("Infinity"),
		toggle("randomize", "multiply each wait by 1 to 2", off),
		limit.as(RoleLimit),
	)
}

func nodeRetryLoop(r *reading, initial, factor float64) backoff.Policy {
	p := r.loop(initial, factor, r.use("maxTimeout", math.Floor)) // setTimeout drops a fraction
	p.Quantum, p.Rounding = units.Millisecond, backoff.RoundNearest
	if r.on("randomize") {
		p.Jitter.Above, p.Clamp = 1, backoff.ClampAfter
	}
	return p
}

func adaptNodeRetry(f *fit) {
	f.capsDraws = true
	f.toggle("randomize", f.jittered())
	f.drawFrom(1, 2)
	if f.jittered() && f.high != 2 {
		f.longest = 2 * f.top()
	}
	f.set("maxTimeout", math.Ceil(f.capSetting()))
}
