package backoff_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

// This file is the reference for the property tests: a retry loop written the
// plain way, which shares nothing with the package but the Policy type.

type plainRun struct {
	starts, finishes []float64
	slept, end       float64
}

func plainGrowth(p backoff.Policy, n int) float64 {
	switch p.Growth {
	case backoff.Linear:
		return p.Initial * float64(n)
	case backoff.List:
		return p.Waits[min(n, len(p.Waits))-1]
	case backoff.Quartic:
		return p.Initial + 1000*math.Pow(float64(n-1), 4)
	case backoff.Exponential:
	}
	return p.Initial * math.Pow(p.Multiplier, float64(n-1))
}

// plainWaits returns a function that draws the waits in turn.
func plainWaits(p backoff.Policy, random func() float64) func() float64 {
	ceiling := p.Cap
	if ceiling == 0 {
		ceiling = math.Inf(1)
	}
	n, previous, position := 0, p.Initial, 0.0
	next := func() float64 {
		n++
		switch {
		case p.RetryAfter > 0:
			return p.RetryAfter
		case p.Jitter.Kind == backoff.Decorrelated:
			previous = math.Min(ceiling, p.Initial+random()*(3*previous-p.Initial))
			return previous
		case p.Jitter.Kind == backoff.Curve:
			t, before := float64(n-1)+random(), position
			position = p.Initial * math.Pow(2, t) * math.Tanh(math.Sqrt(4*t)) / 1.4
			return math.Min(ceiling, position-before)
		}
		d := plainGrowth(p, n)
		if p.Clamp == backoff.ClampBefore {
			d = math.Min(d, ceiling)
		}
		lo, hi := d*(1-p.Jitter.Below), d*(1+p.Jitter.Above)+p.Jitter.Extra
		wait := lo + random()*(hi-lo)
		if p.Clamp == backoff.ClampAfter {
			wait = math.Min(wait, ceiling)
		}
		if p.Quantum > 0 {
			wait = math.Floor(wait/p.Quantum*(1+1e-14)) * p.Quantum
		}
		return wait
	}
	if !p.Jitter.Sorted {
		return next
	}
	all := make([]float64, p.Attempts-1)
	for i := range all {
		all[i] = next()
	}
	slices.Sort(all)
	return func() (wait float64) { wait, all = all[0], all[1:]; return wait }
}

// plainLoop runs a loop in which every attempt fails.
func plainLoop(p backoff.Policy, random, took func() float64) (r plainRun) {
	waits := plainWaits(p, random)
	over := func(t float64) bool { return p.Limit > 0 && t > p.Limit+1e-9 }
	reached := func(t float64) bool { return p.Limit > 0 && t >= p.Limit-1e-9 }
	sleep := func(ms float64) { r.end, r.slept = r.end+ms, r.slept+ms }
	for {
		r.starts = append(r.starts, r.end)
		r.end += took()
		cut := p.Stop == backoff.Interrupt && over(r.end)
		if cut {
			r.end = p.Limit
		}
		r.finishes = append(r.finishes, r.end)
		if cut || len(r.starts) == p.Attempts {
			return r
		}
		wait := waits()
		switch p.Stop {
		case backoff.LookAhead:
			if over(r.end + wait) {
				return r
			}
		case backoff.CheckThenSleep:
			if reached(r.end) {
				return r
			}
		case backoff.CountWaitsOnly:
			if reached(r.slept) {
				return r
			}
		case backoff.Interrupt:
			if over(r.end + wait) {
				sleep(p.Limit - r.end)
				return r
			}
		case backoff.Trim:
			if reached(r.end) {
				return r
			}
			if over(r.end + wait) {
				wait = p.Limit - r.end
			}
		case backoff.CheckBothSides:
			if over(r.end) {
				return r
			}
			if over(r.end + wait) {
				sleep(wait)
				return r
			}
		}
		sleep(wait)
		if p.CapEnds && p.Cap > 0 && plainGrowth(p, len(r.starts)+1) > p.Cap {
			return r
		}
	}
}

func constant(x float64) func() float64 { return func() float64 { return x } }

// policies draws a policy of up to so many attempts, with round values so that ties are common.
func policies(mostAttempts int) *rapid.Generator[backoff.Policy] {
	return rapid.Custom(func(t *rapid.T) backoff.Policy {
		hundreds := func(lo, hi int, name string) float64 { return 100 * float64(rapid.IntRange(lo, hi).Draw(t, name)) }
		p := backoff.Policy{
			Attempts:   rapid.IntRange(1, mostAttempts).Draw(t, "attempts"),
			Initial:    hundreds(1, 10, "initial"),
			Multiplier: rapid.SampledFrom([]float64{2, 1, 1.5, 3, 0.5}).Draw(t, "multiplier"),
			Growth:     rapid.SampledFrom([]backoff.Growth{backoff.Exponential, backoff.Linear, backoff.List}).Draw(t, "growth"),
			Clamp:      rapid.SampledFrom([]backoff.Clamp{backoff.ClampBefore, backoff.ClampAfter}).Draw(t, "clamp"),
			Cap:        hundreds(0, 30, "cap"),
			Timeout:    hundreds(0, 8, "timeout"),
			Jitter: rapid.SampledFrom([]backoff.Jitter{
				backoff.FullJitter(), backoff.EqualJitter(), backoff.ProportionalJitter(0.3), backoff.AdditiveJitter(400),
				{Kind: backoff.Decorrelated}, {}, {Kind: backoff.Curve}, {Above: 1, Sorted: true},
			}).Draw(t, "jitter"),
		}
		if p.Growth == backoff.List {
			p.Waits = []float64{hundreds(0, 20, "first"), hundreds(0, 20, "second"), hundreds(1, 20, "third")}
		}
		if rapid.Bool().Draw(t, "limited") {
			p.Limit, p.Stop = hundreds(1, 10*mostAttempts, "limit"), backoff.Stop(rapid.IntRange(0, 5).Draw(t, "stop"))
		}
		switch independent := p.Jitter.Kind == backoff.Uniform && !p.Jitter.Sorted; rapid.IntRange(0, 12).Draw(t, "trait") {
		case 10:
			p.RetryAfter = hundreds(1, 10, "hint")
		case 11:
			p.CapEnds = independent && p.Limit == 0
		case 9, 12:
			if independent {
				p.Quantum = 100
			}
		}
		return p
	})
}
