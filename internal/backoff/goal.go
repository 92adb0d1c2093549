package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// Goal is what a solved policy has to do.
type Goal struct {
	Outlast    bool // outlast an outage of Time, rather than fit a deadline of Time
	Time       float64
	Confidence float64 // the least chance of doing so; 1 is for certain
}

// Chance is the chance that s reaches the goal's time.
func (g Goal) Chance(s *Schedule, pace Pace) float64 {
	if g.Outlast {
		return s.OutlastChance(g.Time, pace)
	}
	return 1 - s.MissChance(g.Time, func() dist.Mixture { return s.TotalTime(pace) })
}

// Worst is the time that decides whether s is certain to reach the goal: its
// earliest last attempt, or its longest run.
func (g Goal) Worst(s *Schedule) float64 {
	if g.Outlast {
		earliest, _ := s.LastStart()
		return earliest
	}
	return s.latestEnd(s.lastStep(), s.policy.Timeout)
}

// MetBy reports whether s reaches the goal with the confidence asked for.
func (g Goal) MetBy(s *Schedule, pace Pace) bool {
	switch {
	case g.Confidence == 1 && g.Outlast:
		return !Above(g.Time, g.Worst(s))
	case g.Confidence == 1:
		return !Above(g.Worst(s), g.Time)
	}
	if met, obvious := g.obvious(s, pace); obvious {
		return met
	}
	return g.Chance(s, pace) >= g.Confidence-1e-9
}

// obvious settles the goal from mean and variance alone (Cantelli's inequality)
// when it is far from close.
func (g Goal) obvious(s *Schedule, pace Pace) (met, obvious bool) {
	if s.policy.Limit > 0 || s.waits == s.attempts || math.IsInf(s.Total(s.waits).Mean, 1) {
		return false, false
	}
	if !s.Independent() {
		return g.obviousFromFewRuns(s, pace)
	}
	m := s.moments(s.waits)
	lead := m.Mean - g.Time
	if !g.Outlast {
		lead = -lead - times(s.attempts, s.policy.Timeout)
	}
	against := m.variance / (m.variance + lead*lead) // the most chance on the far side of the goal
	if m.variance == 0 || math.IsNaN(against) {
		return false, false
	}
	return lead > 0, lead > 0 && 1-against > g.Confidence || lead < 0 && against < g.Confidence
}

// obviousFromFewRuns does the same with small samples, for waits that depend on each other.
func (g Goal) obviousFromFewRuns(s *Schedule, pace Pace) (met, obvious bool) {
	for _, runs := range [...]int{400, 4000} {
		slept := s.sample(trial{horizon: math.Inf(1), runs: runs}, pace).time
		chance := 1 - slept.MassBefore(dist.Before(g.Time))
		if !g.Outlast {
			chance = slept.MassBefore(dist.Through(g.Time - times(s.attempts, s.policy.Timeout)))
		}
		if n := float64(runs); math.Abs(chance-g.Confidence) > 4*math.Sqrt(g.Confidence*(1-g.Confidence)/n)+2/n {
			return chance > g.Confidence, true
		}
	}
	return false, false
}
