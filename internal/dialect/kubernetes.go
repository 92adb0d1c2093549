package dialect

import (
	"math"

	"backoffplanner/internal/backoff"
)

var kubernetes = &Library{
	ID: "k8s", Name: "Kubernetes wait.Backoff", Language: golang, Version: "apimachinery v0.37.4",
	Params: params(
		attempts("Steps", "").atLeast(1).orEndless("unlimited").required(),
		millis("Duration", "first wait", "0").as(RoleInitial),
		multiplier("Factor", "0"),
		share("Jitter", "jitter, up to this share more", "0").within(0, backoff.MaxMultiplier),
		millis("Cap", "ends the loop once passed", "none").as(RoleCap).offAtZero(),
		choice("function", "what drives the loop", "ExponentialBackoff").or("ExponentialBackoff", 0, "onerror", "retry.onerror").or("Step", 0),
	),
	example: Settings{"Steps": "4", "Duration": "10ms", "Factor": "5", "Jitter": "0.1"},
	policy:  kubernetesPolicy,
	adapt:   adaptKubernetes,
}

func kubernetesPolicy(r *reading) backoff.Policy {
	p := r.constant(r.number("Duration"))
	p.Jitter.Above, p.First = r.number("Jitter"), backoff.FirstUncapped
	last := p.Initial // the interval once Steps is used up
	if factor := r.number("Factor"); factor > 0 && p.Initial > 0 {
		p.Multiplier, p.Cap = factor, r.number("Cap")
		last *= math.Pow(factor, r.number("Steps"))
	}
	if r.word("function") != "Step" {
		p.CapEnds = p.Cap < endless
		r.surprise(max(p.Initial*p.Multiplier, last/p.Multiplier) > p.Cap && p.Attempts > 1,
			"Cap ends the loop: once the following interval would pass it, the current wait is slept and no attempt follows.")
		return p
	}
	p.Attempts = backoff.Unlimited
	switch {
	case p.Initial*p.Multiplier > p.Cap:
		p.Multiplier = max(1, p.Multiplier)
	case p.Multiplier < 1:
		p.Floor = last
	case p.Multiplier > 1:
		p.Cap = min(p.Cap, last)
	}
	r.surprise(true, "Calling Step yourself never stops. Steps only limits how often the interval grows.")
	return p
}

func adaptKubernetes(f *fit) {
	jitter := 2.0
	if ratio := f.ratio(); ratio > 0 {
		jitter = 1/ratio - 1
		f.drawFrom(1, 1+jitter)
	} else { // a range from 0 is out of reach, and [d/4, 3d/4] keeps its mean
		f.initial, f.cap = f.initial*f.high/4, f.cap*f.high/4
	}
	f.set("Jitter", jitter)
	f.capFirstWait()
	switch {
	case f.source.CapEnds:
		f.attempts, f.initial, f.cap, f.capBites = backoff.Count(f.source.Attempts), f.source.Initial, f.source.Cap, true
	case f.attempts == endless && f.source.Floor > 0 && f.multiplier < 1:
		f.choose("function", "Step")
		f.attempts = math.Round(math.Log(f.source.Floor/f.initial) / math.Log(f.multiplier))
	case f.attempts == endless && f.capBites:
		f.choose("function", "Step")
	default: // a Cap would cost attempts, so slower growth stands in for it
		total := f.total()
		f.cap, f.capBites = endless, false
		f.matchTotal(total)
	}
}
