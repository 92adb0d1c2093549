package plan

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/fleet"
)

// How many races of the contention scenario are averaged.
const (
	OwnRaces   = 100
	RivalRaces = 25
)

// Load is one scenario's results for the policy and its rivals. In each list
// the first is the policy's own, and the second the one to draw for contrast.
type Load struct {
	Scenario  string
	Rivals    []Rival
	Clients   float64
	Bucket    float64
	Estimated bool

	Herds      []fleet.Load
	Outage     fleet.Outage
	Aftermaths []fleet.Aftermath
	Races      []fleet.Race
}

// Rival is the policy with another kind of jitter.
type Rival struct {
	Kind   RivalKind
	Policy backoff.Policy
}

// schedule spares building the policy's own, which is at hand, again.
func (r *Rival) schedule(own *backoff.Schedule) *backoff.Schedule {
	if r.Kind == Own {
		return own
	}
	return backoff.NewSchedule(r.Policy)
}

// RivalKind says how a rival differs from the policy.
type RivalKind int

// The kinds of rival.
const (
	Own RivalKind = iota
	NoJitter
	FullJitter
	EqualJitter
	DecorrelatedJitter
	NoBackoff
)

// rivals lists the policy and those kinds, up to last, that differ from it.
func rivals(own backoff.Policy, last RivalKind) []Rival {
	all := []Rival{{Own, own}}
	jitters := [...]backoff.Jitter{FullJitter: backoff.FullJitter(), EqualJitter: backoff.EqualJitter(), DecorrelatedJitter: {Kind: backoff.Decorrelated}}
	for kind := NoJitter; kind <= last; kind++ {
		rival := backoff.Policy{Multiplier: 1}
		if kind != NoBackoff {
			rival = fleet.WithoutJitter(own)
			if rival.Jitter = jitters[kind]; rival.Jitter == own.Jitter {
				continue
			}
			if rival.Clamp = backoff.ClampBefore; rival.Growth == backoff.List {
				rival.Initial = rival.Waits[0]
			}
		}
		all = append(all, Rival{kind, rival})
	}
	return all
}

func newLoad(in *draft.Inputs, s *backoff.Schedule, pace backoff.Pace) *Load {
	own := in.Own
	l := &Load{Scenario: own.Value(draft.Scenario).Word, Clients: own.Number(draft.Clients), Bucket: own.Number(draft.Bucket)}
	switch l.Scenario {
	case draft.HerdScenario:
		herd := fleet.NewHerd(s, l.Clients, l.Bucket)
		l.Rivals, l.Bucket, l.Estimated = rivals(in.Main.Policy, EqualJitter), herd.Bucket, !s.Independent()
		for i, rival := range l.Rivals {
			l.Herds = append(l.Herds, herd.Retries(rival.schedule(s), pace.Part(i, len(l.Rivals))))
		}
	case draft.OutageScenario:
		l.Outage = fleet.Outage{
			Rate: in.Caller.Number(draft.Rate), Capacity: own.Number(draft.Capacity), Length: own.Number(draft.Outage), Budget: math.Inf(1),
		}
		if l.Bucket == 0 {
			l.Bucket = fleet.DefaultBucket(l.Outage.Length)
		}
		l.Outage.Bucket = l.Bucket
		l.simulateOutage(in.Main.Policy, s, own, pace)
	case draft.ContentionScenario:
		l.Rivals, l.Estimated = rivals(in.Main.Policy, NoBackoff), true
		for i, rival := range l.Rivals {
			runs := RivalRaces
			if rival.Kind == Own {
				runs = OwnRaces
			}
			l.Races = append(l.Races, fleet.Contend(rival.Policy, int(l.Clients), runs, pace.Part(i, len(l.Rivals))))
		}
	}
	return l
}

// simulateOutage runs the policy, its contrast and, given a budget, the policy without one.
func (l *Load) simulateOutage(policy backoff.Policy, s *backoff.Schedule, own draft.Form, pace backoff.Pace) {
	unbudgeted := l.Outage
	if own.Has(draft.Budget) {
		l.Outage.Budget = own.Number(draft.Budget)
	}
	l.Rivals = rivals(policy, FullJitter)[:2]
	for i, rival := range l.Rivals {
		l.Aftermaths = append(l.Aftermaths, l.Outage.Simulate(rival.schedule(s), pace.Part(i, 3)))
	}
	if own.Has(draft.Budget) {
		l.Aftermaths = append(l.Aftermaths, unbudgeted.Simulate(s, pace.Part(2, 3)))
	}
}
