package config

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// traits are the parts of a policy that can explain why two waits differ.
var traits = []struct {
	lead     string
	describe func(backoff.Policy) string
}{
	{"Its growth is ", growthInWords},
	{"Its jitter is ", jitterInWords},
	{"Its cap is ", capInWords},
	{"Its shortest wait is set to ", func(p backoff.Policy) string { return durationOrNone(p.Floor) }},
	{"Its first wait is ", firstWaitInWords},
	{"Its waits are ", roundingInWords},
}

var stopRules = [...]string{
	backoff.LookAhead:      "gives up without sleeping if the next attempt would start too late",
	backoff.CheckThenSleep: "checks only before each wait, so an attempt can start late",
	backoff.Interrupt:      "cuts off the running wait or attempt",
	backoff.Trim:           "shortens the last wait and tries once more",
	backoff.CheckBothSides: "checks before and after each full wait",
	backoff.CountWaitsOnly: "adds up only the waits, and checks before each",
}

func attemptsInWords(attempts int) string {
	switch attempts {
	case 1:
		return "1 attempt"
	case backoff.Unlimited:
		return "attempts without end"
	}
	return "up to " + units.Grouped(float64(attempts)) + " attempts"
}

func afterLastAttempt(b backoff.Bounds) string {
	if b.EndedBy == backoff.ByCap {
		return "sleeps once more, since the cap ends the loop"
	}
	return "returns at once"
}

func durationOrNone(ms float64) string {
	if ms == 0 {
		return "none"
	}
	return units.PreciseDuration(ms)
}

// apart writes ms rounded, unless it would then read the same as another value.
func apart(ms, other float64) string {
	if !near(ms, other) && units.Duration(ms) == units.Duration(other) {
		return units.PreciseDuration(units.Significant(ms, 8))
	}
	return units.Duration(ms)
}

func rangeInWords(r, other backoff.Range) string {
	if r.Min == r.Max {
		return "exactly " + apart(r.Max, other.Max)
	}
	return apart(r.Min, other.Min) + " to " + apart(r.Max, other.Max)
}

func short(x float64) string { return units.Plain(units.Significant(x, 5)) }

func growthInWords(p backoff.Policy) string {
	from := " from " + units.Duration(p.Initial)
	switch {
	case p.Jitter.Kind == backoff.Decorrelated:
		return "by chance" + from
	case p.Growth == backoff.List:
		return "a list of waits"
	case p.Growth == backoff.Linear:
		return "linear" + from
	case p.Growth == backoff.Quartic:
		return "by the fourth power" + from
	case p.Multiplier == 1:
		return "none, staying at " + units.Duration(p.Initial)
	}
	return short(p.Multiplier) + "×" + from
}

func jitterInWords(p backoff.Policy) string {
	j := p.Jitter
	if j.Extra == p.Quantum { // part of the rounding
		j.Extra = 0
	}
	switch {
	case j.Kind == backoff.Decorrelated:
		return "decorrelated"
	case j.Kind == backoff.Curve:
		return "along a curve, where a long wait shortens the next"
	case j.ExtraPerRetry > 0:
		return "up to " + units.Duration(j.ExtraPerRetry) + " more for each retry"
	case j.Extra > 0:
		return "up to " + units.Duration(j.Extra) + " more"
	case j.Below == 0 && j.Above == 0:
		return "none"
	case j.Below == j.Above:
		return "±" + short(100*j.Above) + " %"
	}
	return short(100*(1-j.Below)) + " % to " + short(100*(1+j.Above)) + " % of the wait"
}

func capInWords(p backoff.Policy) string {
	switch {
	case p.Cap == 0, p.Jitter == backoff.Jitter{}, p.Clamp == backoff.ClampBefore && p.Jitter.Kind == backoff.Uniform:
		return durationOrNone(p.Cap)
	case p.Clamp == backoff.ClampSnap:
		return durationOrNone(p.Cap) + ", with no jitter once it is passed"
	}
	return durationOrNone(p.Cap) + ", applied after jitter"
}

func roundingInWords(p backoff.Policy) string {
	if p.Quantum == 0 {
		return "not rounded"
	}
	return "whole multiples of " + units.Duration(p.Quantum)
}

func firstWaitInWords(p backoff.Policy) string {
	switch {
	case p.First == backoff.FirstZero:
		return "always 0"
	case p.First == backoff.FirstExact:
		return "neither capped nor jittered"
	case p.First == backoff.FirstUncapped && p.Cap > 0 && p.Initial > p.Cap:
		return "not capped"
	}
	return "treated like the others"
}
