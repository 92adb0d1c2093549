package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// A chance is exactly 0 or 1 only when the bounds say so.
func uncertain(chance float64) float64 { return min(max(chance, 1e-12), 1-1e-12) }

// settle rounds a chance to 0 or 1 if nothing is random, and else keeps it off both.
func (s *Schedule) settle(chance float64) float64 {
	if s.Random() {
		return uncertain(chance)
	}
	return math.Round(chance)
}

// limited reports whether the limit can end a run whose attempts each take took.
func (s *Schedule) limited(took float64) bool {
	p := &s.policy
	return p.Limit > 0 && (s.firstStop(took) <= s.waits || !Above(p.Limit, s.Total(s.waits).Max+times(s.attempts, took)))
}

// allWaits is the distribution of all waits together, or nil if that is endless.
func (s *Schedule) allWaits(pace Pace) dist.Mixture {
	switch {
	case s.allWaitsDist != nil || math.IsInf(s.Total(s.waits).Mean, 1):
	case s.longTailed(pace):
		s.allWaitsDist = dist.Mixture{s.decorrelatedTotal(pace)}
	default:
		s.allWaitsDist = s.try(trial{}, pace).time
	}
	return s.allWaitsDist
}

// neverEnds reports whether runs whose attempts each take took go on for ever.
func (s *Schedule) neverEnds(took float64) bool { return endless(s.firstStop(took)) }

// TotalTime is the distribution of the whole run when every attempt fails after
// its whole timeout. It is nil for a run that grows without end.
func (s *Schedule) TotalTime(pace Pace) dist.Mixture { return s.endTime(s.policy.Timeout, pace) }

// endTime is TotalTime for attempts that each take took.
func (s *Schedule) endTime(took float64, pace Pace) dist.Mixture {
	if s.limited(took) && !s.neverEnds(took) {
		return s.try(trial{took: took}, pace).time
	}
	attempts := times(s.attempts, took)
	if math.IsInf(attempts, 1) {
		return nil
	}
	var total dist.Mixture
	for _, part := range s.allWaits(pace) {
		total = append(total, part.Shifted(attempts))
	}
	return total
}

// MeanWait is the expected time slept when attempts fail at once.
func (s *Schedule) MeanWait(pace Pace) float64 {
	if !s.limited(0) {
		return s.Total(s.waits).Mean
	}
	last := s.lastStep()
	least, most := s.shortestSleep(last), s.latestEnd(last, 0)
	switch {
	case least >= most:
		return most
	case s.neverEnds(0):
		return min(s.Total(s.waits).Mean, most)
	}
	return min(max(s.try(trial{}, pace).mean, least), most)
}

// MissChance is the chance that a run passes the deadline when every attempt
// fails after its whole timeout. total gives TotalTime, if the bounds leave a doubt.
func (s *Schedule) MissChance(deadline float64, total func() dist.Mixture) float64 {
	p := &s.policy
	if !Above(s.latestEnd(s.lastStep(), p.Timeout), deadline) {
		return 0
	}
	quickest := s.Total(s.waits).Min + times(s.attempts, p.Timeout)
	if p.Limit > 0 && p.Stop == LookAhead {
		quickest = min(quickest, max(p.Timeout, p.Limit-s.longestOf(s.lastStep())))
	} else if p.Limit > 0 {
		quickest = min(quickest, p.Limit)
	}
	if Above(quickest, deadline) {
		return 1
	}
	if time := total(); time != nil {
		return s.settle(1 - time.MassBefore(dist.Through(deadline)))
	}
	return s.endlessChance()
}

// endlessChance is the chance that a total too large to hold passes a given time.
func (s *Schedule) endlessChance() float64 {
	if s.attempts == Unlimited {
		return 1
	}
	return uncertain(1)
}

func (s *Schedule) longestOf(last int) float64 {
	longest := 0.0
	for n := range s.corners(1, last) {
		longest = max(longest, s.Wait(n).Max)
	}
	return longest
}

// untilLastStart is the schedule whose instant runs end when those of s start
// their last attempt: it wastes no sleep.
func (s *Schedule) untilLastStart() *Schedule {
	wastesSleep := s.policy.Limit > 0 && (s.policy.Stop == Interrupt || s.policy.Stop == CheckBothSides)
	if !wastesSleep && s.waits < s.attempts {
		return s
	}
	other := *s
	other.waits, other.allWaitsDist = s.attempts-1, nil
	if wastesSleep {
		other.policy.Stop = LookAhead
	}
	return &other
}

// LastStart is the earliest and latest that the last attempt starts when all fail at once.
func (s *Schedule) LastStart() (earliest, latest float64) {
	s = s.untilLastStart()
	last := s.lastStep()
	earliest, latest = s.shortestSleep(last), s.latestEnd(last, 0)
	if s.attempts == Unlimited && math.IsInf(s.Total(s.waits).Mean, 1) && s.policy.Limit == 0 {
		earliest = latest // an endless run of zero draws has no chance at all
	}
	return earliest, latest
}

// OutlastChance is the chance that the last attempt starts at or after the
// outage's end when attempts fail at once.
func (s *Schedule) OutlastChance(outage float64, pace Pace) float64 {
	earliest, latest := s.LastStart()
	switch {
	case !Above(outage, earliest):
		return 1
	case Above(outage, latest):
		return 0
	}
	s = s.untilLastStart()
	lastStart := s.endTime(0, pace)
	if lastStart == nil {
		return s.endlessChance()
	}
	return s.settle(1 - lastStart.MassBefore(dist.Before(outage)))
}

// Success gives the chance that a request succeeds and its expected calls, when
// attempts fail at once, independently, at the rate fail.
func (s *Schedule) Success(fail float64, pace Pace) (chance, calls float64) {
	fewest := min(s.firstStop(0), s.attempts)
	calls = expectedCalls(fail, fewest)
	if fewest < s.attempts && math.Pow(fail, float64(fewest)) > 1e-12 {
		calls = s.try(trial{fail: fail}, pace).calls
	}
	switch {
	case fail == 1:
		return 0, calls
	case fail == 0 || fewest == Unlimited:
		return 1, calls
	}
	return min(calls*(1-fail), math.Nextafter(1, 0)-1e-13), calls
}

// OverallMissChance is the chance that a request passes the deadline when
// attempts fail at the rate fail, each takes its whole timeout, and a success
// ends the run. miss is the MissChance.
func (s *Schedule) OverallMissChance(deadline, fail, miss float64, pace Pace) float64 {
	switch {
	case miss == 0 || fail == 1:
		return miss
	case Above(s.latestFinish(1, s.policy.Timeout), deadline):
		return 1
	case fail == 0:
		return 0
	case math.Pow(fail, float64(s.FirstCrossing(deadline)-1)) < 1e-12:
		return uncertain(0)
	}
	return uncertain(s.try(trial{took: s.policy.Timeout, horizon: deadline, fail: fail}, pace).late)
}
