package config

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// comparison collects sentences on how the written policy departs from the wanted one.
type comparison struct {
	library   string
	sentences []string
}

func differences(target *dialect.Library, wanted, written behaviour) []string {
	c := &comparison{library: target.Name}
	want, got := wanted.policy, written.policy
	wantBounds, gotBounds := wanted.own.Bounds(), written.own.Bounds()

	c.contrast("It makes ", attemptsInWords(gotBounds.Attempts), attemptsInWords(wantBounds.Attempts))
	c.contrast("Before the first call it waits ", units.Duration(written.own.Total(0).Max), units.Duration(wanted.own.Total(0).Max))
	wait := firstDifferentWait(wanted.own, written.own)
	if wait != "" {
		c.add("Wait " + wait)
		for _, trait := range traits {
			c.contrast(trait.lead, trait.describe(got), trait.describe(want))
		}
	}
	if (wantBounds.EndedBy == backoff.ByCap) != (gotBounds.EndedBy == backoff.ByCap) {
		c.contrast("After the last attempt it ", afterLastAttempt(gotBounds), afterLastAttempt(wantBounds))
	}
	if max(want.Attempts, got.Attempts) > 1 || want.Stop == backoff.Interrupt || got.Stop == backoff.Interrupt {
		c.compareLimits(want, got)
	}
	c.compareHints(wanted, written, wait == "")
	if timeout := want.Timeout; timeout > 0 && target.TimeoutName == "" {
		c.add(c.library + " cannot enforce the timeout of " + units.PreciseDuration(timeout) + " per attempt. The totals assume that your own code does.")
	} else if !near(timeout, got.Timeout) {
		c.contrast("The timeout per attempt is ", durationOrNone(got.Timeout), durationOrNone(timeout))
	}
	if asked, given := wanted.hinted.Bounds().ElapsedMax, written.hinted.Bounds().ElapsedMax; len(c.sentences) == 0 && !near(asked, given) {
		c.contrast("A run takes up to ", units.PreciseDuration(given), units.PreciseDuration(asked))
	}
	return c.sentences
}

func (c *comparison) add(sentence string) { c.sentences = append(c.sentences, sentence) }

func (c *comparison) contrast(lead, got, want string) {
	if got != want {
		c.add(lead + got + "; yours: " + want + ".")
	}
}

func (c *comparison) compareLimits(want, got backoff.Policy) {
	switch {
	case !near(want.Limit, got.Limit):
		c.contrast("Its time limit is ", durationOrNone(got.Limit), durationOrNone(want.Limit))
		if want.Limit == 0 || got.Limit == 0 {
			return
		}
	case want.Limit == 0:
		return
	}
	c.contrast("At the time limit it ", stopRules[got.Stop], stopRules[want.Stop])
	lenient := got
	lenient.LimitExclusive = want.LimitExclusive
	if want.Stop == got.Stop && want.LimitExclusive != got.LimitExclusive &&
		backoff.NewSchedule(lenient).Bounds() != backoff.NewSchedule(got).Bounds() {
		rule := map[bool]string{true: "refused", false: "made"}
		c.contrast("An attempt due exactly at the time limit is ", rule[got.LimitExclusive], rule[want.LimitExclusive])
	}
}

func (c *comparison) compareHints(wanted, written behaviour, sameOwnWaits bool) {
	wait := firstDifferentWait(wanted.hinted, written.hinted)
	if wanted.hint == 0 || wait == "" {
		return
	}
	hint := "a Retry-After of " + units.PreciseDuration(wanted.hint)
	wantObeys, obeys := firstDifferentWait(wanted.own, wanted.hinted) != "", firstDifferentWait(written.own, written.hinted) != ""
	if wantObeys && !obeys {
		c.add(c.library + " does not follow " + hint + ": it keeps to its own waits.")
	} else if obeys || sameOwnWaits {
		c.add("After " + hint + ", wait " + wait)
	}
}

// firstDifferentWait ends a sentence that begins "Wait ", or is "" if the waits that both policies reach are the same.
func firstDifferentWait(wanted, written *backoff.Schedule) string {
	const checkedOneByOne = 2 * units.MaxListLength
	last := min(reachedWaits(wanted), reachedWaits(written), backoff.MaxAttempts)
	for n := 1; n <= last; n++ {
		if n > checkedOneByOne { // from here on the waits follow a smooth curve
			n = min(last, n+n/8)
		}
		a, b := written.Wait(n), wanted.Wait(n)
		sameEnds := near(a.Min, b.Min) && near(a.Max, b.Max)
		switch {
		case !sameEnds:
			return units.Grouped(float64(n)) + " is " + rangeInWords(a, b) + "; yours: " + rangeInWords(b, a) + "."
		case !near(a.Mean, b.Mean):
			return units.Grouped(float64(n)) + " averages " + apart(a.Mean, b.Mean) + "; yours: " + apart(b.Mean, a.Mean) + "."
		}
	}
	return ""
}

// reachedWaits counts the waits that have a bearing on some run, a last one that is refused, cut or wasted included.
func reachedWaits(s *backoff.Schedule) int {
	return min(s.Bounds().Attempts, s.Policy().Attempts-1)
}

// near allows for durations being written in whole nanoseconds, and for that error then growing.
func near(a, b float64) bool {
	return a == b || min(a, b) > units.MaxDuration/2 || math.Abs(a-b) <= 2*units.Nanosecond+1e-6*min(a, b)
}
